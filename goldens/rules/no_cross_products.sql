-- Tables that equalities connect never meet in a nested loop, however the query is written.
-- RUN: qe-plan --stage physical %s > %t
-- RUN: %fired %s
-- RUN: not grep -E 'NestedLoop|per-key' %t
-- RUN: qe-run --engine interpreted --format csv --plan bound %s | %check
-- RUN: qe-run --engine vectorized --format csv %s | %check

CREATE TABLE a (i BIGINT, d DECIMAL(5, 1));
CREATE TABLE b (j BIGINT, e DECIMAL(5, 2));
CREATE TABLE ab (i BIGINT, j BIGINT, big BIGINT);
INSERT INTO a VALUES (1, 0.5), (2, 1.5);
INSERT INTO b VALUES (1, 0.50), (2, 1.55);
INSERT INTO ab VALUES (1, 2, 1), (2, 2, 2), (9, 9, 9223372036854775807);

-- The equalities stand outside the derived table, which computes one of the keys.
-- FIRED: JoinOrderRule
SELECT COUNT(*) AS derived FROM (SELECT i + 1 AS n, j FROM a, b) d, ab WHERE n = ab.i AND d.j = ab.j;
--      CHECK:derived
-- CHECK-NEXT:1

-- In a shared CTE.
-- FIRED: JoinOrderRule
WITH c AS (SELECT a.i FROM a, b, ab WHERE a.i = ab.i AND b.j = ab.j)
SELECT COUNT(*) AS shared FROM c x, c y WHERE x.i = y.i;
-- CHECK-EMPTY:
-- CHECK-NEXT:shared
-- CHECK-NEXT:2

-- In a scalar subquery.
-- FIRED: JoinOrderRule
SELECT (SELECT COUNT(*) FROM a, b, ab WHERE a.i = ab.i AND b.j = ab.j) AS inside;
-- CHECK-EMPTY:
-- CHECK-NEXT:inside
-- CHECK-NEXT:2

-- Only the outer row connects the subquery's tables.
-- FIRED: JoinOrderRule
SELECT COUNT(*) AS tied FROM ab WHERE EXISTS (SELECT 1 FROM a, b WHERE a.i = ab.i AND b.j = ab.j);
-- CHECK-EMPTY:
-- CHECK-NEXT:tied
-- CHECK-NEXT:2

-- A key can fail, as the range of big allows, though no row makes it.
-- FIRED: JoinOrderRule
SELECT COUNT(*) AS fallible FROM a, b, ab WHERE a.i = big + (9 - ab.j) - 7 AND b.j = ab.j;
-- CHECK-EMPTY:
-- CHECK-NEXT:fallible
-- CHECK-NEXT:2

-- The keys have different scales.
SELECT COUNT(*) AS scales FROM a, b WHERE d = e;
-- CHECK-EMPTY:
-- CHECK-NEXT:scales
-- CHECK-NEXT:1

-- The key is in each arm of an OR.
SELECT COUNT(*) AS arms FROM a, b WHERE (i = j AND d > 1) OR (i = j AND e < 1);
-- CHECK-EMPTY:
-- CHECK-NEXT:arms
-- CHECK-NEXT:2

-- The order is pinned.
SELECT a.i AS pinned FROM a, b, ab WHERE a.i = ab.i AND b.j = ab.j QUALIFY ROW_NUMBER() OVER () = 2;
-- CHECK-EMPTY:
-- CHECK-NEXT:pinned
-- CHECK-NEXT:2

-- A left join stands between the cross product and the table that connects it.
-- FIRED: JoinOrderRule
SELECT COUNT(*) AS around, COUNT(c.j) AS matched
FROM a CROSS JOIN b LEFT JOIN b c ON c.j = a.i + 1 JOIN ab ON a.i = ab.i AND b.j = ab.j;
-- CHECK-EMPTY:
-- CHECK-NEXT:around,matched
-- CHECK-NEXT:2,1

-- The left join is in a derived table, and a conjunct reads what it adds.
-- FIRED: JoinOrderRule
SELECT COUNT(*) AS hidden
FROM (SELECT a.i, b.j, c.e FROM a CROSS JOIN b LEFT JOIN b c ON c.j = a.i + 1) d, ab
WHERE d.i = ab.i AND d.j = ab.j AND COALESCE(e, 0) < ab.i;
-- CHECK-EMPTY:
-- CHECK-NEXT:hidden
-- CHECK-NEXT:1

-- The same, pinned.
SELECT d.i AS pinned_around
FROM (SELECT a.i, b.j, c.e FROM a CROSS JOIN b LEFT JOIN b c ON c.j = a.i + 1) d, ab
WHERE d.i = ab.i AND d.j = ab.j QUALIFY ROW_NUMBER() OVER () = 2;
-- CHECK-EMPTY:
-- CHECK-NEXT:pinned_around
-- CHECK-NEXT:2

-- Only an outer join's ON connects them.
-- FIRED: JoinOrderRule
SELECT COUNT(a.i) AS by_on FROM ab LEFT JOIN (a CROSS JOIN b) ON a.i = ab.i AND b.j = ab.j;
-- CHECK-EMPTY:
-- CHECK-NEXT:by_on
-- CHECK-NEXT:2

-- The same, pinned.
SELECT a.i AS pinned_by_on FROM ab LEFT JOIN (a CROSS JOIN b) ON a.i = ab.i AND b.j = ab.j
QUALIFY ROW_NUMBER() OVER () = 2;
-- CHECK-EMPTY:
-- CHECK-NEXT:pinned_by_on
-- CHECK-NEXT:2

-- The derived table computes something of each table that can fail.
SELECT SUM(p + q) AS below_fallible
FROM (SELECT i, j, 6 / (2 * i - 3) AS p, 8 / (2 * j - 3) AS q FROM a, b) d, ab
WHERE d.i = ab.i AND d.j = ab.j;
-- CHECK-EMPTY:
-- CHECK-NEXT:below_fallible
-- CHECK-NEXT:16
