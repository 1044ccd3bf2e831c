-- Correlation below each operator. The vectorized engine runs them only if none is left.
-- RUN: qe-run --engine interpreted --format csv --plan bound %s | %check
-- RUN: %fired %s
-- RUN: qe-run --engine vectorized --format csv %s | %check
-- RUN: qe-run --verify %s > %t

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
INSERT INTO l VALUES (1, 5), (2, 7), (3, 0), (NULL, 6);
INSERT INTO r VALUES (1, 5), (1, 6), (1, 6), (2, NULL), (NULL, 7);

-- IN as a value is NULL beside a NULL, and FALSE for no rows.
-- FIRED: UnnestSubqueryRule
SELECT x, x IN (SELECT y FROM r WHERE r.k = l.k) AS found FROM l;
--      CHECK:x,found
-- CHECK-NEXT:5,true
-- CHECK-NEXT:7,
-- CHECK-NEXT:0,false
-- CHECK-NEXT:6,false

-- ALL holds for no rows.
-- FIRED: UnnestSubqueryRule
SELECT x FROM l WHERE x <= ALL (SELECT y FROM r WHERE r.k = l.k);
-- CHECK-EMPTY:
-- CHECK-NEXT:x
-- CHECK-NEXT:5
-- CHECK-NEXT:0
-- CHECK-NEXT:6

-- HAVING can reject the group of no rows, or keep only that.
-- FIRED: UnnestSubqueryRule
SELECT x, (SELECT COUNT(*) + x FROM r WHERE r.k = l.k HAVING COUNT(*) = 0) AS lonely FROM l;
-- CHECK-EMPTY:
-- CHECK-NEXT:x,lonely
-- CHECK-NEXT:5,
-- CHECK-NEXT:7,
-- CHECK-NEXT:0,0
-- CHECK-NEXT:6,6

-- So can a filter further up.
-- FIRED: UnnestSubqueryRule
SELECT x FROM l WHERE EXISTS (SELECT 1 FROM (SELECT COUNT(y) AS n FROM r WHERE r.k = l.k) d WHERE n = 0);
-- CHECK-EMPTY:
-- CHECK-NEXT:x
-- CHECK-NEXT:7
-- CHECK-NEXT:0
-- CHECK-NEXT:6

-- With GROUP BY there is no such group.
-- FIRED: UnnestSubqueryRule
SELECT x, (SELECT COUNT(*) FROM r WHERE r.k = l.k GROUP BY r.k) AS n FROM l;
-- CHECK-EMPTY:
-- CHECK-NEXT:x,n
-- CHECK-NEXT:5,3
-- CHECK-NEXT:7,1
-- CHECK-NEXT:0,
-- CHECK-NEXT:6,

-- Each outer row has its own DISTINCT, ORDER BY and LIMIT.
-- FIRED: UnnestSubqueryRule
SELECT x, (SELECT DISTINCT y FROM r WHERE y >= x ORDER BY y LIMIT 1 OFFSET 1) AS second FROM l;
-- CHECK-EMPTY:
-- CHECK-NEXT:x,second
-- CHECK-NEXT:5,6
-- CHECK-NEXT:7,
-- CHECK-NEXT:0,6
-- CHECK-NEXT:6,7

-- And its own window.
-- FIRED: UnnestSubqueryRule
SELECT x, n FROM l, LATERAL (SELECT COUNT(*) OVER () AS n FROM r WHERE y > x) d WHERE x > 5;
-- CHECK-EMPTY:
-- CHECK-NEXT:x,n
-- CHECK-NEXT:6,1

-- A left lateral join keeps a row that gets none.
-- FIRED: UnnestSubqueryRule
SELECT x, y FROM l LEFT JOIN LATERAL (SELECT y FROM r WHERE r.k = l.k ORDER BY y LIMIT 2) d ON TRUE
ORDER BY x, y;
-- CHECK-EMPTY:
-- CHECK-NEXT:x,y
-- CHECK-NEXT:0,
-- CHECK-NEXT:5,5
-- CHECK-NEXT:5,6
-- CHECK-NEXT:6,
-- CHECK-NEXT:7,

-- Both inputs of a set operation.
-- FIRED: UnnestSubqueryRule
SELECT x, (SELECT COUNT(*) FROM (SELECT y FROM r WHERE r.k = l.k EXCEPT ALL SELECT x + 1) d) AS n FROM l;
-- CHECK-EMPTY:
-- CHECK-NEXT:x,n
-- CHECK-NEXT:5,2
-- CHECK-NEXT:7,1
-- CHECK-NEXT:0,0
-- CHECK-NEXT:6,0

-- The cells of VALUES.
-- FIRED: UnnestSubqueryRule
SELECT x, (SELECT MAX(v) FROM (VALUES (k * 3), (x)) d (v)) AS greater FROM l;
-- CHECK-EMPTY:
-- CHECK-NEXT:x,greater
-- CHECK-NEXT:5,5
-- CHECK-NEXT:7,7
-- CHECK-NEXT:0,9
-- CHECK-NEXT:6,6

-- The ON of a left join, and of a full one.
-- FIRED: UnnestSubqueryRule
SELECT x, (SELECT COUNT(b.y) FROM r a LEFT JOIN r b ON a.k = b.k AND b.y = x) AS n FROM l;
-- CHECK-EMPTY:
-- CHECK-NEXT:x,n
-- CHECK-NEXT:5,3
-- CHECK-NEXT:7,0
-- CHECK-NEXT:0,0
-- CHECK-NEXT:6,6
-- FIRED: UnnestSubqueryRule
SELECT x, (SELECT COUNT(*) FROM r a FULL JOIN r b ON a.k = b.k AND b.y = x) AS n FROM l;
-- CHECK-EMPTY:
-- CHECK-NEXT:x,n
-- CHECK-NEXT:5,9
-- CHECK-NEXT:7,10
-- CHECK-NEXT:0,10
-- CHECK-NEXT:6,11

-- A subquery two levels down reads both rows above it.
-- FIRED: UnnestSubqueryRule
SELECT x, (SELECT COUNT(*) FROM r a WHERE a.y = (SELECT MIN(y) FROM r b WHERE b.k = a.k AND y >= x)) AS n
FROM l;
-- CHECK-EMPTY:
-- CHECK-NEXT:x,n
-- CHECK-NEXT:5,1
-- CHECK-NEXT:7,0
-- CHECK-NEXT:0,1
-- CHECK-NEXT:6,2

-- The subquery stands in an inner join's ON, in an aggregate, and in ORDER BY.
-- FIRED: UnnestSubqueryRule
SELECT x, y FROM l JOIN r ON l.k = r.k AND y = (SELECT MAX(y) FROM r b WHERE b.k = l.k AND b.y <= r.y)
ORDER BY y;
-- CHECK-EMPTY:
-- CHECK-NEXT:x,y
-- CHECK-NEXT:5,5
-- CHECK-NEXT:5,6
-- CHECK-NEXT:5,6
-- FIRED: UnnestSubqueryRule
SELECT SUM((SELECT COUNT(*) FROM r WHERE y > x)) AS pairs FROM l;
-- CHECK-EMPTY:
-- CHECK-NEXT:pairs
-- CHECK-NEXT:8
-- FIRED: UnnestSubqueryRule
SELECT x FROM l ORDER BY (SELECT COUNT(*) FROM r WHERE y > x);
-- CHECK-EMPTY:
-- CHECK-NEXT:x
-- CHECK-NEXT:7
-- CHECK-NEXT:6
-- CHECK-NEXT:5
-- CHECK-NEXT:0
