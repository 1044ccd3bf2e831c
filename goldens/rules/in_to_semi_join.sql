-- RUN: qe-plan --no-header --stage alternatives --rules InToSemiJoinRule %s | %check(PLAN)
-- RUN: %fired --rules InToSemiJoinRule %s
-- RUN: %exit 1 qe-run --verify --keep-going --format csv --rules InToSemiJoinRule %s 2>&1 \
-- RUN:   | grep -v ^verified: | %check(ROWS)
-- RUN: %exit 1 qe-run --verify --keep-going --format csv %s 2>&1 \
-- RUN:   | grep -v ^verified: | %check(ROWS)
-- RUN: %without InToSemiJoinRule.raises-first --rules InToSemiJoinRule %s | %check(FIRST)
-- RUN: %without InToSemiJoinRule.operand-cannot-fail --rules InToSemiJoinRule %s | %check(OPERAND)

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
CREATE TABLE nothing (k BIGINT);
INSERT INTO l VALUES (1, 1), (2, 0), (3, 5), (4, NULL), (5, 7), (6, 7), (7, 7), (8, 7);
INSERT INTO r VALUES (1, 5), (NULL, 0);

-- A NULL on either side makes IN unknown and the join find no match: both drop the row.
-- FIRED: InToSemiJoinRule
SELECT k FROM l WHERE x IN (SELECT k FROM r);
--         PLAN:-- alternative 0
--    PLAN-NEXT:Project[k=col(l.k)]
--    PLAN-NEXT:  Filter[col(l.x) IN subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=27]
--    PLAN-NEXT:      Project[k=col(r.k)]
--    PLAN-NEXT:        Scan[r]
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:-- alternative 1
--    PLAN-NEXT:Project[k=col(l.k)]
--    PLAN-NEXT:  SemiJoin[col(l.x) = col(k)]
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:    Project[k=col(r.k)]
--    PLAN-NEXT:      Scan[r]
--         ROWS:k
--    ROWS-NEXT:1

-- raises-first: the innermost subquery raises at the start. As a join's input it would never run,
-- since no row asks for the plan around it. The arithmetic makes the join the cheaper plan.
-- NOT-FIRED: InToSemiJoinRule
SELECT k FROM nothing n WHERE EXISTS (
  SELECT 1 FROM l WHERE (x + 1) * (x + 2) * (x + 3) * (x + 4) * (x + 5) > n.k
  AND x IN (SELECT 1 / y AS q FROM r));
--   PLAN-EMPTY:
--    PLAN-NEXT:-- alternative 0
--    PLAN-NEXT:Project[k=col(n.k)]
--    PLAN-NEXT:  Filter[EXISTS subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=37] correlation=[outer(1):col(n.k)]
--    PLAN-NEXT:      Project["1"=1]
--    PLAN-NEXT:        Filter[(((((col(l.x) + 1) * (col(l.x) + 2)) * (col(l.x) + 3)) * (col(l.x) + 4)) * (col(l.x) + 5)) > outer(1):col(n.k), col(l.x) IN subquery(1)]
--    PLAN-NEXT:          Subquery[1, position=128]
--    PLAN-NEXT:            Project[q=1 / col(r.y)]
--    PLAN-NEXT:              Scan[r]
--    PLAN-NEXT:          Scan[l]
--    PLAN-NEXT:    Scan[nothing AS n]
--    ROWS-NEXT:{{.*}}in_to_semi_join.sql:[[@LINE-13]]:20: runtime error: division by zero
--    ROWS-NEXT:  AND x IN (SELECT 1 / y AS q FROM r));
--    ROWS-NEXT:                   ^~~~~
--        FIRST:- {{.*}}in_to_semi_join.sql:[[@LINE-16]]:20: runtime error: division by zero
--   FIRST-NEXT:+ k

-- operand-cannot-fail: the division raises though the set is empty, where a join has no pair.
-- The OR makes the join the cheaper plan.
-- NOT-FIRED: InToSemiJoinRule
SELECT k FROM l WHERE (k < 3 OR k > 7 OR x = k) AND 1 / x IN (SELECT k FROM nothing);
--   PLAN-EMPTY:
--    PLAN-NEXT:-- alternative 0
--    PLAN-NEXT:Project[k=col(l.k)]
--    PLAN-NEXT:  Filter[(col(l.k) < 3) OR (col(l.k) > 7) OR (col(l.x) = col(l.k)), (1 / col(l.x)) IN subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=61]
--    PLAN-NEXT:      Project[k=col(nothing.k)]
--    PLAN-NEXT:        Scan[nothing]
--    PLAN-NEXT:    Scan[l]
--    ROWS-NEXT:{{.*}}in_to_semi_join.sql:[[@LINE-9]]:53: runtime error: division by zero
--    ROWS-NEXT:SELECT k FROM l WHERE (k < 3 OR k > 7 OR x = k) AND 1 / x IN (SELECT k FROM nothing);
--    ROWS-NEXT:                                                    ^~~~~
--      OPERAND:- {{.*}}in_to_semi_join.sql:[[@LINE-12]]:53: runtime error: division by zero
-- OPERAND-NEXT:+ k
