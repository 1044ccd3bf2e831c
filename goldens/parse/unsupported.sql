-- Valid SQL that qe lacks is refused by name, not as a syntax error.
-- RUN: %exit 1 qe-bind --keep-going %s 2>&1 | %check

-- Times.
SELECT CAST('12:00' AS TIME WITH TIME ZONE);
--      CHECK:{{.*}}unsupported.sql:[[@LINE-1]]:29: unsupported error: TIME WITH TIME ZONE is not supported
-- CHECK-NEXT:SELECT CAST('12:00' AS TIME WITH TIME ZONE);
-- CHECK-NEXT:                            ^~~~~~~~~~~~~~
SELECT CAST('2024-01-01' AS TIMESTAMP(3));
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:29: unsupported error: a precision other than microseconds or nanoseconds is not supported
-- CHECK-NEXT:SELECT CAST('2024-01-01' AS TIMESTAMP(3));
-- CHECK-NEXT:                            ^~~~~~~~~~~~

-- A lambda's parameter in a subquery.
SELECT list_transform([1], x -> (SELECT x));
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:41: bind error: unknown column 'x'
-- CHECK-NEXT:SELECT list_transform([1], x -> (SELECT x));
-- CHECK-NEXT:                                        ^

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
