-- RUN: qe-plan --no-header --stage alternatives --rules CorrelatedNotInToNullAwareAntiJoinRule %s | %check(PLAN)
-- RUN: %fired --rules CorrelatedNotInToNullAwareAntiJoinRule %s
-- RUN: %exit 1 qe-run --verify --keep-going --format csv --rules CorrelatedNotInToNullAwareAntiJoinRule %s 2>&1 \
-- RUN:   | grep -v ^verified: | %check(ROWS)
-- RUN: %exit 1 qe-run --verify --keep-going --format csv %s 2>&1 \
-- RUN:   | grep -v ^verified: | %check(ROWS)
-- RUN: %without CorrelatedNotInToNullAwareAntiJoinRule.only-keys --rules CorrelatedNotInToNullAwareAntiJoinRule %s | %check(KEYS)
-- RUN: %without CorrelatedNotInToNullAwareAntiJoinRule.subplan-cannot-fail --rules CorrelatedNotInToNullAwareAntiJoinRule %s | %check(SUBPLAN)
-- RUN: %without CorrelatedNotInToNullAwareAntiJoinRule.operand-cannot-fail --rules CorrelatedNotInToNullAwareAntiJoinRule %s | %check(OPERAND)

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
INSERT INTO l VALUES (1, 5), (1, 6), (2, 7), (3, 0), (NULL, 5);
INSERT INTO r VALUES (1, 5), (1, 5), (2, NULL), (NULL, 5), (9, 0);

-- The key picks the candidates. Key 2 has a NULL among them and goes; keys 3 and NULL have none.
-- FIRED: CorrelatedNotInToNullAwareAntiJoinRule
SELECT k, x FROM l WHERE x NOT IN (SELECT y FROM r WHERE r.k = l.k);
--         PLAN:-- alternative 0
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  Filter[col(l.x) NOT IN subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=34] correlation=[outer(1):col(l.k)]
--    PLAN-NEXT:      Project[y=col(r.y)]
--    PLAN-NEXT:        Filter[col(r.k) = outer(1):col(l.k)]
--    PLAN-NEXT:          Scan[r]
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:-- alternative 1
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  NullAwareAntiJoin[candidates=[col(l.k) = col(__corr_key_0)], membership=col(l.x) = col(y)]
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:    Project[y=col(r.y), __corr_key_0=col(r.k)]
--    PLAN-NEXT:      Scan[r]
--         ROWS:k,x
--    ROWS-NEXT:1,6
--    ROWS-NEXT:3,0
--    ROWS-NEXT:,5

