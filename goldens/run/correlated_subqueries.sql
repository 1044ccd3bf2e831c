-- A correlated subquery gives, for each outer row, what it would with that row's values written in.
-- RUN: %exit 1 qe-run --verify --keep-going --format csv %s 2>&1 | grep -v ^verified: | %check

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
INSERT INTO l VALUES (1, 10), (2, 20), (3, 30), (NULL, 10);
INSERT INTO r VALUES (1, 10), (2, 5), (2, NULL), (NULL, 10);

-- A key that selects no row, as NULL never does, gives NULL for a value and 0 for a count.
SELECT k, (SELECT y FROM r WHERE r.k = l.k AND y > 0) AS y,
       (SELECT COUNT(*) FROM r WHERE r.k = l.k) AS n
FROM l;
--      CHECK:k,y,n
-- CHECK-NEXT:1,10,1
-- CHECK-NEXT:2,5,2
-- CHECK-NEXT:3,,0
-- CHECK-NEXT:,,0

-- Each row has its own set: with a match, with a NULL, and twice empty.
SELECT k, x IN (SELECT y FROM r WHERE r.k = l.k) AS yes,
       x NOT IN (SELECT y FROM r WHERE r.k = l.k) AS no,
       EXISTS (SELECT y FROM r WHERE r.k = l.k) AS found
FROM l;
-- CHECK-EMPTY:
-- CHECK-NEXT:k,yes,no,found
-- CHECK-NEXT:1,true,false,true
-- CHECK-NEXT:2,,,true
-- CHECK-NEXT:3,false,true,false
-- CHECK-NEXT:,false,true,false

-- A sort and a LIMIT apply to each row's result.
SELECT k, (SELECT y FROM r WHERE y < x ORDER BY y DESC LIMIT 1) AS below FROM l;
-- CHECK-EMPTY:
-- CHECK-NEXT:k,below
-- CHECK-NEXT:1,5
-- CHECK-NEXT:2,10
-- CHECK-NEXT:3,10
-- CHECK-NEXT:,5

-- The innermost query reads both of the queries around it.
SELECT k FROM l
WHERE EXISTS (SELECT 1 FROM r WHERE r.k = l.k AND EXISTS (SELECT 1 FROM r s WHERE s.y = x AND s.k = r.k));
-- CHECK-EMPTY:
-- CHECK-NEXT:k
-- CHECK-NEXT:1

-- In ON it reads both sides of a pair, and in HAVING the group's key.
SELECT l.k, y FROM l LEFT JOIN r ON EXISTS (SELECT 1 WHERE l.k = r.k AND y < x);
-- CHECK-EMPTY:
-- CHECK-NEXT:l.k,y
-- CHECK-NEXT:1,
-- CHECK-NEXT:2,5
-- CHECK-NEXT:3,
-- CHECK-NEXT:,
SELECT x FROM l GROUP BY x HAVING COUNT(*) = (SELECT COUNT(*) FROM r WHERE y = x);
-- CHECK-EMPTY:
-- CHECK-NEXT:x
-- CHECK-NEXT:10

-- A second row is an error only if some outer row gets it.
SELECT k, (SELECT y FROM r WHERE r.k = l.k) AS y FROM l WHERE k <> 2;
-- CHECK-EMPTY:
-- CHECK-NEXT:k,y
-- CHECK-NEXT:1,10
-- CHECK-NEXT:3,
SELECT k, (SELECT y FROM r WHERE r.k = l.k) AS y FROM l;
-- CHECK-NEXT:{{.*}}correlated_subqueries.sql:[[@LINE-1]]:11: runtime error: scalar subquery at position 10 returned more than one row
-- CHECK-NEXT:SELECT k, (SELECT y FROM r WHERE r.k = l.k) AS y FROM l;
-- CHECK-NEXT:          ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~

-- That error is masked like any other of its row.
SELECT k FROM l WHERE x = (SELECT y FROM r WHERE r.k = l.k) AND k <> 2;
-- CHECK-EMPTY:
-- CHECK-NEXT:k
-- CHECK-NEXT:1
SELECT k, CASE WHEN k = 1 THEN (SELECT y FROM r WHERE r.k = l.k) END AS y FROM l;
-- CHECK-EMPTY:
-- CHECK-NEXT:k,y
-- CHECK-NEXT:1,10
-- CHECK-NEXT:2,
-- CHECK-NEXT:3,
-- CHECK-NEXT:,

-- An uncorrelated subquery inside it still runs first, with no outer row at all.
SELECT k FROM l WHERE k > 9 AND EXISTS (SELECT 1 WHERE x = (SELECT y FROM r));
-- CHECK-NEXT:{{.*}}correlated_subqueries.sql:[[@LINE-1]]:60: runtime error: scalar subquery at position 59 returned more than one row
-- CHECK-NEXT:SELECT k FROM l WHERE k > 9 AND EXISTS (SELECT 1 WHERE x = (SELECT y FROM r));
-- CHECK-NEXT:                                                           ^~~~~~~~~~~~~~~~~
