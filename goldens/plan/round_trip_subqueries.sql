-- Plans with subqueries, their joins and windows read back as themselves, with the same answers.
-- RUN: qe-bind %s > %t.bound
-- RUN: qe-bind --from plan %t.bound | diff %t.bound -
-- RUN: qe-plan %s > %t.best
-- RUN: qe-bind --from plan %t.best | diff %t.best -
-- RUN: qe-plan --from plan %t.bound | diff %t.best -
-- RUN: qe-run --format csv %s | %check
-- RUN: qe-run --format csv %s > %t.rows
-- RUN: qe-run --format csv --from plan --verify %t.bound | diff %t.rows -
-- RUN: qe-run --format csv --from plan %t.best | diff %t.rows -

CREATE TABLE t (k BIGINT, x BIGINT);
INSERT INTO t VALUES (1, 2), (2, 3), (NULL, 1);

-- Three levels read one table under one name, or reach past a level.
SELECT k FROM t WHERE x IN (SELECT k FROM t WHERE x > (SELECT MIN(x) FROM t));
--      CHECK:k
-- CHECK-NEXT:1
-- CHECK-EMPTY:
SELECT k FROM t a WHERE EXISTS (SELECT 1 FROM t WHERE EXISTS (SELECT 1 WHERE t.k = a.x));
-- CHECK-EMPTY:
-- CHECK-NEXT:k
-- CHECK-NEXT:1
-- CHECK-EMPTY:

-- Each of the three joins, over inputs with the same labels.
SELECT t.k FROM t WHERE t.k IN (SELECT t.k FROM t WHERE x = 2);
-- CHECK-EMPTY:
-- CHECK-NEXT:t.k
-- CHECK-NEXT:1
SELECT k FROM t a WHERE NOT EXISTS (SELECT k FROM t WHERE t.k = a.x);
-- CHECK-EMPTY:
-- CHECK-NEXT:k
-- CHECK-NEXT:2
SELECT k FROM t a WHERE k NOT IN (SELECT k FROM t WHERE t.x = a.x AND x > 1);
-- CHECK-EMPTY:
-- CHECK-NEXT:k
-- CHECK-EMPTY:

-- Subqueries owned by a join, a grouping, a window and a projection.
SELECT MAX(a.x + (SELECT 1)) + (SELECT b.k) AS m, RANK() OVER (ORDER BY (SELECT -b.k)) AS r
FROM t a JOIN t b ON a.k = (SELECT b.x) GROUP BY b.k;
-- CHECK-EMPTY:
-- CHECK-NEXT:m,r
-- CHECK-NEXT:,2
-- CHECK-NEXT:5,1

-- Each frame, and a pin.
SELECT ROW_NUMBER() OVER (PARTITION BY k IS NULL ORDER BY x DESC NULLS LAST) AS n,
       COUNT(*) OVER () AS whole, SUM(x) OVER (ORDER BY k) AS by_range,
       MIN(k) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS by_rows
FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:n,whole,by_range,by_rows
-- CHECK-NEXT:2,3,2,1
-- CHECK-NEXT:1,3,5,1
-- CHECK-NEXT:1,3,6,1
