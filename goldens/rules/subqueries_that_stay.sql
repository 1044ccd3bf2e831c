-- Shapes that the eight decorrelation rules leave alone. General unnesting takes the correlated
-- ones, so that the vectorized engine runs them all, with the same rows.
-- RUN: qe-plan --no-header --stage alternatives --disable-rule UnnestSubqueryRule %s > %t
-- RUN: not grep -E 'SemiJoin|AntiJoin' %t
-- RUN: qe-run --verify --format csv %s | %check
-- RUN: qe-run --engine vectorized --format csv %s | %check

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
INSERT INTO l VALUES (1, 5), (1, 6), (2, 7), (3, 0), (NULL, 5);
INSERT INTO r VALUES (1, 5), (1, 5), (2, NULL), (NULL, 5), (9, 0);

-- A test under OR needs a truth value, which a join does not give.
SELECT x AS in_or FROM l WHERE x = 7 OR x IN (SELECT y FROM r);
--      CHECK:in_or
-- CHECK-NEXT:5
-- CHECK-NEXT:7
-- CHECK-NEXT:0
-- CHECK-NEXT:5
SELECT x AS not_in_or FROM l WHERE x = 7 OR x NOT IN (SELECT y FROM r WHERE y > 0);
-- CHECK-EMPTY:
-- CHECK-NEXT:not_in_or
-- CHECK-NEXT:6
-- CHECK-NEXT:7
-- CHECK-NEXT:0
SELECT x AS exists_or FROM l WHERE x = 0 OR EXISTS (SELECT 1 FROM r WHERE r.k = l.k);
-- CHECK-EMPTY:
-- CHECK-NEXT:exists_or
-- CHECK-NEXT:5
-- CHECK-NEXT:6
-- CHECK-NEXT:7
-- CHECK-NEXT:0
SELECT x AS not_exists_or FROM l WHERE x = 7 OR NOT EXISTS (SELECT 1 FROM r);
-- CHECK-EMPTY:
-- CHECK-NEXT:not_exists_or
-- CHECK-NEXT:7

-- A scalar subquery gives a value.
SELECT x AS scalar FROM l WHERE x > (SELECT MAX(y) FROM r);
-- CHECK-EMPTY:
-- CHECK-NEXT:scalar
-- CHECK-NEXT:6
-- CHECK-NEXT:7
SELECT x AS scalar_by_key FROM l WHERE x = (SELECT MAX(y) FROM r WHERE r.k = l.k);
-- CHECK-EMPTY:
-- CHECK-NEXT:scalar_by_key
-- CHECK-NEXT:5

-- The correlation is no equality of two columns.
SELECT x AS unequal FROM l WHERE EXISTS (SELECT 1 FROM r WHERE r.k < l.k);
-- CHECK-EMPTY:
-- CHECK-NEXT:unequal
-- CHECK-NEXT:7
-- CHECK-NEXT:0
SELECT x AS computed FROM l WHERE NOT EXISTS (SELECT 1 FROM r WHERE r.k = l.k + 1);
-- CHECK-EMPTY:
-- CHECK-NEXT:computed
-- CHECK-NEXT:7
-- CHECK-NEXT:0
-- CHECK-NEXT:5

-- The equality is under an OR.
SELECT x AS under_or FROM l WHERE x IN (SELECT y FROM r WHERE r.k = l.k OR y = 0);
-- CHECK-EMPTY:
-- CHECK-NEXT:under_or
-- CHECK-NEXT:5
-- CHECK-NEXT:0

-- The outer column is in the select list, an aggregate, HAVING or ON.
SELECT x AS selected FROM l WHERE 5 NOT IN (SELECT x FROM r WHERE r.k = l.k);
-- CHECK-EMPTY:
-- CHECK-NEXT:selected
-- CHECK-NEXT:6
-- CHECK-NEXT:7
-- CHECK-NEXT:0
-- CHECK-NEXT:5
SELECT x AS aggregated FROM l WHERE 10 IN (SELECT MAX(y + x) FROM r);
-- CHECK-EMPTY:
-- CHECK-NEXT:aggregated
-- CHECK-NEXT:5
-- CHECK-NEXT:5
SELECT x AS in_having FROM l WHERE EXISTS (SELECT 1 FROM r GROUP BY r.k HAVING COUNT(*) = l.k);
-- CHECK-EMPTY:
-- CHECK-NEXT:in_having
-- CHECK-NEXT:5
-- CHECK-NEXT:6
-- CHECK-NEXT:7
SELECT x AS in_on FROM l WHERE EXISTS (SELECT 1 FROM r a JOIN r b ON a.k = l.k WHERE b.y = 0);
-- CHECK-EMPTY:
-- CHECK-NEXT:in_on
-- CHECK-NEXT:5
-- CHECK-NEXT:6
-- CHECK-NEXT:7

-- The outer column is read two levels down.
SELECT x AS nested FROM l
WHERE EXISTS (SELECT 1 FROM r a WHERE a.k = l.k AND EXISTS (SELECT 1 FROM r b WHERE b.y = l.x));
-- CHECK-EMPTY:
-- CHECK-NEXT:nested
-- CHECK-NEXT:5

-- An aggregate stands above the key: it makes a row even for a key that selects none.
SELECT x AS counted FROM l WHERE x IN (SELECT COUNT(*) FROM r WHERE r.k = l.k);
-- CHECK-EMPTY:
-- CHECK-NEXT:counted
-- CHECK-NEXT:0

-- So does a DISTINCT, a sort or a LIMIT, each of which applies to one key's rows.
SELECT x AS deduplicated FROM l WHERE x IN (SELECT DISTINCT y FROM r WHERE r.k = l.k);
-- CHECK-EMPTY:
-- CHECK-NEXT:deduplicated
-- CHECK-NEXT:5
SELECT x AS sorted FROM l WHERE x NOT IN (SELECT y FROM r WHERE r.k = l.k ORDER BY y);
-- CHECK-EMPTY:
-- CHECK-NEXT:sorted
-- CHECK-NEXT:6
-- CHECK-NEXT:0
-- CHECK-NEXT:5
SELECT x AS limited FROM l WHERE EXISTS (SELECT y FROM r WHERE r.k = l.k LIMIT 1);
-- CHECK-EMPTY:
-- CHECK-NEXT:limited
-- CHECK-NEXT:5
-- CHECK-NEXT:6
-- CHECK-NEXT:7
