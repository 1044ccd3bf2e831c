-- RUN: %exit 3 qe-run --verify --drop-guard LeftJoinToInnerRule.rejects-null %s 2>&1 | grep -v warning: | %check

CREATE TABLE t (a BIGINT, b BIGINT);
INSERT INTO t VALUES (1, 2), (2, NULL);

-- A mismatch names the plan and prints it, in place of the result.
SELECT x.a FROM t x LEFT JOIN t y ON x.a = y.b WHERE y.a IS NULL;
--      CHECK:mismatch: plans=2 alternatives=0 paths=8
-- CHECK-NEXT:{{.*}}mismatch.sql:[[@LINE-2]]:1: mismatch in the best plan: against the bound plan: it has 0 rows, and should have 1
-- CHECK-NEXT:Project[x.a=col(x.a)]
-- CHECK-NEXT:  InnerJoin[col(x.a) = col(y.b)]
-- CHECK-NEXT:    Scan[t AS x, columns=[a]]
-- CHECK-NEXT:    Filter[col(y.a) IS NULL]
-- CHECK-NEXT:      Scan[t AS y]
