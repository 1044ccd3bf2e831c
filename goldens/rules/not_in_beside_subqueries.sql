-- NOT IN becomes a join only as its filter's one subquery, so that subqueries run in their order.
-- RUN: qe-plan --no-header --stage alternatives \
-- RUN:   --rules NotInToNullAwareAntiJoinRule,CorrelatedNotInToNullAwareAntiJoinRule %s > %t
-- RUN: not grep AntiJoin %t
-- RUN: qe-run --verify --format csv %s | %check

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
INSERT INTO l VALUES (1, 5), (1, 6), (2, 7), (3, 0), (NULL, 5);
INSERT INTO r VALUES (1, 5), (1, 5), (2, NULL), (NULL, 5), (9, 0);

-- Another conjunct has a subquery.
SELECT x AS sibling FROM l WHERE x NOT IN (SELECT y FROM r WHERE y > 0) AND x < (SELECT MAX(k) FROM r);
--      CHECK:sibling
-- CHECK-NEXT:6
-- CHECK-NEXT:7
-- CHECK-NEXT:0
SELECT x AS keyed_sibling FROM l
WHERE x NOT IN (SELECT y FROM r WHERE r.k = l.k) AND x > (SELECT MIN(y) FROM r);
-- CHECK-EMPTY:
-- CHECK-NEXT:keyed_sibling
-- CHECK-NEXT:6
-- CHECK-NEXT:5

-- The operand is a subquery.
SELECT x AS operand FROM l WHERE (SELECT MAX(k) FROM r) NOT IN (SELECT y FROM r WHERE y > 0);
-- CHECK-EMPTY:
-- CHECK-NEXT:operand
-- CHECK-NEXT:5
-- CHECK-NEXT:6
-- CHECK-NEXT:7
-- CHECK-NEXT:0
-- CHECK-NEXT:5
SELECT x AS keyed_operand FROM l WHERE (SELECT MAX(y) FROM r) NOT IN (SELECT y FROM r WHERE r.k = l.k);
-- CHECK-EMPTY:
-- CHECK-NEXT:keyed_operand
-- CHECK-NEXT:0
-- CHECK-NEXT:5

-- The filter's input has a subquery.
SELECT x AS below FROM l JOIN r ON l.k = r.k AND y = (SELECT MAX(y) FROM r)
WHERE x NOT IN (SELECT y FROM r WHERE y > 0);
-- CHECK-EMPTY:
-- CHECK-NEXT:below
-- CHECK-NEXT:6
-- CHECK-NEXT:6

-- A correlated subquery has one of its own.
SELECT x AS inside FROM l
WHERE x NOT IN (SELECT y FROM r WHERE r.k = l.k AND y > (SELECT MIN(y) FROM r));
-- CHECK-EMPTY:
-- CHECK-NEXT:inside
-- CHECK-NEXT:6
-- CHECK-NEXT:7
-- CHECK-NEXT:0
-- CHECK-NEXT:5
