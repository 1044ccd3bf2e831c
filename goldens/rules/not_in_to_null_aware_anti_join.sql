-- RUN: qe-plan --no-header --stage alternatives --rules NotInToNullAwareAntiJoinRule %s | %check(PLAN)
-- RUN: %fired --rules NotInToNullAwareAntiJoinRule %s
-- RUN: %exit 1 qe-run --verify --keep-going --format csv --rules NotInToNullAwareAntiJoinRule %s 2>&1 \
-- RUN:   | grep -v ^verified: | %check(ROWS)
-- RUN: %exit 1 qe-run --verify --keep-going --format csv %s 2>&1 \
-- RUN:   | grep -v ^verified: | %check(ROWS)
-- RUN: %without NotInToNullAwareAntiJoinRule.raises-first --rules NotInToNullAwareAntiJoinRule %s | %check(FIRST)
-- RUN: %without NotInToNullAwareAntiJoinRule.operand-cannot-fail --rules NotInToNullAwareAntiJoinRule %s | %check(OPERAND)

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
CREATE TABLE nothing (k BIGINT);
INSERT INTO l VALUES (1, 1), (2, 0), (3, 5), (4, NULL), (5, 7), (6, 7), (7, 7), (8, 7);
INSERT INTO r VALUES (1, 5), (NULL, 0);

-- Against a set without NULLs, a row stays if its value is neither a member nor NULL.
-- FIRED: NotInToNullAwareAntiJoinRule
SELECT k FROM l WHERE k < 5 AND x NOT IN (SELECT y FROM r);
--         PLAN:-- alternative 0
--    PLAN-NEXT:Project[k=col(l.k)]
--    PLAN-NEXT:  Filter[col(l.k) < 5, col(l.x) NOT IN subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=41]
--    PLAN-NEXT:      Project[y=col(r.y)]
--    PLAN-NEXT:        Scan[r]
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:-- alternative 1
--    PLAN-NEXT:Project[k=col(l.k)]
--    PLAN-NEXT:  Filter[col(l.k) < 5]
--    PLAN-NEXT:    NullAwareAntiJoin[candidates=[], membership=col(l.x) = col(y)]
--    PLAN-NEXT:      Scan[l]
--    PLAN-NEXT:      Project[y=col(r.y)]
--    PLAN-NEXT:        Scan[r]
--         ROWS:k
--    ROWS-NEXT:1

-- A NULL in the set rejects every row, where a plain anti join would keep seven.
-- FIRED: NotInToNullAwareAntiJoinRule
SELECT k FROM l WHERE x NOT IN (SELECT k FROM r);
--   PLAN-EMPTY:
--    PLAN-NEXT:-- alternative 0
--    PLAN-NEXT:Project[k=col(l.k)]
--    PLAN-NEXT:  Filter[col(l.x) NOT IN subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=31]
--    PLAN-NEXT:      Project[k=col(r.k)]
--    PLAN-NEXT:        Scan[r]
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:-- alternative 1
--    PLAN-NEXT:Project[k=col(l.k)]
--    PLAN-NEXT:  NullAwareAntiJoin[candidates=[], membership=col(l.x) = col(k)]
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:    Project[k=col(r.k)]
--    PLAN-NEXT:      Scan[r]
--   ROWS-EMPTY:
--    ROWS-NEXT:k

