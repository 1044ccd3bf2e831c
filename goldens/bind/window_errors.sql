-- RUN: %exit 1 qe-bind --keep-going %s 2>&1 | %check

CREATE TABLE t (g BIGINT, a BIGINT, s VARCHAR);

-- No clause that runs before the windows can use one.
SELECT a FROM t WHERE RANK() OVER () = 1;
--      CHECK:{{.*}}window_errors.sql:[[@LINE-1]]:23: bind error: a window function is not allowed in WHERE
-- CHECK-NEXT:SELECT a FROM t WHERE RANK() OVER () = 1;
-- CHECK-NEXT:                      ^~~~~~~~~~~~~~
SELECT 1 FROM t JOIN t u ON RANK() OVER () = 1;
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:29: bind error: a window function is not allowed in ON
-- CHECK-NEXT:SELECT 1 FROM t JOIN t u ON RANK() OVER () = 1;
-- CHECK-NEXT:                            ^~~~~~~~~~~~~~
SELECT 1 FROM t GROUP BY RANK() OVER ();
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:26: bind error: a window function is not allowed in GROUP BY
-- CHECK-NEXT:SELECT 1 FROM t GROUP BY RANK() OVER ();
-- CHECK-NEXT:                         ^~~~~~~~~~~~~~
SELECT RANK() OVER () AS r FROM t GROUP BY r;
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:8: bind error: a window function is not allowed in GROUP BY
-- CHECK-NEXT:SELECT RANK() OVER () AS r FROM t GROUP BY r;
-- CHECK-NEXT:       ^~~~~~~~~~~~~~
SELECT g FROM t GROUP BY g HAVING RANK() OVER () = 1;
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:35: bind error: a window function is not allowed in HAVING
-- CHECK-NEXT:SELECT g FROM t GROUP BY g HAVING RANK() OVER () = 1;
-- CHECK-NEXT:                                  ^~~~~~~~~~~~~~

-- Nor can another window.
SELECT SUM(RANK() OVER ()) OVER () FROM t;
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:12: bind error: a window function is not allowed in a window function's arguments or keys
-- CHECK-NEXT:SELECT SUM(RANK() OVER ()) OVER () FROM t;
-- CHECK-NEXT:           ^~~~~~~~~~~~~~
SELECT RANK() OVER (ORDER BY RANK() OVER ()) FROM t;
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:30: bind error: a window function is not allowed in a window function's arguments or keys
-- CHECK-NEXT:SELECT RANK() OVER (ORDER BY RANK() OVER ()) FROM t;
-- CHECK-NEXT:                             ^~~~~~~~~~~~~~

-- Above a grouping, a window reads only keys and aggregates.
SELECT SUM(a) OVER () FROM t GROUP BY g;
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:12: bind error: column 't.a' must be in GROUP BY or inside an aggregate
-- CHECK-NEXT:SELECT SUM(a) OVER () FROM t GROUP BY g;
-- CHECK-NEXT:           ^
SELECT COUNT(*), RANK() OVER (PARTITION BY g) FROM t;
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:44: bind error: column 't.g' must be in GROUP BY or inside an aggregate
-- CHECK-NEXT:SELECT COUNT(*), RANK() OVER (PARTITION BY g) FROM t;
-- CHECK-NEXT:                                           ^

-- A ranking function needs OVER, and takes no argument.
SELECT ROW_NUMBER() FROM t;
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:8: bind error: ROW_NUMBER needs an OVER clause
-- CHECK-NEXT:SELECT ROW_NUMBER() FROM t;
-- CHECK-NEXT:       ^~~~~~~~~~~~
SELECT RANK(a) OVER () FROM t;
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:8: bind error: RANK takes no arguments
-- CHECK-NEXT:SELECT RANK(a) OVER () FROM t;
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~

-- An aggregate takes the same types as without OVER.
SELECT SUM(s) OVER () FROM t;
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:8: bind error: SUM needs a number, not VARCHAR
-- CHECK-NEXT:SELECT SUM(s) OVER () FROM t;
-- CHECK-NEXT:       ^~~~~~~~~~~~~~

-- Other window functions are refused by name.
SELECT LAGG(a) OVER (ORDER BY g) FROM t;
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:8: unsupported error: window function lagg is not supported
-- CHECK-NEXT:SELECT LAGG(a) OVER (ORDER BY g) FROM t;
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~
-- CHECK-NEXT:did you mean 'lag'?
