-- RUN: %engines qe-run --format csv %s | %check
-- RUN: qe-run --verify %s > %t 2>&1
-- RUN: qe-run %s > %t.direct && qe-bind %s | qe-plan --from plan | qe-run --from plan | diff %t.direct -

CREATE TABLE t (g VARCHAR, a BIGINT);
INSERT INTO t VALUES ('x', 1), ('x', 2), ('x', 2), ('y', 5), ('y', NULL), (NULL, 7);

-- GROUPING tells the total from the group whose key is NULL.
SELECT g, GROUPING(g) AS total, SUM(a) AS s FROM t GROUP BY ROLLUP (g) ORDER BY total, g;
--      CHECK:g,total,s
-- CHECK-NEXT:x,0,5
-- CHECK-NEXT:y,0,5
-- CHECK-NEXT:,0,7
-- CHECK-NEXT:,1,17

-- CUBE has every subset. An aggregate still sees a key's values where its set lacks that key.
SELECT g, a, GROUPING(g, a) AS bits, MAX(a) AS m FROM t WHERE g = 'x' GROUP BY CUBE (g, a) ORDER BY bits, a;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,a,bits,m
-- CHECK-NEXT:x,1,0,1
-- CHECK-NEXT:x,2,0,2
-- CHECK-NEXT:x,,1,2
-- CHECK-NEXT:,1,2,1
-- CHECK-NEXT:,2,2,2
-- CHECK-NEXT:,,3,2

-- A set that is named twice gives its groups twice.
SELECT g, COUNT(*) AS n FROM t WHERE g = 'y' GROUP BY GROUPING SETS ((g), (g), ()) ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,n
-- CHECK-NEXT:y,2
-- CHECK-NEXT:y,2
-- CHECK-NEXT:,2

-- Without rows, only the empty set has a group.
SELECT g, COUNT(*) AS n, SUM(1) AS s FROM t WHERE a < 0 GROUP BY ROLLUP (g);
-- CHECK-EMPTY:
-- CHECK-NEXT:g,n,s
-- CHECK-NEXT:,0,

-- A subquery sees the key as the group shows it.
SELECT g, (SELECT COUNT(*) FROM t u WHERE u.g = t.g) AS n FROM t GROUP BY ROLLUP (g) ORDER BY g, n;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,n
-- CHECK-NEXT:x,3
-- CHECK-NEXT:y,2
-- CHECK-NEXT:,0
-- CHECK-NEXT:,0

-- GROUP BY ALL takes what is not aggregated.
SELECT upper(g) AS u, COUNT(a) AS n FROM t GROUP BY ALL ORDER BY u;
-- CHECK-EMPTY:
-- CHECK-NEXT:u,n
-- CHECK-NEXT:X,3
-- CHECK-NEXT:Y,1
-- CHECK-NEXT:,1

-- A primary key decides its table's other columns.
CREATE TABLE item (id BIGINT PRIMARY KEY, name VARCHAR);
INSERT INTO item VALUES (1, 'pen'), (2, 'ink');
SELECT name, COUNT(*) AS n FROM item JOIN t ON a = id GROUP BY id ORDER BY name;
-- CHECK-EMPTY:
-- CHECK-NEXT:name,n
-- CHECK-NEXT:ink,2
-- CHECK-NEXT:pen,1

-- A key stands for what was written: not for an equal constant, nor for a cast that qe adds.
SELECT 1 AS one, COUNT(*) + 1 AS n FROM t GROUP BY ROLLUP (one) HAVING COUNT(*) > 1 ORDER BY one;
-- CHECK-EMPTY:
-- CHECK-NEXT:one,n
-- CHECK-NEXT:1,7
-- CHECK-NEXT:,7
SELECT a::DOUBLE AS d, sqrt(a) AS root, GROUPING(d) AS lacks_d FROM t WHERE a = 1
GROUP BY GROUPING SETS ((a), (d)) ORDER BY d;
-- CHECK-EMPTY:
-- CHECK-NEXT:d,root,lacks_d
-- CHECK-NEXT:1.0,,0
-- CHECK-NEXT:,1.0,1

-- A constant is no key of GROUP BY ALL.
SELECT 'none' AS label, COUNT(*) AS n FROM t WHERE a < 0 GROUP BY ALL;
-- CHECK-EMPTY:
-- CHECK-NEXT:label,n
-- CHECK-NEXT:none,0
