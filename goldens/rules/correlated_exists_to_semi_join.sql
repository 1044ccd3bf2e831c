-- RUN: qe-plan --no-header --stage alternatives --rules CorrelatedExistsToSemiJoinRule %s | %check(PLAN)
-- RUN: %fired --rules CorrelatedExistsToSemiJoinRule %s
-- RUN: qe-run --verify --format csv --rules CorrelatedExistsToSemiJoinRule %s 2>&1 \
-- RUN:   | grep -v ^verified: | %check(ROWS)
-- RUN: qe-run --verify --format csv %s 2>&1 \
-- RUN:   | grep -v ^verified: | %check(ROWS)
-- RUN: %without CorrelatedExistsToSemiJoinRule.only-keys --rules CorrelatedExistsToSemiJoinRule %s | %check(KEYS)
-- RUN: %without CorrelatedExistsToSemiJoinRule.subplan-cannot-fail --rules CorrelatedExistsToSemiJoinRule %s | %check(SUBPLAN)

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
INSERT INTO l VALUES (1, 5), (1, 6), (2, 7), (3, 0), (NULL, 5);
INSERT INTO r VALUES (1, 5), (1, 5), (2, NULL), (NULL, 5), (9, 0);

-- The equality becomes the join's key. Two matches give a row once, and a NULL key has none.
-- FIRED: CorrelatedExistsToSemiJoinRule
SELECT k, x FROM l WHERE EXISTS (SELECT y FROM r WHERE r.k = l.k);
--         PLAN:-- alternative 0
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  Filter[EXISTS subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=32] correlation=[outer(1):col(l.k)]
--    PLAN-NEXT:      Project[y=col(r.y)]
--    PLAN-NEXT:        Filter[col(r.k) = outer(1):col(l.k)]
--    PLAN-NEXT:          Scan[r]
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:-- alternative 1
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  SemiJoin[col(l.k) = col(__corr_key_0)]
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:    Project[y=col(r.y), __corr_key_0=col(r.k)]
--    PLAN-NEXT:      Scan[r]
--         ROWS:k,x
--    ROWS-NEXT:1,5
--    ROWS-NEXT:1,6
--    ROWS-NEXT:2,7

-- Keys may be several and written either way round. Other conjuncts stay on their side.
-- FIRED: CorrelatedExistsToSemiJoinRule
SELECT k, x FROM l WHERE x > 0 AND EXISTS (SELECT 1 FROM r WHERE l.k = r.k AND y = x AND y > 1);
--   PLAN-EMPTY:
--    PLAN-NEXT:-- alternative 0
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  Filter[col(l.x) > 0, EXISTS subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=42] correlation=[outer(1):col(l.k), outer(1):col(l.x)]
--    PLAN-NEXT:      Project["1"=1]
--    PLAN-NEXT:        Filter[outer(1):col(l.k) = col(r.k), col(r.y) = outer(1):col(l.x), col(r.y) > 1]
--    PLAN-NEXT:          Scan[r]
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:-- alternative 1
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  Filter[col(l.x) > 0]
--    PLAN-NEXT:    SemiJoin[col(l.k) = col(__corr_key_0), col(l.x) = col(__corr_key_1)]
--    PLAN-NEXT:      Scan[l]
--    PLAN-NEXT:      Project["1"=1, __corr_key_0=col(r.k), __corr_key_1=col(r.y)]
--    PLAN-NEXT:        Filter[col(r.y) > 1]
--    PLAN-NEXT:          Scan[r]
--   ROWS-EMPTY:
--    ROWS-NEXT:k,x
--    ROWS-NEXT:1,5

-- only-keys: the inequality would stay in the right input, which has no outer row to read.
-- NOT-FIRED: CorrelatedExistsToSemiJoinRule
SELECT k, x FROM l WHERE EXISTS (SELECT y FROM r WHERE r.k = l.k AND y < x);
--   PLAN-EMPTY:
--    PLAN-NEXT:-- alternative 0
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  Filter[EXISTS subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=32] correlation=[outer(1):col(l.k), outer(1):col(l.x)]
--    PLAN-NEXT:      Project[y=col(r.y)]
--    PLAN-NEXT:        Filter[col(r.k) = outer(1):col(l.k), col(r.y) < outer(1):col(l.x)]
--    PLAN-NEXT:          Scan[r]
--    PLAN-NEXT:    Scan[l]
--   ROWS-EMPTY:
--    ROWS-NEXT:k,x
--    ROWS-NEXT:1,6
--         KEYS:- k,x
--    KEYS-NEXT:- 1,6
--    KEYS-NEXT:+ {{.*}}correlated_exists_to_semi_join.sql:[[@LINE-15]]:1: internal error: after CorrelatedExistsToSemiJoinRule: invalid plan: an outer reference needs an enclosing plan

-- subplan-cannot-fail: no outer row selects the row with y = 0, but a join would compute it.
-- NOT-FIRED: CorrelatedExistsToSemiJoinRule
SELECT k, x FROM l WHERE EXISTS (SELECT 25 / y AS q FROM r WHERE r.k = l.k);
--   PLAN-EMPTY:
--    PLAN-NEXT:-- alternative 0
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  Filter[EXISTS subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=32] correlation=[outer(1):col(l.k)]
--    PLAN-NEXT:      Project[q=25 / col(r.y)]
--    PLAN-NEXT:        Filter[col(r.k) = outer(1):col(l.k)]
--    PLAN-NEXT:          Scan[r]
--    PLAN-NEXT:    Scan[l]
--   ROWS-EMPTY:
--    ROWS-NEXT:k,x
--    ROWS-NEXT:1,5
--    ROWS-NEXT:1,6
--    ROWS-NEXT:2,7
--      SUBPLAN:- k,x
-- SUBPLAN-NEXT:- 1,5
-- SUBPLAN-NEXT:- 1,6
-- SUBPLAN-NEXT:- 2,7
-- SUBPLAN-NEXT:+ {{.*}}correlated_exists_to_semi_join.sql:[[@LINE-19]]:41: runtime error: division by zero
