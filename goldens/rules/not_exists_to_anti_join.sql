-- RUN: qe-plan --no-header --stage alternatives --rules NotExistsToAntiJoinRule %s | %check(PLAN)
-- RUN: %fired --rules NotExistsToAntiJoinRule %s
-- RUN: %exit 1 qe-run --verify --keep-going --format csv --rules NotExistsToAntiJoinRule %s 2>&1 \
-- RUN:   | grep -v ^verified: | %check(ROWS)
-- RUN: %exit 1 qe-run --verify --keep-going --format csv %s 2>&1 \
-- RUN:   | grep -v ^verified: | %check(ROWS)
-- RUN: %without NotExistsToAntiJoinRule.raises-first --rules NotExistsToAntiJoinRule %s | %check(FIRST)

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
CREATE TABLE nothing (k BIGINT);
INSERT INTO l VALUES (1, 1), (2, 0), (3, 5), (4, NULL), (5, 7), (6, 7), (7, 7), (8, 7);
INSERT INTO r VALUES (1, 5), (NULL, 0);

-- An empty subquery keeps every row, and the other conjunct stays above the join.
-- FIRED: NotExistsToAntiJoinRule
SELECT k FROM l WHERE k < 3 AND NOT EXISTS (SELECT k FROM nothing);
--       PLAN:-- alternative 0
--  PLAN-NEXT:Project[k=col(l.k)]
--  PLAN-NEXT:  Filter[col(l.k) < 3, NOT EXISTS subquery(1)]
--  PLAN-NEXT:    Subquery[1, position=43]
--  PLAN-NEXT:      Project[k=col(nothing.k)]
--  PLAN-NEXT:        Scan[nothing]
--  PLAN-NEXT:    Scan[l]
--  PLAN-NEXT:-- alternative 1
--  PLAN-NEXT:Project[k=col(l.k)]
--  PLAN-NEXT:  Filter[col(l.k) < 3]
--  PLAN-NEXT:    AntiJoin[]
--  PLAN-NEXT:      Scan[l]
--  PLAN-NEXT:      Project[k=col(nothing.k)]
--  PLAN-NEXT:        Scan[nothing]
--       ROWS:k
--  ROWS-NEXT:1
--  ROWS-NEXT:2

-- A row that holds only a NULL is still a row.
-- FIRED: NotExistsToAntiJoinRule
SELECT k FROM l WHERE NOT EXISTS (SELECT k FROM r WHERE y = 0);
-- PLAN-EMPTY:
--  PLAN-NEXT:-- alternative 0
--  PLAN-NEXT:Project[k=col(l.k)]
--  PLAN-NEXT:  Filter[NOT EXISTS subquery(1)]
--  PLAN-NEXT:    Subquery[1, position=33]
--  PLAN-NEXT:      Project[k=col(r.k)]
--  PLAN-NEXT:        Filter[col(r.y) = 0]
--  PLAN-NEXT:          Scan[r]
--  PLAN-NEXT:    Scan[l]
--  PLAN-NEXT:-- alternative 1
--  PLAN-NEXT:Project[k=col(l.k)]
--  PLAN-NEXT:  AntiJoin[]
--  PLAN-NEXT:    Scan[l]
--  PLAN-NEXT:    Project[k=col(r.k)]
--  PLAN-NEXT:      Filter[col(r.y) = 0]
--  PLAN-NEXT:        Scan[r]
-- ROWS-EMPTY:
--  ROWS-NEXT:k

-- raises-first: the innermost subquery raises at the start. As a join's input it would never run,
-- since no row asks for the plan around it. The arithmetic makes the join the cheaper plan.
-- NOT-FIRED: NotExistsToAntiJoinRule
SELECT k FROM nothing n WHERE EXISTS (
  SELECT 1 FROM l WHERE (x + 1) * (x + 2) * (x + 3) * (x + 4) * (x + 5) > n.k
  AND NOT EXISTS (SELECT 1 / y AS q FROM r));
-- PLAN-EMPTY:
--  PLAN-NEXT:-- alternative 0
--  PLAN-NEXT:Project[k=col(n.k)]
--  PLAN-NEXT:  Filter[EXISTS subquery(1)]
--  PLAN-NEXT:    Subquery[1, position=37] correlation=[outer(1):col(n.k)]
--  PLAN-NEXT:      Project["1"=1]
--  PLAN-NEXT:        Filter[(((((col(l.x) + 1) * (col(l.x) + 2)) * (col(l.x) + 3)) * (col(l.x) + 4)) * (col(l.x) + 5)) > outer(1):col(n.k), NOT EXISTS subquery(1)]
--  PLAN-NEXT:          Subquery[1, position=134]
--  PLAN-NEXT:            Project[q=1 / col(r.y)]
--  PLAN-NEXT:              Scan[r]
--  PLAN-NEXT:          Scan[l]
--  PLAN-NEXT:    Scan[nothing AS n]
--  ROWS-NEXT:{{.*}}not_exists_to_anti_join.sql:[[@LINE-13]]:26: runtime error: division by zero
--  ROWS-NEXT:  AND NOT EXISTS (SELECT 1 / y AS q FROM r));
--  ROWS-NEXT:                         ^~~~~
--      FIRST:- {{.*}}not_exists_to_anti_join.sql:[[@LINE-16]]:26: runtime error: division by zero
-- FIRST-NEXT:+ k
