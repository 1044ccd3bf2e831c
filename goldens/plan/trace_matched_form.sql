-- RUN: qe-plan --trace --no-header --stage canonical --rules JoinCommuteRule,JoinAssociateRule --rule-limit 4 %s | %check

CREATE TABLE t (a BIGINT);

-- In the memo a diff starts from the form that the rule matched, here a commuted join.
SELECT x.a FROM t x JOIN t y ON x.a = y.a JOIN t z ON x.a = z.a;
--      CHECK:#1 JoinCommuteRule (memo)
-- CHECK-NEXT:  InnerJoin[col(x.a) = col(y.a)]
-- CHECK-NEXT:-   Scan[t AS x]
-- CHECK-NEXT:    Scan[t AS y]
-- CHECK-NEXT:+   Scan[t AS x]
-- CHECK-NEXT:#2 JoinCommuteRule (memo)
-- CHECK-NEXT:  InnerJoin[col(x.a) = col(z.a)]
-- CHECK-NEXT:+   Scan[t AS z]
-- CHECK-NEXT:    InnerJoin[col(x.a) = col(y.a)]
-- CHECK-NEXT:      Scan[t AS x]
-- CHECK-NEXT:      Scan[t AS y]
-- CHECK-NEXT:-   Scan[t AS z]
-- CHECK-NEXT:#3 JoinAssociateRule (memo)
-- CHECK-NEXT:- InnerJoin[col(x.a) = col(z.a)]
-- CHECK-NEXT:  InnerJoin[col(x.a) = col(y.a)]
-- CHECK-NEXT:    Scan[t AS y]
-- CHECK-NEXT:+   InnerJoin[col(x.a) = col(z.a)]
-- CHECK-NEXT:      Scan[t AS x]
-- CHECK-NEXT:      Scan[t AS z]
-- CHECK-NEXT:#4 JoinAssociateRule (memo)
-- CHECK-NEXT:+ InnerJoin[col(x.a) = col(y.a)]
-- CHECK-NEXT:    InnerJoin[col(x.a) = col(z.a)]
-- CHECK-NEXT:      Scan[t AS z]
-- CHECK-NEXT:-   InnerJoin[col(x.a) = col(y.a)]
-- CHECK-NEXT:      Scan[t AS x]
-- CHECK-NEXT:    Scan[t AS y]
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[x.a=col(x.a)]
-- CHECK-NEXT:  InnerJoin[col(x.a) = col(z.a)]
-- CHECK-NEXT:    InnerJoin[col(x.a) = col(y.a)]
-- CHECK-NEXT:      Scan[t AS x]
-- CHECK-NEXT:      Scan[t AS y]
-- CHECK-NEXT:    Scan[t AS z]
