-- RUN: qe-plan --no-header --rules ColumnPruningRule,ConstantFoldRule %s | %check(PLAN)
-- RUN: %fired --rules ColumnPruningRule,ConstantFoldRule %s
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --plan bound %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --rules ColumnPruningRule,ConstantFoldRule %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)
-- RUN: %without ColumnPruningRule.cannot-fail --rules ColumnPruningRule,ConstantFoldRule %s | %check(FAIL)

CREATE TABLE t (a BIGINT, b BIGINT, big BIGINT);
INSERT INTO t VALUES (1, 2, 9223372036854775807), (1, 3, 1);

-- A scan keeps the columns that something reads.
-- FIRED: ColumnPruningRule
SELECT a FROM t WHERE b > 2;
--      PLAN:Project[a=col(t.a)]
-- PLAN-NEXT:  Filter[col(t.b) > 2]
-- PLAN-NEXT:    Scan[t, columns=[a, b]]
--      ROWS:a
-- ROWS-NEXT:1

-- Counting rows reads none.
-- FIRED: ColumnPruningRule
SELECT COUNT(*) FROM t;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[COUNT(*)=col(COUNT(*))]
-- PLAN-NEXT:  Aggregate[keys=[], aggregates=[COUNT(*)=COUNT(*)]]
-- PLAN-NEXT:    Scan[t, columns=[]]
-- ROWS-EMPTY:
-- ROWS-NEXT:COUNT(*)
-- ROWS-NEXT:2

-- An aggregate goes once folding has removed its only reader.
-- FIRED: ColumnPruningRule
SELECT a AS small FROM t GROUP BY a HAVING TRUE OR SUM(b) > 0;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[small=col(t.a)]
-- PLAN-NEXT:  Filter[TRUE]
-- PLAN-NEXT:    Aggregate[keys=[col(t.a)], aggregates=[]]
-- PLAN-NEXT:      Scan[t, columns=[a]]
-- ROWS-EMPTY:
-- ROWS-NEXT:small
-- ROWS-NEXT:1

-- cannot-fail: this one has no reader either, but it overflows.
SELECT a AS large FROM t GROUP BY a HAVING TRUE OR SUM(big) > 0;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[large=col(t.a)]
-- PLAN-NEXT:  Filter[TRUE]
-- PLAN-NEXT:    Aggregate[keys=[col(t.a)], aggregates=[SUM(big)=SUM(col(t.big))]]
-- PLAN-NEXT:      Scan[t, columns=[a, big]]
-- ROWS-NEXT:{{.*}}column_pruning.sql:[[@LINE-6]]:52: runtime error: BIGINT overflow
-- ROWS-NEXT:SELECT a AS large FROM t GROUP BY a HAVING TRUE OR SUM(big) > 0;
-- ROWS-NEXT:                                                   ^~~~~~~~
--      FAIL:- {{.*}}column_pruning.sql:[[@LINE-9]]:52: runtime error: BIGINT overflow
-- FAIL-NEXT:+ large
-- FAIL-NEXT:+ 1

-- A shared CTE keeps what some reader needs, and a UNION ALL what its parent does.
-- FIRED: ColumnPruningRule
WITH c AS (SELECT * FROM t)
SELECT a FROM (SELECT a, big FROM c UNION ALL SELECT b, big FROM c) d;
-- PLAN-EMPTY:
-- PLAN-NEXT:With[c]
-- PLAN-NEXT:  Project[a=col(t.a), b=col(t.b)]
-- PLAN-NEXT:    Scan[t, columns=[a, b]]
-- PLAN-NEXT:  Project[a=col(a)]
-- PLAN-NEXT:    UnionAll[a=[col(a), col(b)]]
-- PLAN-NEXT:      Project[a=col(c.a)]
-- PLAN-NEXT:        Ref[c, columns=[c.a=col(a)]]
-- PLAN-NEXT:      Project[b=col(c.b)]
-- PLAN-NEXT:        Ref[c, columns=[c.b=col(b)]]
-- ROWS-EMPTY:
-- ROWS-NEXT:a
-- ROWS-NEXT:1
-- ROWS-NEXT:1
-- ROWS-NEXT:2
-- ROWS-NEXT:3

-- A Window that computes nothing needed goes.
-- FIRED: ColumnPruningRule
SELECT b FROM (SELECT b, RANK() OVER (ORDER BY big) AS place FROM t) d;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[b=col(b)]
-- PLAN-NEXT:  Project[b=col(t.b)]
-- PLAN-NEXT:    Scan[t, columns=[b]]
-- ROWS-EMPTY:
-- ROWS-NEXT:b
-- ROWS-NEXT:2
-- ROWS-NEXT:3

-- cannot-fail: without this one, the LIMIT would stop before the division by zero.
SELECT 1 / (b - 3) AS q FROM (SELECT b, RANK() OVER (ORDER BY big) AS place FROM t) d LIMIT 1;
-- PLAN-EMPTY:
-- PLAN-NEXT:Limit[1]
-- PLAN-NEXT:  Project[q=1 / (col(b) - 3)]
-- PLAN-NEXT:    Project[b=col(t.b)]
-- PLAN-NEXT:      Window["RANK() OVER (ORDER BY big)"=RANK() OVER (partition=[], order=[col(t.big) ASC])]
-- PLAN-NEXT:        Scan[t, columns=[b, big]]
-- ROWS-NEXT:{{.*}}column_pruning.sql:[[@LINE-7]]:8: runtime error: division by zero
-- ROWS-NEXT:SELECT 1 / (b - 3) AS q FROM (SELECT b, RANK() OVER (ORDER BY big) AS place FROM t) d LIMIT 1;
-- ROWS-NEXT:       ^~~~~~~~~~~
-- FAIL-NEXT:- {{.*}}column_pruning.sql:[[@LINE-10]]:8: runtime error: division by zero
-- FAIL-NEXT:+ q
-- FAIL-NEXT:+ -1
