-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --plan bound %s | %check

CREATE TABLE t (a BIGINT, s VARCHAR);
INSERT INTO t VALUES (1, 'x'), (2, 'x'), (3, NULL);

-- One row gives its value, NULL included, and no row gives NULL.
SELECT (SELECT s FROM t WHERE a = 1) AS one, (SELECT s FROM t WHERE a = 3) IS NULL AS stored,
       (SELECT s FROM t WHERE a = 4) IS NULL AS missing;
--      CHECK:one,stored,missing
-- CHECK-NEXT:x,true,true

-- A comparison with that NULL is unknown.
SELECT a FROM t WHERE a <> (SELECT a FROM t WHERE a = 4);
-- CHECK-EMPTY:
-- CHECK-NEXT:a

-- A subquery may sort and limit, and hold another.
SELECT a FROM t WHERE (SELECT a FROM t WHERE a < (SELECT MAX(a) FROM t) ORDER BY a DESC LIMIT 1) = a;
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:2

-- It may stand in GROUP BY, ORDER BY and an aggregate.
SELECT SUM(a * (SELECT 10)) AS total FROM t GROUP BY a > (SELECT 1) ORDER BY MIN(a) * (SELECT -1);
-- CHECK-EMPTY:
-- CHECK-NEXT:total
-- CHECK-NEXT:50
-- CHECK-NEXT:10

-- A second row is an error, even an equal one. The position counts bytes from the statement's start.
SELECT 'é' = (SELECT s FROM t WHERE a < 3) AS same;
-- CHECK-NEXT:{{.*}}scalar_subquery.sql:[[@LINE-1]]:14: runtime error: scalar subquery at position 14 returned more than one row
-- CHECK-NEXT:SELECT 'é' = (SELECT s FROM t WHERE a < 3) AS same;
-- CHECK-NEXT:             ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~

-- A subquery of nothing but NULL takes any type. One with a FROM still counts its rows.
SELECT 'a' = (SELECT NULL) AS same, COALESCE((SELECT (SELECT NULL)), 'a') AS first;
-- CHECK-EMPTY:
-- CHECK-NEXT:same,first
-- CHECK-NEXT:,a
SELECT (SELECT NULL FROM t) AS many;
-- CHECK-NEXT:{{.*}}scalar_subquery.sql:[[@LINE-1]]:8: runtime error: scalar subquery at position 7 returned more than one row
-- CHECK-NEXT:SELECT (SELECT NULL FROM t) AS many;
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~
