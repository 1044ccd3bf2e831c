-- RUN: qe-plan --no-header --stage alternatives --rules ExistsToSemiJoinRule %s | %check(PLAN)
-- RUN: %fired --rules ExistsToSemiJoinRule %s
-- RUN: %exit 1 qe-run --verify --keep-going --format csv --rules ExistsToSemiJoinRule %s 2>&1 \
-- RUN:   | grep -v ^verified: | %check(ROWS)
-- RUN: %exit 1 qe-run --verify --keep-going --format csv %s 2>&1 \
-- RUN:   | grep -v ^verified: | %check(ROWS)
-- RUN: %without ExistsToSemiJoinRule.raises-first --rules ExistsToSemiJoinRule %s | %check(FIRST)

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
CREATE TABLE nothing (k BIGINT);
INSERT INTO l VALUES (1, 1), (2, 0), (3, 5), (4, NULL), (5, 7), (6, 7), (7, 7), (8, 7);
INSERT INTO r VALUES (1, 5), (NULL, 0);

-- The join has no predicate, and the other conjunct stays above it. Two right rows double nothing.
-- FIRED: ExistsToSemiJoinRule
SELECT k FROM l WHERE k < 3 AND EXISTS (SELECT y FROM r);
--       PLAN:-- alternative 0
--  PLAN-NEXT:Project[k=col(l.k)]
--  PLAN-NEXT:  Filter[col(l.k) < 3, EXISTS subquery(1)]
--  PLAN-NEXT:    Subquery[1, position=39]
--  PLAN-NEXT:      Project[y=col(r.y)]
--  PLAN-NEXT:        Scan[r]
--  PLAN-NEXT:    Scan[l]
--  PLAN-NEXT:-- alternative 1
--  PLAN-NEXT:Project[k=col(l.k)]
--  PLAN-NEXT:  Filter[col(l.k) < 3]
--  PLAN-NEXT:    SemiJoin[]
--  PLAN-NEXT:      Scan[l]
--  PLAN-NEXT:      Project[y=col(r.y)]
--  PLAN-NEXT:        Scan[r]
--       ROWS:k
--  ROWS-NEXT:1
--  ROWS-NEXT:2

-- An empty subquery keeps no row.
-- FIRED: ExistsToSemiJoinRule
SELECT k FROM l WHERE EXISTS (SELECT k FROM nothing);
-- PLAN-EMPTY:
--  PLAN-NEXT:-- alternative 0
--  PLAN-NEXT:Project[k=col(l.k)]
--  PLAN-NEXT:  Filter[EXISTS subquery(1)]
--  PLAN-NEXT:    Subquery[1, position=29]
--  PLAN-NEXT:      Project[k=col(nothing.k)]
--  PLAN-NEXT:        Scan[nothing]
--  PLAN-NEXT:    Scan[l]
--  PLAN-NEXT:-- alternative 1
--  PLAN-NEXT:Project[k=col(l.k)]
--  PLAN-NEXT:  SemiJoin[]
--  PLAN-NEXT:    Scan[l]
--  PLAN-NEXT:    Project[k=col(nothing.k)]
--  PLAN-NEXT:      Scan[nothing]
-- ROWS-EMPTY:
--  ROWS-NEXT:k

-- raises-first: the innermost subquery raises at the start. As a join's input it would never run,
-- since no row asks for the plan around it. The arithmetic makes the join the cheaper plan.
-- NOT-FIRED: ExistsToSemiJoinRule
SELECT k FROM nothing n WHERE EXISTS (
  SELECT 1 FROM l WHERE (x + 1) * (x + 2) * (x + 3) * (x + 4) * (x + 5) > n.k
  AND EXISTS (SELECT 1 / y AS q FROM r));
-- PLAN-EMPTY:
--  PLAN-NEXT:-- alternative 0
--  PLAN-NEXT:Project[k=col(n.k)]
--  PLAN-NEXT:  Filter[EXISTS subquery(1)]
--  PLAN-NEXT:    Subquery[1, position=37] correlation=[outer(1):col(n.k)]
--  PLAN-NEXT:      Project["1"=1]
--  PLAN-NEXT:        Filter[(((((col(l.x) + 1) * (col(l.x) + 2)) * (col(l.x) + 3)) * (col(l.x) + 4)) * (col(l.x) + 5)) > outer(1):col(n.k), EXISTS subquery(1)]
--  PLAN-NEXT:          Subquery[1, position=130]
--  PLAN-NEXT:            Project[q=1 / col(r.y)]
--  PLAN-NEXT:              Scan[r]
--  PLAN-NEXT:          Scan[l]
--  PLAN-NEXT:    Scan[nothing AS n]
--  ROWS-NEXT:{{.*}}exists_to_semi_join.sql:[[@LINE-13]]:22: runtime error: division by zero
--  ROWS-NEXT:  AND EXISTS (SELECT 1 / y AS q FROM r));
--  ROWS-NEXT:                     ^~~~~
--      FIRST:- {{.*}}exists_to_semi_join.sql:[[@LINE-16]]:22: runtime error: division by zero
-- FIRST-NEXT:+ k