-- A hidden key is not confused with an output of the same name.
-- FIRED: CorrelatedNotInToNullAwareAntiJoinRule
SELECT k, x FROM l WHERE x NOT IN (SELECT y AS __corr_key_0 FROM r WHERE r.k = l.k AND y > 0);
--   PLAN-EMPTY:
--    PLAN-NEXT:-- alternative 0
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  Filter[col(l.x) NOT IN subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=34] correlation=[outer(1):col(l.k)]
--    PLAN-NEXT:      Project[__corr_key_0=col(r.y)]
--    PLAN-NEXT:        Filter[col(r.k) = outer(1):col(l.k), col(r.y) > 0]
--    PLAN-NEXT:          Scan[r]
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:-- alternative 1
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  NullAwareAntiJoin[candidates=[col(l.k) = col(__corr_key_0#2)], membership=col(l.x) = col(__corr_key_0#1)]
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:    Project[__corr_key_0#1=col(r.y), __corr_key_0#2=col(r.k)]
--    PLAN-NEXT:      Filter[col(r.y) > 0]
--    PLAN-NEXT:        Scan[r]
--   ROWS-EMPTY:
--    ROWS-NEXT:k,x
--    ROWS-NEXT:1,6
--    ROWS-NEXT:2,7
--    ROWS-NEXT:3,0
--    ROWS-NEXT:,5

-- only-keys: the inequality would stay in the right input, which has no outer row to read.
-- NOT-FIRED: CorrelatedNotInToNullAwareAntiJoinRule
SELECT k, x FROM l WHERE x NOT IN (SELECT y FROM r WHERE r.k = l.k AND y < x);
--   PLAN-EMPTY:
--    PLAN-NEXT:-- alternative 0
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  Filter[col(l.x) NOT IN subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=34] correlation=[outer(1):col(l.k), outer(1):col(l.x)]
--    PLAN-NEXT:      Project[y=col(r.y)]
--    PLAN-NEXT:        Filter[col(r.k) = outer(1):col(l.k), col(r.y) < outer(1):col(l.x)]
--    PLAN-NEXT:          Scan[r]
--    PLAN-NEXT:    Scan[l]
--   ROWS-EMPTY:
--    ROWS-NEXT:k,x
--    ROWS-NEXT:1,5
--    ROWS-NEXT:1,6
--    ROWS-NEXT:2,7
--    ROWS-NEXT:3,0
--    ROWS-NEXT:,5
--         KEYS:- k,x
--    KEYS-NEXT:- 1,5
--    KEYS-NEXT:- 1,6
--    KEYS-NEXT:- 2,7
--    KEYS-NEXT:- 3,0
--    KEYS-NEXT:- ,5
--    KEYS-NEXT:+ {{.*}}correlated_not_in_to_null_aware_anti_join.sql:[[@LINE-23]]:1: internal error: after CorrelatedNotInToNullAwareAntiJoinRule: invalid plan: an outer reference needs an enclosing plan

-- subplan-cannot-fail: no outer row selects the row with y = 0, but a join would compute it.
-- NOT-FIRED: CorrelatedNotInToNullAwareAntiJoinRule
SELECT k, x FROM l WHERE x NOT IN (SELECT 25 / y AS q FROM r WHERE r.k = l.k);
--   PLAN-EMPTY:
--    PLAN-NEXT:-- alternative 0
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  Filter[col(l.x) NOT IN subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=34] correlation=[outer(1):col(l.k)]
--    PLAN-NEXT:      Project[q=25 / col(r.y)]
--    PLAN-NEXT:        Filter[col(r.k) = outer(1):col(l.k)]
--    PLAN-NEXT:          Scan[r]
--    PLAN-NEXT:    Scan[l]
--   ROWS-EMPTY:
--    ROWS-NEXT:k,x
--    ROWS-NEXT:1,6
--    ROWS-NEXT:3,0
--    ROWS-NEXT:,5
--      SUBPLAN:- k,x
-- SUBPLAN-NEXT:- 1,6
-- SUBPLAN-NEXT:- 3,0
-- SUBPLAN-NEXT:- ,5
-- SUBPLAN-NEXT:+ {{.*}}correlated_not_in_to_null_aware_anti_join.sql:[[@LINE-19]]:43: runtime error: division by zero

-- operand-cannot-fail: the row with x = 0 raises, though a join would find it no partner.
-- NOT-FIRED: CorrelatedNotInToNullAwareAntiJoinRule
SELECT k, x FROM l WHERE 25 / x NOT IN (SELECT y FROM r WHERE r.k = l.k);
--   PLAN-EMPTY:
--    PLAN-NEXT:-- alternative 0
--    PLAN-NEXT:Project[k=col(l.k), x=col(l.x)]
--    PLAN-NEXT:  Filter[(25 / col(l.x)) NOT IN subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=39] correlation=[outer(1):col(l.k)]
--    PLAN-NEXT:      Project[y=col(r.y)]
--    PLAN-NEXT:        Filter[col(r.k) = outer(1):col(l.k)]
--    PLAN-NEXT:          Scan[r]
--    PLAN-NEXT:    Scan[l]
--    ROWS-NEXT:{{.*}}correlated_not_in_to_null_aware_anti_join.sql:[[@LINE-10]]:26: runtime error: division by zero
--    ROWS-NEXT:SELECT k, x FROM l WHERE 25 / x NOT IN (SELECT y FROM r WHERE r.k = l.k);
--    ROWS-NEXT:                         ^~~~~~
--      OPERAND:- {{.*}}correlated_not_in_to_null_aware_anti_join.sql:[[@LINE-13]]:26: runtime error: division by zero
-- OPERAND-NEXT:+ k,x
-- OPERAND-NEXT:+ 1,6
-- OPERAND-NEXT:+ 3,0
-- OPERAND-NEXT:+ ,5
