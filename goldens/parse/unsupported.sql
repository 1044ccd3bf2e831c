-- Valid SQL that qe lacks is refused by name, not as a syntax error.
-- RUN: %exit 1 qe-bind --keep-going %s 2>&1 | %check

-- Lists, lambdas and row values.
SELECT [1, 2];
--      CHECK:{{.*}}unsupported.sql:[[@LINE-1]]:8: unsupported error: a list is not supported
-- CHECK-NEXT:SELECT [1, 2];
-- CHECK-NEXT:       ^
SELECT * FROM UNNEST(x);
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:15: unsupported error: UNNEST is not supported
-- CHECK-NEXT:SELECT * FROM UNNEST(x);
-- CHECK-NEXT:              ^~~~~~~~~
SELECT f(x -> x + 1);
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:12: unsupported error: a lambda is not supported
-- CHECK-NEXT:SELECT f(x -> x + 1);
-- CHECK-NEXT:           ^~
SELECT 1 WHERE (1, 2) IN (SELECT 1, 2);
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:18: unsupported error: a row value is not supported
-- CHECK-NEXT:SELECT 1 WHERE (1, 2) IN (SELECT 1, 2);
-- CHECK-NEXT:                 ^

-- Time zones, nanoseconds and times of day. A unit that qe lacks is not taken for an alias.
SELECT now() AT TIME ZONE 'UTC';
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:14: unsupported error: a time zone is not supported
-- CHECK-NEXT:SELECT now() AT TIME ZONE 'UTC';
-- CHECK-NEXT:             ^~~~~~~~~~~~
SELECT CAST('2024-01-01' AS TIMESTAMP WITH TIME ZONE);
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:39: unsupported error: a time zone is not supported
-- CHECK-NEXT:SELECT CAST('2024-01-01' AS TIMESTAMP WITH TIME ZONE);
-- CHECK-NEXT:                                      ^~~~~~~~~~~~~~
SELECT INTERVAL '5' NANOSECOND;
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:21: unsupported error: nanosecond precision is not supported
-- CHECK-NEXT:SELECT INTERVAL '5' NANOSECOND;
-- CHECK-NEXT:                    ^~~~~~~~~~
SELECT TIME '12:00:00';
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:8: unsupported error: type TIME is not supported
-- CHECK-NEXT:SELECT TIME '12:00:00';
-- CHECK-NEXT:       ^~~~

-- An unsigned value has 63 bits.
SELECT CAST(18446744073709551615 AS BIGINT UNSIGNED);
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:13: unsupported error: an unsigned value of 64 bits is not supported
-- CHECK-NEXT:SELECT CAST(18446744073709551615 AS BIGINT UNSIGNED);
-- CHECK-NEXT:            ^~~~~~~~~~~~~~~~~~~~

-- DISTINCT in a window.
SELECT COUNT(DISTINCT 1) OVER ();
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:8: unsupported error: DISTINCT in a window function is not supported
-- CHECK-NEXT:SELECT COUNT(DISTINCT 1) OVER ();
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~

-- Types, statements and pipe operators.
SELECT CAST(a AS BIGNIT);
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:18: unsupported error: type BIGNIT is not supported
-- CHECK-NEXT:SELECT CAST(a AS BIGNIT);
-- CHECK-NEXT:                 ^~~~~~
-- CHECK-NEXT:did you mean 'BIGINT'?
ALTER VIEW v RENAME TO w;
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:1: unsupported error: ALTER of anything but a table is not supported
-- CHECK-NEXT:ALTER VIEW v RENAME TO w;
-- CHECK-NEXT:^~~~~
SELECT 1 |> PIVOT (a);
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:13: unsupported error: the pipe operator PIVOT is not supported
-- CHECK-NEXT:SELECT 1 |> PIVOT (a);
-- CHECK-NEXT:            ^~~~~

-- Syntax that would otherwise fail a word or two later.
SELECT a COLLATE "C" FROM t;
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:10: unsupported error: COLLATE is not supported
-- CHECK-NEXT:SELECT a COLLATE "C" FROM t;
-- CHECK-NEXT:         ^~~~~~~
SELECT a FROM t GROUP BY a WITH ROLLUP;
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:28: unsupported error: WITH ROLLUP is not supported
-- CHECK-NEXT:SELECT a FROM t GROUP BY a WITH ROLLUP;
-- CHECK-NEXT:                           ^~~~~~~~~~~
INSERT INTO t VALUES (1) ON CONFLICT DO NOTHING;
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:26: unsupported error: ON CONFLICT is not supported
-- CHECK-NEXT:INSERT INTO t VALUES (1) ON CONFLICT DO NOTHING;
-- CHECK-NEXT:                         ^~~~~~~~~~~
CREATE TABLE t (a INT REFERENCES u ON DELETE CASCADE);
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:36: unsupported error: ON DELETE CASCADE is not supported
-- CHECK-NEXT:CREATE TABLE t (a INT REFERENCES u ON DELETE CASCADE);
-- CHECK-NEXT:                                   ^~~~~~~~~~~~~~~~~

-- An argument that only a missing feature would use.
SELECT from_unixtime(0, 'UTC');
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:25: unsupported error: a time zone is not supported
-- CHECK-NEXT:SELECT from_unixtime(0, 'UTC');
-- CHECK-NEXT:                        ^~~~~
