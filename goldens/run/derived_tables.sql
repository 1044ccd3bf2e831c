-- RUN: %engines qe-run --format csv %s | %check
-- RUN: qe-run --verify %s > %t 2>&1
-- RUN: qe-run %s > %t.direct && qe-bind %s | qe-plan --from plan | qe-run --from plan | diff %t.direct -

CREATE TABLE t (g VARCHAR, a BIGINT);
INSERT INTO t VALUES ('x', 1), ('x', 2), ('x', 2), ('y', 5), ('y', NULL), (NULL, 7);

-- VALUES is a table, whose columns take the widest type of their cells.
SELECT * FROM (VALUES (1, 'a'), (2.5, NULL)) ORDER BY column1;
--      CHECK:column1,column2
-- CHECK-NEXT:1.0,a
-- CHECK-NEXT:2.5,

-- A derived table's columns can be renamed, and grouped again.
SELECT n, COUNT(*) AS groups FROM (SELECT g, COUNT(*) FROM t GROUP BY g) AS d (g, n) GROUP BY n ORDER BY n;
-- CHECK-EMPTY:
-- CHECK-NEXT:n,groups
-- CHECK-NEXT:1,1
-- CHECK-NEXT:2,1
-- CHECK-NEXT:3,1

-- A filter does not pass below a LIMIT.
SELECT a FROM (SELECT a FROM t ORDER BY a LIMIT 2) WHERE a > 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:2

-- A column that is a bare NULL takes whatever type it meets.
SELECT coalesce(x, 'text') AS x FROM (SELECT NULL AS x);
-- CHECK-EMPTY:
-- CHECK-NEXT:x
-- CHECK-NEXT:text

-- A WITH query sees those before it, and hides a table.
WITH t AS (SELECT a FROM t WHERE a > 2), top AS (SELECT MAX(a) AS m FROM t)
SELECT a, m FROM t, top ORDER BY a;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,m
-- CHECK-NEXT:5,7
-- CHECK-NEXT:7,7

-- One that reads an outer column keeps reading it from deeper down.
SELECT a, (WITH above AS (SELECT u.a FROM t u WHERE u.a > t.a)
           SELECT COUNT(*) FROM above WHERE a < (SELECT MAX(a) FROM above)) AS between_count
FROM t WHERE g = 'x' ORDER BY a;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,between_count
-- CHECK-NEXT:1,3
-- CHECK-NEXT:2,1
-- CHECK-NEXT:2,1

-- A star can leave out and replace columns.
SELECT * EXCLUDE (g) REPLACE (a * 10 AS a) FROM t WHERE g = 'y' ORDER BY 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:50
-- CHECK-EMPTY:

-- Among one table's columns, the exact spelling decides.
SELECT A FROM (SELECT 1 AS "a", 2 AS "A");
-- CHECK-EMPTY:
-- CHECK-NEXT:A
-- CHECK-NEXT:2
