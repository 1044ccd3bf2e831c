-- RUN: qe-plan --no-header --stage alternatives --rules CorrelatedInToSemiJoinRule %s | %check(PLAN)
-- RUN: %fired --rules CorrelatedInToSemiJoinRule %s
-- RUN: %exit 1 qe-run --verify --keep-going --format csv --rules CorrelatedInToSemiJoinRule %s 2>&1 \
-- RUN:   | grep -v ^verified: | %check(ROWS)
-- RUN: %exit 1 qe-run --verify --keep-going --format csv %s 2>&1 \
-- RUN:   | grep -v ^verified: | %check(ROWS)
-- RUN: %without CorrelatedInToSemiJoinRule.only-keys --rules CorrelatedInToSemiJoinRule %s | %check(KEYS)
-- RUN: %without CorrelatedInToSemiJoinRule.subplan-cannot-fail --rules CorrelatedInToSemiJoinRule %s | %check(SUBPLAN)
-- RUN: %without CorrelatedInToSemiJoinRule.operand-cannot-fail --rules CorrelatedInToSemiJoinRule %s | %check(OPERAND)

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
INSERT INTO l VALUES (1, 5), (1, 6), (2, 7), (3, 0), (NULL, 5);
INSERT INTO r VALUES (1, 5), (1, 5), (2, NULL), (NULL, 5), (9, 0);

-- The join tests the key and the membership. A NULL in either is no match.
-- FIRED: CorrelatedInToSemiJoinRule
SELECT k, x FROM l WHERE x IN (SELECT y FROM r WHERE r.k = l.k);
--         PLAN:-- alternative 0
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  Filter[col(l.x) IN subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=30] correlation=[outer(1):col(l.k)]
--    PLAN-NEXT:      Project[y=col(r.y)]
--    PLAN-NEXT:        Filter[col(r.k) = outer(1):col(l.k)]
--    PLAN-NEXT:          Scan[r]
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:-- alternative 1
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  SemiJoin[col(l.k) = col(__corr_key_0), col(l.x) = col(y)]
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:    Project[y=col(r.y), __corr_key_0=col(r.k)]
--    PLAN-NEXT:      Scan[r]
--         ROWS:k,x
--    ROWS-NEXT:1,5

-- The subquery may read a join.
-- FIRED: CorrelatedInToSemiJoinRule
SELECT k, x FROM l WHERE x IN (SELECT b.y FROM r a JOIN r b ON a.y = b.y WHERE a.k = l.k);
--   PLAN-EMPTY:
--    PLAN-NEXT:-- alternative 0
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  Filter[col(l.x) IN subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=30] correlation=[outer(1):col(l.k)]
--    PLAN-NEXT:      Project[b.y=col(b.y)]
--    PLAN-NEXT:        Filter[col(a.k) = outer(1):col(l.k)]
--    PLAN-NEXT:          InnerJoin[col(a.y) = col(b.y)]
--    PLAN-NEXT:            Scan[r AS a]
--    PLAN-NEXT:            Scan[r AS b]
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:-- alternative 1
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  SemiJoin[col(l.k) = col(__corr_key_0), col(l.x) = col(b.y)]
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:    Project[b.y=col(b.y), __corr_key_0=col(a.k)]
--    PLAN-NEXT:      InnerJoin[col(a.y) = col(b.y)]
--    PLAN-NEXT:        Scan[r AS a]
--    PLAN-NEXT:        Scan[r AS b]
--   ROWS-EMPTY:
--    ROWS-NEXT:k,x
--    ROWS-NEXT:1,5

-- only-keys: the inequality would stay in the right input, which has no outer row to read.
-- NOT-FIRED: CorrelatedInToSemiJoinRule
SELECT k, x FROM l WHERE x IN (SELECT y FROM r WHERE r.k = l.k AND y < x);
--   PLAN-EMPTY:
--    PLAN-NEXT:-- alternative 0
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  Filter[col(l.x) IN subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=30] correlation=[outer(1):col(l.k), outer(1):col(l.x)]
--    PLAN-NEXT:      Project[y=col(r.y)]
--    PLAN-NEXT:        Filter[col(r.k) = outer(1):col(l.k), col(r.y) < outer(1):col(l.x)]
--    PLAN-NEXT:          Scan[r]
--    PLAN-NEXT:    Scan[l]
--   ROWS-EMPTY:
--    ROWS-NEXT:k,x
--         KEYS:- k,x
--    KEYS-NEXT:+ {{.*}}correlated_in_to_semi_join.sql:[[@LINE-13]]:1: internal error: after CorrelatedInToSemiJoinRule: invalid plan: an outer reference needs an enclosing plan

-- subplan-cannot-fail: no outer row selects the row with y = 0, but a join would compute it.
-- NOT-FIRED: CorrelatedInToSemiJoinRule
SELECT k, x FROM l WHERE x IN (SELECT 25 / y AS q FROM r WHERE r.k = l.k);
--   PLAN-EMPTY:
--    PLAN-NEXT:-- alternative 0
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  Filter[col(l.x) IN subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=30] correlation=[outer(1):col(l.k)]
--    PLAN-NEXT:      Project[q=25 / col(r.y)]
--    PLAN-NEXT:        Filter[col(r.k) = outer(1):col(l.k)]
--    PLAN-NEXT:          Scan[r]
--    PLAN-NEXT:    Scan[l]
--   ROWS-EMPTY:
--    ROWS-NEXT:k,x
--    ROWS-NEXT:1,5
--      SUBPLAN:- k,x
-- SUBPLAN-NEXT:- 1,5
-- SUBPLAN-NEXT:+ {{.*}}correlated_in_to_semi_join.sql:[[@LINE-15]]:39: runtime error: division by zero

-- operand-cannot-fail: the row with x = 0 raises, though a join would find it no partner.
-- NOT-FIRED: CorrelatedInToSemiJoinRule
SELECT k, x FROM l WHERE 25 / x IN (SELECT y FROM r WHERE r.k = l.k);
--   PLAN-EMPTY:
--    PLAN-NEXT:-- alternative 0
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  Filter[(25 / col(l.x)) IN subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=35] correlation=[outer(1):col(l.k)]
--    PLAN-NEXT:      Project[y=col(r.y)]
--    PLAN-NEXT:        Filter[col(r.k) = outer(1):col(l.k)]
--    PLAN-NEXT:          Scan[r]
--    PLAN-NEXT:    Scan[l]
--    ROWS-NEXT:{{.*}}correlated_in_to_semi_join.sql:[[@LINE-10]]:26: runtime error: division by zero
--    ROWS-NEXT:SELECT k, x FROM l WHERE 25 / x IN (SELECT y FROM r WHERE r.k = l.k);
--    ROWS-NEXT:                         ^~~~~~
--      OPERAND:- {{.*}}correlated_in_to_semi_join.sql:[[@LINE-13]]:26: runtime error: division by zero
-- OPERAND-NEXT:+ k,x
-- OPERAND-NEXT:+ 1,5
