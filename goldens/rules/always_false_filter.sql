-- RUN: qe-plan --no-header --rules AlwaysFalseFilterRule %s | %check(PLAN)
-- RUN: %fired --rules AlwaysFalseFilterRule %s
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --plan bound %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --rules AlwaysFalseFilterRule %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)
-- RUN: %without AlwaysFalseFilterRule.keeps-subquery --rules AlwaysFalseFilterRule %s | %check(SUBQUERY)

CREATE TABLE t (a BIGINT);
INSERT INTO t VALUES (0), (1);

-- FALSE replaces the whole list, a conjunct that could fail included.
-- FIRED: AlwaysFalseFilterRule
SELECT a FROM t WHERE 1 / a > 0 AND FALSE;
--          PLAN:Project[a=col(t.a)]
--     PLAN-NEXT:  Filter[FALSE]
--     PLAN-NEXT:    Scan[t]
--          ROWS:a

-- NULL keeps no row either.
-- FIRED: AlwaysFalseFilterRule
SELECT a FROM t WHERE a > 0 AND NULL;
--    PLAN-EMPTY:
--     PLAN-NEXT:Project[a=col(t.a)]
--     PLAN-NEXT:  Filter[FALSE]
--     PLAN-NEXT:    Scan[t]
--    ROWS-EMPTY:
--     ROWS-NEXT:a

-- A FALSE inside an OR is no conjunct.
SELECT a FROM t WHERE a > 0 OR FALSE;
--    PLAN-EMPTY:
--     PLAN-NEXT:Project[a=col(t.a)]
--     PLAN-NEXT:  Filter[(col(t.a) > 0) OR FALSE]
--     PLAN-NEXT:    Scan[t]
--    ROWS-EMPTY:
--     ROWS-NEXT:a
--     ROWS-NEXT:1

-- The input stays, and so does its error.
SELECT SUM(1 / a) FROM t HAVING FALSE;
--    PLAN-EMPTY:
--     PLAN-NEXT:Project["SUM(1 / a)"=col("SUM(1 / a)")]
--     PLAN-NEXT:  Filter[FALSE]
--     PLAN-NEXT:    Aggregate[keys=[], aggregates=["SUM(1 / a)"=SUM(1 / col(t.a))]]
--     PLAN-NEXT:      Scan[t] order=pinned(checked-sum)
--     ROWS-NEXT:{{.*}}always_false_filter.sql:[[@LINE-6]]:12: runtime error: division by zero
--     ROWS-NEXT:SELECT SUM(1 / a) FROM t HAVING FALSE;
--     ROWS-NEXT:           ^~~~~

-- keeps-subquery: a subquery runs before any row is read, so FALSE does not mask its second row.
-- NOT-FIRED: AlwaysFalseFilterRule
SELECT a AS kept FROM t WHERE FALSE AND a = (SELECT a FROM t);
--    PLAN-EMPTY:
--     PLAN-NEXT:Project[kept=col(t.a)]
--     PLAN-NEXT:  Filter[FALSE, col(t.a) = subquery(1)]
--     PLAN-NEXT:    Subquery[1, position=44]
--     PLAN-NEXT:      Project[a=col(t.a)]
--     PLAN-NEXT:        Scan[t]
--     PLAN-NEXT:    Scan[t]
--     ROWS-NEXT:{{.*}}always_false_filter.sql:[[@LINE-8]]:45: runtime error: scalar subquery at position 44 returned more than one row
--     ROWS-NEXT:SELECT a AS kept FROM t WHERE FALSE AND a = (SELECT a FROM t);
--     ROWS-NEXT:                                            ^~~~~~~~~~~~~~~~~
--      SUBQUERY:- {{.*}}always_false_filter.sql:[[@LINE-11]]:45: runtime error: scalar subquery at position 44 returned more than one row
-- SUBQUERY-NEXT:+ kept
