-- RUN: %exit 1 qe-bind --keep-going %s 2>&1 | %check

CREATE TABLE t (n BIGINT, s VARCHAR, d DATE);

-- Text is never taken for a number, not even a literal.
SELECT n FROM t WHERE n = '1';
--      CHECK:{{.*}}type_errors.sql:[[@LINE-1]]:23: bind error: cannot compare BIGINT and VARCHAR
-- CHECK-NEXT:SELECT n FROM t WHERE n = '1';
-- CHECK-NEXT:                      ^~~~~~~
SELECT s + 1 FROM t;
-- CHECK-NEXT:{{.*}}type_errors.sql:[[@LINE-1]]:8: bind error: cannot apply + to VARCHAR and BIGINT
-- CHECK-NEXT:SELECT s + 1 FROM t;
-- CHECK-NEXT:       ^~~~~
SELECT SUM(s) FROM t;
-- CHECK-NEXT:{{.*}}type_errors.sql:[[@LINE-1]]:8: bind error: SUM needs a number, not VARCHAR
-- CHECK-NEXT:SELECT SUM(s) FROM t;
-- CHECK-NEXT:       ^~~~~~
SELECT COALESCE(n, s) FROM t;
-- CHECK-NEXT:{{.*}}type_errors.sql:[[@LINE-1]]:8: bind error: COALESCE cannot mix BIGINT and VARCHAR
-- CHECK-NEXT:SELECT COALESCE(n, s) FROM t;
-- CHECK-NEXT:       ^~~~~~~~~~~~~~

-- Nor is a number taken for a condition.
SELECT n FROM t WHERE n;
-- CHECK-NEXT:{{.*}}type_errors.sql:[[@LINE-1]]:23: bind error: WHERE needs a BOOLEAN, not BIGINT
-- CHECK-NEXT:SELECT n FROM t WHERE n;
-- CHECK-NEXT:                      ^

-- Only a literal string converts to a date, and it must be one.
SELECT n FROM t WHERE d = s;
-- CHECK-NEXT:{{.*}}type_errors.sql:[[@LINE-1]]:23: bind error: cannot compare DATE and VARCHAR
-- CHECK-NEXT:SELECT n FROM t WHERE d = s;
-- CHECK-NEXT:                      ^~~~~
SELECT n FROM t WHERE d = '2024-13-01';
-- CHECK-NEXT:{{.*}}type_errors.sql:[[@LINE-1]]:27: bind error: cannot read '2024-13-01' as DATE
-- CHECK-NEXT:SELECT n FROM t WHERE d = '2024-13-01';
-- CHECK-NEXT:                          ^~~~~~~~~~~~

-- Nanoseconds outside the years that can hold them are refused, not dropped.
SELECT TIMESTAMP '2300-01-01 00:00:00.0000001';
-- CHECK-NEXT:{{.*}}type_errors.sql:[[@LINE-1]]:8: bind error: cannot read '2300-01-01 00:00:00.0000001' as TIMESTAMP
-- CHECK-NEXT:SELECT TIMESTAMP '2300-01-01 00:00:00.0000001';
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~

-- Some casts do not exist.
SELECT CAST(d AS BIGINT) FROM t;
-- CHECK-NEXT:{{.*}}type_errors.sql:[[@LINE-1]]:8: bind error: cannot cast DATE to BIGINT
-- CHECK-NEXT:SELECT CAST(d AS BIGINT) FROM t;
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~

-- An exact number has at most 38 digits.
SELECT 100000000000000000000000000000000000000;
-- CHECK-NEXT:{{.*}}type_errors.sql:[[@LINE-1]]:8: bind error: an exact number may have at most 38 digits
-- CHECK-NEXT:SELECT 100000000000000000000000000000000000000;
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
-- CHECK-NEXT:write it with an exponent, as in 1e40, for a DOUBLE
SELECT 0.00000000000000000001 * 0.00000000000000000001;
-- CHECK-NEXT:{{.*}}type_errors.sql:[[@LINE-1]]:8: bind error: the result would have more than 38 decimal places
-- CHECK-NEXT:SELECT 0.00000000000000000001 * 0.00000000000000000001;
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
