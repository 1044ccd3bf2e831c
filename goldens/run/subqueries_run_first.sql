-- An uncorrelated subquery runs before any row is read, so it raises whether or not it is needed.
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check
-- RUN: %exit 1 qe-run --verify --keep-going --format csv %s 2>&1 | grep -v ^verified: | %check

CREATE TABLE t (a BIGINT);
CREATE TABLE nothing (b BIGINT);
INSERT INTO t VALUES (0), (1);

-- The outer table is empty.
SELECT b FROM nothing WHERE b = (SELECT a FROM t);
--      CHECK:{{.*}}subqueries_run_first.sql:[[@LINE-1]]:33: runtime error: scalar subquery at position 32 returned more than one row
-- CHECK-NEXT:SELECT b FROM nothing WHERE b = (SELECT a FROM t);
-- CHECK-NEXT:                                ^~~~~~~~~~~~~~~~~
SELECT b FROM nothing WHERE b IN (SELECT 1 / a FROM t);
-- CHECK-NEXT:{{.*}}subqueries_run_first.sql:[[@LINE-1]]:42: runtime error: division by zero
-- CHECK-NEXT:SELECT b FROM nothing WHERE b IN (SELECT 1 / a FROM t);
-- CHECK-NEXT:                                         ^~~~~
SELECT b FROM nothing WHERE b NOT IN (SELECT 1 / a FROM t);
-- CHECK-NEXT:{{.*}}subqueries_run_first.sql:[[@LINE-1]]:46: runtime error: division by zero
-- CHECK-NEXT:SELECT b FROM nothing WHERE b NOT IN (SELECT 1 / a FROM t);
-- CHECK-NEXT:                                             ^~~~~

-- The join has no pair.
SELECT a FROM t JOIN nothing ON b = (SELECT a FROM t);
-- CHECK-NEXT:{{.*}}subqueries_run_first.sql:[[@LINE-1]]:37: runtime error: scalar subquery at position 36 returned more than one row
-- CHECK-NEXT:SELECT a FROM t JOIN nothing ON b = (SELECT a FROM t);
-- CHECK-NEXT:                                    ^~~~~~~~~~~~~~~~~

-- The branch is not taken.
SELECT a FROM t WHERE a >= 0 OR a = (SELECT a FROM t);
-- CHECK-NEXT:{{.*}}subqueries_run_first.sql:[[@LINE-1]]:37: runtime error: scalar subquery at position 36 returned more than one row
-- CHECK-NEXT:SELECT a FROM t WHERE a >= 0 OR a = (SELECT a FROM t);
-- CHECK-NEXT:                                    ^~~~~~~~~~~~~~~~~
SELECT CASE WHEN a > 5 THEN (SELECT a FROM t) END AS c FROM t;
-- CHECK-NEXT:{{.*}}subqueries_run_first.sql:[[@LINE-1]]:29: runtime error: scalar subquery at position 28 returned more than one row
-- CHECK-NEXT:SELECT CASE WHEN a > 5 THEN (SELECT a FROM t) END AS c FROM t;
-- CHECK-NEXT:                            ^~~~~~~~~~~~~~~~~

-- LIMIT 0 asks for no row.
SELECT (SELECT a FROM t) AS c FROM t LIMIT 0;
-- CHECK-NEXT:{{.*}}subqueries_run_first.sql:[[@LINE-1]]:8: runtime error: scalar subquery at position 7 returned more than one row
-- CHECK-NEXT:SELECT (SELECT a FROM t) AS c FROM t LIMIT 0;
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~

-- EXISTS computes every row, though it needs only the first and none of its values.
SELECT a FROM t WHERE EXISTS (SELECT 1 / (a - 1) FROM t);
-- CHECK-NEXT:{{.*}}subqueries_run_first.sql:[[@LINE-1]]:38: runtime error: division by zero
-- CHECK-NEXT:SELECT a FROM t WHERE EXISTS (SELECT 1 / (a - 1) FROM t);
-- CHECK-NEXT:                                     ^~~~~~~~~~~

-- Of two that fail, the first is reported.
SELECT a FROM t WHERE a = (SELECT a FROM t) AND a = (SELECT 1 / 0);
-- CHECK-NEXT:{{.*}}subqueries_run_first.sql:[[@LINE-1]]:27: runtime error: scalar subquery at position 26 returned more than one row
-- CHECK-NEXT:SELECT a FROM t WHERE a = (SELECT a FROM t) AND a = (SELECT 1 / 0);
-- CHECK-NEXT:                          ^~~~~~~~~~~~~~~~~
