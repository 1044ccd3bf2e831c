-- RUN: qe-plan --no-header --rules ConstantFoldRule %s | %check(PLAN)
-- RUN: %fired --rules ConstantFoldRule %s
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --plan bound %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --rules ConstantFoldRule %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)
-- RUN: %without ConstantFoldRule.keeps-subquery --rules ConstantFoldRule %s | %check(SUBQUERY)

CREATE TABLE t (a BIGINT, d DATE);
INSERT INTO t VALUES (0, '2024-02-29'), (7, '2024-03-01');

-- Constants are computed once, in any operator.
-- FIRED: ConstantFoldRule
SELECT a + 2 * 3 AS b FROM t WHERE d < DATE '2024-01-31' + INTERVAL '1' MONTH + 1;
--          PLAN:Project[b=col(t.a) + 6]
--     PLAN-NEXT:  Filter[col(t.d) < '2024-03-01'::DATE]
--     PLAN-NEXT:    Scan[t]
--          ROWS:b
--     ROWS-NEXT:6

-- A constant that decides nothing leaves its OR.
-- FIRED: ConstantFoldRule
SELECT a FROM t WHERE 2 < 1 OR a > 0;
--    PLAN-EMPTY:
--     PLAN-NEXT:Project[a=col(t.a)]
--     PLAN-NEXT:  Filter[col(t.a) > 0]
--     PLAN-NEXT:    Scan[t]
--    ROWS-EMPTY:
--     ROWS-NEXT:a
--     ROWS-NEXT:7

-- A constant that decides the OR takes it over, with the error that it masked anyway.
-- FIRED: ConstantFoldRule
SELECT a FROM t WHERE 1 < 2 OR 1 / a > 0;
--    PLAN-EMPTY:
--     PLAN-NEXT:Project[a=col(t.a)]
--     PLAN-NEXT:  Filter[TRUE]
--     PLAN-NEXT:    Scan[t]
--    ROWS-EMPTY:
--     ROWS-NEXT:a
--     ROWS-NEXT:0
--     ROWS-NEXT:7

-- A NULL stays in an OR: under NOT it differs from FALSE.
-- FIRED: ConstantFoldRule
SELECT a FROM t WHERE NOT (1 = NULL OR a > 0);
--    PLAN-EMPTY:
--     PLAN-NEXT:Project[a=col(t.a)]
--     PLAN-NEXT:  Filter[NOT (NULL::BOOLEAN OR (col(t.a) > 0))]
--     PLAN-NEXT:    Scan[t]
--    ROWS-EMPTY:
--     ROWS-NEXT:a

-- A constant that fails is left for run time, where no row reaches it.
SELECT 1 / 0 AS never FROM t WHERE a > 100;
--    PLAN-EMPTY:
--     PLAN-NEXT:Project[never=1 / 0]
--     PLAN-NEXT:  Filter[col(t.a) > 100]
--     PLAN-NEXT:    Scan[t]
--    ROWS-EMPTY:
--     ROWS-NEXT:never

-- When a row does reach it, it raises.
SELECT 1 / 0 AS boom FROM t;
--    PLAN-EMPTY:
--     PLAN-NEXT:Project[boom=1 / 0]
--     PLAN-NEXT:  Scan[t]
--     ROWS-NEXT:{{.*}}constant_fold.sql:[[@LINE-4]]:8: runtime error: division by zero
--     ROWS-NEXT:SELECT 1 / 0 AS boom FROM t;
--     ROWS-NEXT:       ^~~~~

-- keeps-subquery: a subquery runs before any row is read, so TRUE does not mask its second row.
SELECT a AS kept FROM t WHERE 1 < 2 OR a = (SELECT a FROM t);
--    PLAN-EMPTY:
--     PLAN-NEXT:Project[kept=col(t.a)]
--     PLAN-NEXT:  Filter[TRUE OR (col(t.a) = subquery(1))]
--     PLAN-NEXT:    Subquery[1, position=43]
--     PLAN-NEXT:      Project[a=col(t.a)]
--     PLAN-NEXT:        Scan[t]
--     PLAN-NEXT:    Scan[t]
--     ROWS-NEXT:{{.*}}constant_fold.sql:[[@LINE-8]]:44: runtime error: scalar subquery at position 43 returned more than one row
--     ROWS-NEXT:SELECT a AS kept FROM t WHERE 1 < 2 OR a = (SELECT a FROM t);
--     ROWS-NEXT:                                           ^~~~~~~~~~~~~~~~~
--      SUBQUERY:- {{.*}}constant_fold.sql:[[@LINE-11]]:44: runtime error: scalar subquery at position 43 returned more than one row
-- SUBQUERY-NEXT:+ kept
-- SUBQUERY-NEXT:+ 0
-- SUBQUERY-NEXT:+ 7
