-- RUN: qe-plan --no-header --rules AlwaysFalseFilterRule %s | %check(PLAN)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --plan bound %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --rules AlwaysFalseFilterRule %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)

CREATE TABLE t (a BIGINT);
INSERT INTO t VALUES (0), (1);

-- FALSE replaces the whole list, a conjunct that could fail included.
SELECT a FROM t WHERE 1 / a > 0 AND FALSE;
--      PLAN:Project[a=col(t.a)]
-- PLAN-NEXT:  Filter[FALSE]
-- PLAN-NEXT:    Scan[t]
--      ROWS:a

-- NULL keeps no row either.
SELECT a FROM t WHERE a > 0 AND NULL;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[a=col(t.a)]
-- PLAN-NEXT:  Filter[FALSE]
-- PLAN-NEXT:    Scan[t]
-- ROWS-EMPTY:
-- ROWS-NEXT:a

-- A FALSE inside an OR is no conjunct.
SELECT a FROM t WHERE a > 0 OR FALSE;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[a=col(t.a)]
-- PLAN-NEXT:  Filter[(col(t.a) > 0) OR FALSE]
-- PLAN-NEXT:    Scan[t]
-- ROWS-EMPTY:
-- ROWS-NEXT:a
-- ROWS-NEXT:1

-- The input stays, and so does its error.
SELECT SUM(1 / a) FROM t HAVING FALSE;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project["SUM(1 / a)"=col("SUM(1 / a)")]
-- PLAN-NEXT:  Filter[FALSE]
-- PLAN-NEXT:    Aggregate[keys=[], aggregates=["SUM(1 / a)"=SUM(1 / col(t.a))]]
-- PLAN-NEXT:      Scan[t] order=pinned(checked-sum)
-- ROWS-NEXT:{{.*}}always_false_filter.sql:[[@LINE-6]]:12: runtime error: division by zero
-- ROWS-NEXT:SELECT SUM(1 / a) FROM t HAVING FALSE;
-- ROWS-NEXT:           ^~~~~
