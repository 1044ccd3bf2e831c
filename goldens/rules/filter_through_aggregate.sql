-- RUN: qe-plan --no-header --rules FilterThroughAggregateRule %s | %check(PLAN)
-- RUN: %fired --rules FilterThroughAggregateRule %s
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --plan bound %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --rules FilterThroughAggregateRule %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)
-- RUN: %without FilterThroughAggregateRule.has-keys --rules FilterThroughAggregateRule %s | %check(KEYS)
-- RUN: %without FilterThroughAggregateRule.aggregate-cannot-fail --rules FilterThroughAggregateRule %s | %check(SUM)
-- RUN: %without FilterThroughAggregateRule.reads-only-keys --rules FilterThroughAggregateRule %s | %check(RESULT)
-- RUN: %without FilterThroughAggregateRule.exact-keys --rules FilterThroughAggregateRule %s | %check(EXACT)
-- RUN: %without FilterThroughAggregateRule.conjunct-cannot-fail --rules FilterThroughAggregateRule %s | %check(FAIL)

CREATE TABLE t (k BIGINT, big BIGINT, z DOUBLE);
INSERT INTO t VALUES
  (0, 1, 1e0), (1, 1, 0e0), (1, 1, -0e0), (2, 9223372036854775807, 2e0), (2, 1, 3e0);

-- A conjunct on the keys goes below the aggregate. reads-only-keys: one on a result stays.
-- FIRED: FilterThroughAggregateRule
SELECT k FROM t GROUP BY k HAVING k = 1 AND COUNT(*) > 1;
--        PLAN:Project[k=col(t.k)]
--   PLAN-NEXT:  Filter[col(COUNT(*)) > 1]
--   PLAN-NEXT:    Aggregate[keys=[col(t.k)], aggregates=[COUNT(*)=COUNT(*)]]
--   PLAN-NEXT:      Filter[col(t.k) = 1]
--   PLAN-NEXT:        Scan[t]
--        ROWS:k
--   ROWS-NEXT:1
--      RESULT:- k
-- RESULT-NEXT:- 1
-- RESULT-NEXT:+ {{.*}}filter_through_aggregate.sql:[[@LINE-10]]:1: internal error: after FilterThroughAggregateRule: invalid plan: no input has column COUNT(*)

-- has-keys: a global aggregate makes a row even from none.
-- NOT-FIRED: FilterThroughAggregateRule
SELECT COUNT(*) FROM t HAVING 1 = 0;
--  PLAN-EMPTY:
--   PLAN-NEXT:Project[COUNT(*)=col(COUNT(*))]
--   PLAN-NEXT:  Filter[1 = 0]
--   PLAN-NEXT:    Aggregate[keys=[], aggregates=[COUNT(*)=COUNT(*)]]
--   PLAN-NEXT:      Scan[t]
--  ROWS-EMPTY:
--   ROWS-NEXT:COUNT(*)
--        KEYS:+ 0

-- aggregate-cannot-fail: the group that HAVING rejects overflows.
-- NOT-FIRED: FilterThroughAggregateRule
SELECT SUM(big) FROM t GROUP BY k HAVING k = 1;
--  PLAN-EMPTY:
--   PLAN-NEXT:Project[SUM(big)=col(SUM(big))]
--   PLAN-NEXT:  Filter[col(t.k) = 1]
--   PLAN-NEXT:    Aggregate[keys=[col(t.k)], aggregates=[SUM(big)=SUM(col(t.big))]]
--   PLAN-NEXT:      Scan[t]
--   ROWS-NEXT:{{.*}}filter_through_aggregate.sql:[[@LINE-6]]:8: runtime error: BIGINT overflow
--   ROWS-NEXT:SELECT SUM(big) FROM t GROUP BY k HAVING k = 1;
--   ROWS-NEXT:       ^~~~~~~~
--         SUM:- {{.*}}filter_through_aggregate.sql:[[@LINE-9]]:8: runtime error: BIGINT overflow
--    SUM-NEXT:+ SUM(big)
--    SUM-NEXT:+ 2

-- exact-keys: the group 0.0 also holds a row with -0.0, for which 1 / z is -inf.
-- NOT-FIRED: FilterThroughAggregateRule
SELECT z, COUNT(*) FROM t GROUP BY z HAVING 1 / z > 100;
--  PLAN-EMPTY:
--   PLAN-NEXT:Project[z=col(t.z), COUNT(*)=col(COUNT(*))]
--   PLAN-NEXT:  Filter[(1.0e0 / col(t.z)) > 100.0e0]
--   PLAN-NEXT:    Aggregate[keys=[col(t.z)], aggregates=[COUNT(*)=COUNT(*)]]
--   PLAN-NEXT:      Scan[t]
--  ROWS-EMPTY:
--   ROWS-NEXT:z,COUNT(*)
--   ROWS-NEXT:0.0,2
--       EXACT:- 0.0,2
--  EXACT-NEXT:+ 0.0,1

-- conjunct-cannot-fail: above the aggregate, the count masks the division's error.
-- NOT-FIRED: FilterThroughAggregateRule
SELECT k FROM t GROUP BY k HAVING 2 / k = 2 AND COUNT(*) > 1;
--  PLAN-EMPTY:
--   PLAN-NEXT:Project[k=col(t.k)]
--   PLAN-NEXT:  Filter[(2 / col(t.k)) = 2, col(COUNT(*)) > 1]
--   PLAN-NEXT:    Aggregate[keys=[col(t.k)], aggregates=[COUNT(*)=COUNT(*)]]
--   PLAN-NEXT:      Scan[t]
--  ROWS-EMPTY:
--   ROWS-NEXT:k
--   ROWS-NEXT:1
-- RESULT-NEXT:- k
-- RESULT-NEXT:- 1
-- RESULT-NEXT:+ {{.*}}filter_through_aggregate.sql:[[@LINE-11]]:1: internal error: after FilterThroughAggregateRule: invalid plan: no input has column COUNT(*)
--        FAIL:- k
--   FAIL-NEXT:- 1
--   FAIL-NEXT:+ {{.*}}filter_through_aggregate.sql:[[@LINE-14]]:35: runtime error: division by zero
