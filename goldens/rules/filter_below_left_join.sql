-- RUN: qe-plan --no-header --rules FilterBelowLeftJoinRule %s | %check(PLAN)
-- RUN: %fired --rules FilterBelowLeftJoinRule %s
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --plan bound %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --rules FilterBelowLeftJoinRule %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)
-- RUN: %without FilterBelowLeftJoinRule.join-cannot-fail --rules FilterBelowLeftJoinRule %s | %check(JOIN)
-- RUN: %without FilterBelowLeftJoinRule.reads-only-left --rules FilterBelowLeftJoinRule %s | %check(RIGHT)
-- RUN: %without FilterBelowLeftJoinRule.conjunct-cannot-fail --rules FilterBelowLeftJoinRule %s | %check(FAIL)

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
INSERT INTO l VALUES (1, 1), (2, 2), (3, 0);
INSERT INTO r VALUES (1, 5), (2, 6);

-- A conjunct on the preserved side goes below the join. reads-only-left: one on the other stays.
-- FIRED: FilterBelowLeftJoinRule
SELECT l.k, y FROM l LEFT JOIN r ON l.k = r.k WHERE x = 0 AND y IS NULL;
--       PLAN:Project[l.k=col(l.k), y=col(r.y)]
--  PLAN-NEXT:  Filter[col(r.y) IS NULL]
--  PLAN-NEXT:    LeftJoin[col(l.k) = col(r.k)]
--  PLAN-NEXT:      Filter[col(l.x) = 0]
--  PLAN-NEXT:        Scan[l]
--  PLAN-NEXT:      Scan[r]
--       ROWS:l.k,y
--  ROWS-NEXT:3,
--      RIGHT:- l.k,y
-- RIGHT-NEXT:- 3,
-- RIGHT-NEXT:+ {{.*}}filter_below_left_join.sql:[[@LINE-11]]:1: internal error: after FilterBelowLeftJoinRule: invalid plan: no input has column r.y

-- join-cannot-fail: ON raises on a row that WHERE would have removed.
-- NOT-FIRED: FilterBelowLeftJoinRule
SELECT x, y FROM l LEFT JOIN r ON 10 / x = y WHERE l.k = 2;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[x=col(l.x), y=col(r.y)]
--  PLAN-NEXT:  Filter[col(l.k) = 2]
--  PLAN-NEXT:    LeftJoin[(10 / col(l.x)) = col(r.y)]
--  PLAN-NEXT:      Scan[l]
--  PLAN-NEXT:      Scan[r]
--  ROWS-NEXT:{{.*}}filter_below_left_join.sql:[[@LINE-7]]:35: runtime error: division by zero
--  ROWS-NEXT:SELECT x, y FROM l LEFT JOIN r ON 10 / x = y WHERE l.k = 2;
--  ROWS-NEXT:                                  ^~~~~~
--       JOIN:- {{.*}}filter_below_left_join.sql:[[@LINE-10]]:35: runtime error: division by zero
--  JOIN-NEXT:+ x,y
--  JOIN-NEXT:+ 2,5

-- conjunct-cannot-fail: above the join, y > 0 masks the division's error.
-- NOT-FIRED: FilterBelowLeftJoinRule
SELECT l.k FROM l LEFT JOIN r ON l.k = r.k WHERE 10 / x = 10 AND y > 0;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[l.k=col(l.k)]
--  PLAN-NEXT:  Filter[(10 / col(l.x)) = 10, col(r.y) > 0]
--  PLAN-NEXT:    LeftJoin[col(l.k) = col(r.k)]
--  PLAN-NEXT:      Scan[l]
--  PLAN-NEXT:      Scan[r]
-- ROWS-EMPTY:
--  ROWS-NEXT:l.k
--  ROWS-NEXT:1
-- RIGHT-NEXT:- l.k
-- RIGHT-NEXT:- 1
-- RIGHT-NEXT:+ {{.*}}filter_below_left_join.sql:[[@LINE-12]]:1: internal error: after FilterBelowLeftJoinRule: invalid plan: no input has column r.y
--       FAIL:- l.k
--  FAIL-NEXT:- 1
--  FAIL-NEXT:+ {{.*}}filter_below_left_join.sql:[[@LINE-15]]:50: runtime error: division by zero
