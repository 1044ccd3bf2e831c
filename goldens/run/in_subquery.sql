-- The truth table of IN over a subquery, as values and as filters.
-- RUN: %engines qe-run --format csv %s | %check
-- RUN: %engines qe-run --format csv --plan bound %s | %check

CREATE TABLE t (x BIGINT, s VARCHAR);
CREATE TABLE u (y BIGINT, s VARCHAR);
INSERT INTO t VALUES (1, ''), (2, 'a'), (NULL, NULL);
INSERT INTO u VALUES (1, ''), (1, 'A'), (NULL, NULL);

-- Nothing is in an empty set, not even NULL.
SELECT x, x IN (SELECT y FROM u LIMIT 0) AS yes, x NOT IN (SELECT y FROM u LIMIT 0) AS no FROM t;
--      CHECK:x,yes,no
-- CHECK-NEXT:1,false,true
-- CHECK-NEXT:2,false,true
-- CHECK-NEXT:,false,true
SELECT x FROM t WHERE x NOT IN (SELECT y FROM u WHERE y > 1);
-- CHECK-EMPTY:
-- CHECK-NEXT:x
-- CHECK-NEXT:1
-- CHECK-NEXT:2
-- CHECK-EMPTY:

-- Against a set without NULLs, only a NULL operand is unknown.
SELECT x, x IN (SELECT 1) AS yes, x NOT IN (SELECT 1) AS no FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:x,yes,no
-- CHECK-NEXT:1,true,false
-- CHECK-NEXT:2,false,true
-- CHECK-NEXT:,,
SELECT x FROM t WHERE x NOT IN (SELECT y FROM u WHERE y = 1);
-- CHECK-EMPTY:
-- CHECK-NEXT:x
-- CHECK-NEXT:2

-- A NULL in the set makes every miss unknown, so NOT IN keeps no row.
SELECT x, x IN (SELECT y FROM u) AS yes, x NOT IN (SELECT y FROM u) AS no FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:x,yes,no
-- CHECK-NEXT:1,true,false
-- CHECK-NEXT:2,,
-- CHECK-NEXT:,,
SELECT x FROM t WHERE x NOT IN (SELECT y FROM u);
-- CHECK-EMPTY:
-- CHECK-NEXT:x

-- A member that is there twice keeps its row once.
SELECT x FROM t WHERE x IN (SELECT y FROM u);
-- CHECK-EMPTY:
-- CHECK-NEXT:x
-- CHECK-NEXT:1

-- Strings match by their bytes, and the empty one is not NULL.
SELECT x, s IN (SELECT s FROM u WHERE y = 1) AS yes FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:x,yes
-- CHECK-NEXT:1,true
-- CHECK-NEXT:2,false
-- CHECK-NEXT:,

-- IN works in ON, where an unknown leaves the row unmatched, and in HAVING.
SELECT x, y FROM t LEFT JOIN u ON u.s = 'A' AND x IN (SELECT y FROM u);
-- CHECK-EMPTY:
-- CHECK-NEXT:x,y
-- CHECK-NEXT:1,1
-- CHECK-NEXT:2,
-- CHECK-NEXT:,
SELECT y FROM u GROUP BY y HAVING COUNT(*) IN (SELECT x FROM t WHERE x > 1);
-- CHECK-EMPTY:
-- CHECK-NEXT:y
-- CHECK-NEXT:1
