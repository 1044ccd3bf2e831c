-- Other spellings of plain queries. Their formatted text parses to the same tree.
-- RUN: %engines qe-run --format csv %s | %check
-- RUN: qe-parse %s > %t.tree
-- RUN: qe-parse --emit text %s | qe-parse | diff %t.tree -

CREATE TABLE a (x BIGINT) AS VALUES (1), (2), (3);
CREATE TABLE b (x BIGINT, y BIGINT) AS VALUES (1, 10), (2, 20);
CREATE TABLE c (y BIGINT) AS VALUES (10);

-- The inner join happens first, so the outer one keeps all of a.
SELECT a.x, c.y FROM a LEFT JOIN b JOIN c ON b.y = c.y ON a.x = b.x ORDER BY 1;
--      CHECK:a.x,c.y
-- CHECK-NEXT:1,10
-- CHECK-NEXT:2,
-- CHECK-NEXT:3,

-- Any join may nest, and more may follow the outer condition.
SELECT x, d.y FROM a JOIN b NATURAL JOIN c USING (x) JOIN c AS d ON d.y = b.y;
-- CHECK-EMPTY:
-- CHECK-NEXT:x,d.y
-- CHECK-NEXT:1,10

-- FROM may come before SELECT, and the other clauses follow both.
FROM a, c SELECT DISTINCT x + y AS z WHERE x > 1 ORDER BY z;
-- CHECK-EMPTY:
-- CHECK-NEXT:z
-- CHECK-NEXT:12
-- CHECK-NEXT:13
FROM c;
-- CHECK-EMPTY:
-- CHECK-NEXT:y
-- CHECK-NEXT:10

-- TABLE stands wherever a query does.
TABLE a ORDER BY x DESC LIMIT 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:x
-- CHECK-NEXT:3
SELECT (TABLE c) AS y, 2 IN (TABLE a) AS found FROM (TABLE c UNION TABLE c);
-- CHECK-EMPTY:
-- CHECK-NEXT:y,found
-- CHECK-NEXT:10,true
SELECT * EXCEPT (x) FROM b EXCEPT (TABLE c);
-- CHECK-EMPTY:
-- CHECK-NEXT:y
-- CHECK-NEXT:20

-- It remains usable as a name.
SELECT (table BETWEEN 1 AND 2) AS small FROM (SELECT 1 AS table);
-- CHECK-EMPTY:
-- CHECK-NEXT:small
-- CHECK-NEXT:true

-- After AS, a keyword is an alias.
SELECT x AS order, x + 1 AS from FROM a AS where WHERE "where".x = 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:order,from
-- CHECK-NEXT:1,2
SELECT q.end FROM (SELECT y AS end FROM c) AS q;
-- CHECK-EMPTY:
-- CHECK-NEXT:q.end
-- CHECK-NEXT:10
