-- RUN: qe-plan --no-header --rules ColumnPruningRule %s | %check(PLAN)
-- RUN: %fired --rules ColumnPruningRule %s
-- RUN: qe-run --format csv --engine interpreted --plan bound %s | %check(ROWS)
-- RUN: qe-run --format csv --rules ColumnPruningRule %s | %check(ROWS)

CREATE TABLE t (a BIGINT, b BIGINT, c BIGINT);
INSERT INTO t VALUES (1, 2, 3), (2, 4, 6);

-- A lateral subquery gives only the columns that are read.
-- FIRED: ColumnPruningRule
SELECT d.b FROM t, LATERAL (SELECT u.b, u.c FROM t u WHERE u.a > t.a) d;
--      PLAN:Project[d.b=col(d.b)]
-- PLAN-NEXT:  Lateral[subquery(1), columns=[d.b]]
-- PLAN-NEXT:    Subquery[1, position=28] correlation=[outer(1):col(t.a)]
-- PLAN-NEXT:      Project[col(u.b)]
-- PLAN-NEXT:        Project[u.b=col(u.b)]
-- PLAN-NEXT:          Filter[col(u.a) > outer(1):col(t.a)]
-- PLAN-NEXT:            Scan[t AS u, columns=[a, b]]
-- PLAN-NEXT:    Scan[t, columns=[a]]
--      ROWS:d.b
-- ROWS-NEXT:4