-- The two sides stay apart when they read one table under one name.
-- FIRED: NotInToNullAwareAntiJoinRule
SELECT k FROM l WHERE l.k NOT IN (SELECT l.k FROM l WHERE x IS NOT NULL);
--   PLAN-EMPTY:
--    PLAN-NEXT:-- alternative 0
--    PLAN-NEXT:Project[k=col(l.k)]
--    PLAN-NEXT:  Filter[col(l.k) NOT IN subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=33]
--    PLAN-NEXT:      Project[l.k=col(l.k)]
--    PLAN-NEXT:        Filter[col(l.x) IS NOT NULL]
--    PLAN-NEXT:          Scan[l]
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:-- alternative 1
--    PLAN-NEXT:Project[k=col(l.k#1)]
--    PLAN-NEXT:  NullAwareAntiJoin[candidates=[], membership=col(l.k#1) = col(l.k#2)]
--    PLAN-NEXT:    Scan[l, columns=[k#1, x]]
--    PLAN-NEXT:    Project[l.k#2=col(l.k)]
--    PLAN-NEXT:      Filter[col(l.x) IS NOT NULL]
--    PLAN-NEXT:        Scan[l]
--   ROWS-EMPTY:
--    ROWS-NEXT:k
--    ROWS-NEXT:4

-- raises-first: the innermost subquery raises at the start. As a join's input it would never run,
-- since no row asks for the plan around it. The arithmetic makes the join the cheaper plan.
-- NOT-FIRED: NotInToNullAwareAntiJoinRule
SELECT k FROM nothing n WHERE EXISTS (
  SELECT 1 FROM l WHERE (x + 1) * (x + 2) * (x + 3) * (x + 4) * (x + 5) > n.k
  AND x NOT IN (SELECT 1 / y AS q FROM r));
--   PLAN-EMPTY:
--    PLAN-NEXT:-- alternative 0
--    PLAN-NEXT:Project[k=col(n.k)]
--    PLAN-NEXT:  Filter[EXISTS subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=37] correlation=[outer(1):col(n.k)]
--    PLAN-NEXT:      Project["1"=1]
--    PLAN-NEXT:        Filter[(((((col(l.x) + 1) * (col(l.x) + 2)) * (col(l.x) + 3)) * (col(l.x) + 4)) * (col(l.x) + 5)) > outer(1):col(n.k), col(l.x) NOT IN subquery(1)]
--    PLAN-NEXT:          Subquery[1, position=132]
--    PLAN-NEXT:            Project[q=1 / col(r.y)]
--    PLAN-NEXT:              Scan[r]
--    PLAN-NEXT:          Scan[l]
--    PLAN-NEXT:    Scan[nothing AS n]
--    ROWS-NEXT:{{.*}}not_in_to_null_aware_anti_join.sql:[[@LINE-13]]:24: runtime error: division by zero
--    ROWS-NEXT:  AND x NOT IN (SELECT 1 / y AS q FROM r));
--    ROWS-NEXT:                       ^~~~~
--        FIRST:- {{.*}}not_in_to_null_aware_anti_join.sql:[[@LINE-16]]:24: runtime error: division by zero
--   FIRST-NEXT:+ k

-- operand-cannot-fail: the division raises though the set is empty, where a join has no pair.
-- The OR makes the join the cheaper plan.
-- NOT-FIRED: NotInToNullAwareAntiJoinRule
SELECT k FROM l WHERE (k < 3 OR k > 7 OR x = k) AND 1 / x NOT IN (SELECT k FROM nothing);
--   PLAN-EMPTY:
--    PLAN-NEXT:-- alternative 0
--    PLAN-NEXT:Project[k=col(l.k)]
--    PLAN-NEXT:  Filter[(col(l.k) < 3) OR (col(l.k) > 7) OR (col(l.x) = col(l.k)), (1 / col(l.x)) NOT IN subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=65]
--    PLAN-NEXT:      Project[k=col(nothing.k)]
--    PLAN-NEXT:        Scan[nothing]
--    PLAN-NEXT:    Scan[l]
--    ROWS-NEXT:{{.*}}not_in_to_null_aware_anti_join.sql:[[@LINE-9]]:53: runtime error: division by zero
--    ROWS-NEXT:SELECT k FROM l WHERE (k < 3 OR k > 7 OR x = k) AND 1 / x NOT IN (SELECT k FROM nothing);
--    ROWS-NEXT:                                                    ^~~~~
--      OPERAND:- {{.*}}not_in_to_null_aware_anti_join.sql:[[@LINE-12]]:53: runtime error: division by zero
-- OPERAND-NEXT:+ k
-- OPERAND-NEXT:+ 1
-- OPERAND-NEXT:+ 2
-- OPERAND-NEXT:+ 7
-- OPERAND-NEXT:+ 8
