-- RUN: qe-plan --no-header --stage alternatives --rules CorrelatedNotExistsToAntiJoinRule %s | %check(PLAN)
-- RUN: %fired --rules CorrelatedNotExistsToAntiJoinRule %s
-- RUN: qe-run --verify --format csv --rules CorrelatedNotExistsToAntiJoinRule %s 2>&1 \
-- RUN:   | grep -v ^verified: | %check(ROWS)
-- RUN: qe-run --verify --format csv %s 2>&1 \
-- RUN:   | grep -v ^verified: | %check(ROWS)
-- RUN: %without CorrelatedNotExistsToAntiJoinRule.only-keys --rules CorrelatedNotExistsToAntiJoinRule %s | %check(KEYS)
-- RUN: %without CorrelatedNotExistsToAntiJoinRule.subplan-cannot-fail --rules CorrelatedNotExistsToAntiJoinRule %s | %check(SUBPLAN)

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
INSERT INTO l VALUES (1, 5), (1, 6), (2, 7), (3, 0), (NULL, 5);
INSERT INTO r VALUES (1, 5), (1, 5), (2, NULL), (NULL, 5), (9, 0);

-- The equality becomes the join's key. A NULL key has no match, so its row stays.
-- FIRED: CorrelatedNotExistsToAntiJoinRule
SELECT k, x FROM l WHERE NOT EXISTS (SELECT y FROM r WHERE r.k = l.k);
--         PLAN:-- alternative 0
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  Filter[NOT EXISTS subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=36] correlation=[outer(1):col(l.k)]
--    PLAN-NEXT:      Project[y=col(r.y)]
--    PLAN-NEXT:        Filter[col(r.k) = outer(1):col(l.k)]
--    PLAN-NEXT:          Scan[r]
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:-- alternative 1
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  AntiJoin[col(l.k) = col(__corr_key_0)]
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:    Project[y=col(r.y), __corr_key_0=col(r.k)]
--    PLAN-NEXT:      Scan[r]
--         ROWS:k,x
--    ROWS-NEXT:3,0
--    ROWS-NEXT:,5

-- Keys may be several and written either way round. Other conjuncts stay on their side.
-- FIRED: CorrelatedNotExistsToAntiJoinRule
SELECT k, x FROM l WHERE x > 0 AND NOT EXISTS (SELECT 1 FROM r WHERE l.k = r.k AND y = x AND y > 1);
--   PLAN-EMPTY:
--    PLAN-NEXT:-- alternative 0
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  Filter[col(l.x) > 0, NOT EXISTS subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=46] correlation=[outer(1):col(l.k), outer(1):col(l.x)]
--    PLAN-NEXT:      Project["1"=1]
--    PLAN-NEXT:        Filter[outer(1):col(l.k) = col(r.k), col(r.y) = outer(1):col(l.x), col(r.y) > 1]
--    PLAN-NEXT:          Scan[r]
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:-- alternative 1
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  Filter[col(l.x) > 0]
--    PLAN-NEXT:    AntiJoin[col(l.k) = col(__corr_key_0), col(l.x) = col(__corr_key_1)]
--    PLAN-NEXT:      Scan[l]
--    PLAN-NEXT:      Project["1"=1, __corr_key_0=col(r.k), __corr_key_1=col(r.y)]
--    PLAN-NEXT:        Filter[col(r.y) > 1]
--    PLAN-NEXT:          Scan[r]
--   ROWS-EMPTY:
--    ROWS-NEXT:k,x
--    ROWS-NEXT:1,6
--    ROWS-NEXT:2,7
--    ROWS-NEXT:,5

-- only-keys: the inequality would stay in the right input, which has no outer row to read.
-- NOT-FIRED: CorrelatedNotExistsToAntiJoinRule
SELECT k, x FROM l WHERE NOT EXISTS (SELECT y FROM r WHERE r.k = l.k AND y < x);
--   PLAN-EMPTY:
--    PLAN-NEXT:-- alternative 0
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  Filter[NOT EXISTS subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=36] correlation=[outer(1):col(l.k), outer(1):col(l.x)]
--    PLAN-NEXT:      Project[y=col(r.y)]
--    PLAN-NEXT:        Filter[col(r.k) = outer(1):col(l.k), col(r.y) < outer(1):col(l.x)]
--    PLAN-NEXT:          Scan[r]
--    PLAN-NEXT:    Scan[l]
--   ROWS-EMPTY:
--    ROWS-NEXT:k,x
--    ROWS-NEXT:1,5
--    ROWS-NEXT:2,7
--    ROWS-NEXT:3,0
--    ROWS-NEXT:,5
--         KEYS:- k,x
--    KEYS-NEXT:- 1,5
--    KEYS-NEXT:- 2,7
--    KEYS-NEXT:- 3,0
--    KEYS-NEXT:- ,5
--    KEYS-NEXT:+ {{.*}}correlated_not_exists_to_anti_join.sql:[[@LINE-21]]:1: internal error: after CorrelatedNotExistsToAntiJoinRule: invalid plan: an outer reference needs an enclosing plan

-- subplan-cannot-fail: no outer row selects the row with y = 0, but a join would compute it.
-- NOT-FIRED: CorrelatedNotExistsToAntiJoinRule
SELECT k, x FROM l WHERE NOT EXISTS (SELECT 25 / y AS q FROM r WHERE r.k = l.k);
--   PLAN-EMPTY:
--    PLAN-NEXT:-- alternative 0
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  Filter[NOT EXISTS subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=36] correlation=[outer(1):col(l.k)]
--    PLAN-NEXT:      Project[q=25 / col(r.y)]
--    PLAN-NEXT:        Filter[col(r.k) = outer(1):col(l.k)]
--    PLAN-NEXT:          Scan[r]
--    PLAN-NEXT:    Scan[l]
--   ROWS-EMPTY:
--    ROWS-NEXT:k,x
--    ROWS-NEXT:3,0
--    ROWS-NEXT:,5
--      SUBPLAN:- k,x
-- SUBPLAN-NEXT:- 3,0
-- SUBPLAN-NEXT:- ,5
-- SUBPLAN-NEXT:+ {{.*}}correlated_not_exists_to_anti_join.sql:[[@LINE-17]]:45: runtime error: division by zero
