-- Windows run after WHERE, GROUP BY and HAVING, and before DISTINCT, ORDER BY and LIMIT.
-- RUN: %engines qe-run --format csv %s | %check

CREATE TABLE t (g VARCHAR, a BIGINT);
INSERT INTO t VALUES ('x', 1), ('y', 5), ('x', 2), ('z', 9), ('y', 6), ('w', 0);

-- They see the groups that are left, and may aggregate their aggregates.
SELECT g, SUM(SUM(a)) OVER () AS total, RANK() OVER (ORDER BY SUM(a) DESC) AS place
FROM t WHERE a > 0 GROUP BY g HAVING COUNT(*) = 2;
--      CHECK:g,total,place
-- CHECK-NEXT:x,14,2
-- CHECK-NEXT:y,14,1

-- They see the rows that DISTINCT and LIMIT then drop.
SELECT DISTINCT COUNT(*) OVER (PARTITION BY g) AS n FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:n
-- CHECK-NEXT:2
-- CHECK-NEXT:1
SELECT COUNT(*) OVER () AS n FROM t LIMIT 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:n
-- CHECK-NEXT:6

-- ORDER BY takes a window's alias, or a window.
SELECT a, RANK() OVER (ORDER BY a DESC) AS place FROM t ORDER BY place LIMIT 2;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,place
-- CHECK-NEXT:9,1
-- CHECK-NEXT:6,2
SELECT a FROM t ORDER BY SUM(a) OVER (PARTITION BY g) DESC, a LIMIT 3;
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:5
-- CHECK-NEXT:6
-- CHECK-NEXT:9

-- One window's sort does not break another's ties.
SELECT RANK() OVER (ORDER BY a DESC) AS place, ROW_NUMBER() OVER (ORDER BY g) AS n FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:place,n
-- CHECK-NEXT:5,2
-- CHECK-NEXT:3,4
-- CHECK-NEXT:4,3
-- CHECK-NEXT:1,6
-- CHECK-NEXT:2,5
-- CHECK-NEXT:6,1

-- A window may be part of an expression, or of a subquery.
SELECT a - AVG(a) OVER (PARTITION BY g) AS off FROM t WHERE g = 'y';
-- CHECK-EMPTY:
-- CHECK-NEXT:off
-- CHECK-NEXT:-0.5
-- CHECK-NEXT:0.5
SELECT g FROM t WHERE a IN (SELECT MAX(a) OVER (PARTITION BY g) FROM t) ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g
-- CHECK-NEXT:w
-- CHECK-NEXT:x
-- CHECK-NEXT:y
-- CHECK-NEXT:z
