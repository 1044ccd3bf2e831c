-- RUN: qe-plan --trace --no-header %s | %check

CREATE TABLE t (a BIGINT, b BIGINT);
INSERT INTO t VALUES (1, 2), (2, 3);

-- Each application has its number and stage, and the plan comes last.
SELECT x.a FROM t x JOIN t y ON x.a = y.b WHERE 1 < 2;
--      CHECK:#1 ConstantFoldRule (rewrite)
-- CHECK-NEXT:- Filter[1 < 2]
-- CHECK-NEXT:+ Filter[TRUE]
-- CHECK-NEXT:    InnerJoin[col(x.a) = col(y.b)]
-- CHECK-NEXT:      Scan[t AS x]
-- CHECK-NEXT:      Scan[t AS y]
-- CHECK-NEXT:#2 DropAlwaysTrueFilterRule (rewrite)
-- CHECK-NEXT:- Filter[TRUE]
-- CHECK-NEXT:  InnerJoin[col(x.a) = col(y.b)]
-- CHECK-NEXT:    Scan[t AS x]
-- CHECK-NEXT:    Scan[t AS y]
-- CHECK-NEXT:#3 JoinCommuteRule (memo)
-- CHECK-NEXT:  InnerJoin[col(x.a) = col(y.b)]
-- CHECK-NEXT:-   Scan[t AS x]
-- CHECK-NEXT:    Scan[t AS y]
-- CHECK-NEXT:+   Scan[t AS x]
-- CHECK-NEXT:#4 ConstantFoldRule (memo)
-- CHECK-NEXT:- Filter[1 < 2]
-- CHECK-NEXT:+ Filter[TRUE]
-- CHECK-NEXT:    InnerJoin[col(x.a) = col(y.b)]
-- CHECK-NEXT:      Scan[t AS x]
-- CHECK-NEXT:      Scan[t AS y]
-- CHECK-NEXT:#5 DropAlwaysTrueFilterRule (memo)
-- CHECK-NEXT:- Filter[TRUE]
-- CHECK-NEXT:  InnerJoin[col(x.a) = col(y.b)]
-- CHECK-NEXT:    Scan[t AS x]
-- CHECK-NEXT:    Scan[t AS y]
-- CHECK-NEXT:#6 ColumnPruningRule (best)
-- CHECK-NEXT:  Project[x.a=col(x.a)]
-- CHECK-NEXT:    InnerJoin[col(x.a) = col(y.b)]
-- CHECK-NEXT:-     Scan[t AS x]
-- CHECK-NEXT:-     Scan[t AS y]
-- CHECK-NEXT:+     Scan[t AS x, columns=[a]]
-- CHECK-NEXT:+     Scan[t AS y, columns=[b]]
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[x.a=col(x.a)]
-- CHECK-NEXT:  InnerJoin[col(x.a) = col(y.b)]
-- CHECK-NEXT:    Scan[t AS x, columns=[a]]
-- CHECK-NEXT:    Scan[t AS y, columns=[b]]

-- A query that needs no rule says so.
SELECT a, b FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:no rule fired
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[a=col(t.a), b=col(t.b)]
-- CHECK-NEXT:  Scan[t]
