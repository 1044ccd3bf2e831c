-- RUN: %exit 1 %engines qe-run --keep-going %s | %check
-- RUN: %exit 1 %engines qe-run --keep-going --plan bound %s | %check

-- Dropping a DECIMAL's digits rounds half away from zero.
SELECT 2.5::BIGINT AS a, (-2.5)::BIGINT AS b, 1.005::DECIMAL(3,2) AS c, 7::DECIMAL(3,2) AS d;
--      CHECK:a |  b |    c |    d
-- CHECK-NEXT:--+----+------+-----
-- CHECK-NEXT:3 | -3 | 1.01 | 7.00
-- CHECK-NEXT:(1 row)

-- A DOUBLE truncates to an integer, and rounds to a DECIMAL by the digits that it prints with.
SELECT 2.9e0::BIGINT AS a, (-2.9e0)::BIGINT AS b, 2.675e0::DECIMAL(3,2) AS c;
-- CHECK-EMPTY:
-- CHECK-NEXT:a |  b |    c
-- CHECK-NEXT:--+----+-----
-- CHECK-NEXT:2 | -2 | 2.68
-- CHECK-NEXT:(1 row)

-- Booleans convert to numbers and back.
SELECT TRUE::BIGINT AS a, 0::BOOLEAN AS b, 0.5::BOOLEAN AS c, 'yes'::BOOLEAN AS d;
-- CHECK-EMPTY:
-- CHECK-NEXT:a | b     | c    | d
-- CHECK-NEXT:--+-------+------+-----
-- CHECK-NEXT:1 | false | true | true
-- CHECK-NEXT:(1 row)

-- Text converts to any type, with spaces around it ignored.
SELECT ' 42 '::INT AS a, '1.25'::DECIMAL(2,1) AS b, '1e3'::DOUBLE AS c, '2024-02-29'::DATE AS d;
-- CHECK-EMPTY:
-- CHECK-NEXT: a |   b |      c | d
-- CHECK-NEXT:---+-----+--------+-----------
-- CHECK-NEXT:42 | 1.3 | 1000.0 | 2024-02-29
-- CHECK-NEXT:(1 row)

-- Any type converts to the text that it prints as.
SELECT 1.50::VARCHAR || ' ' || FALSE::VARCHAR || ' ' || DATE '2024-02-29'::VARCHAR AS text;
-- CHECK-EMPTY:
-- CHECK-NEXT:text
-- CHECK-NEXT:---------------------
-- CHECK-NEXT:1.50 false 2024-02-29
-- CHECK-NEXT:(1 row)

-- A timestamp's date is the day that it falls in, before 1970 too.
SELECT TIMESTAMP '1969-12-31 23:00:00'::DATE AS a, DATE '2024-02-29'::TIMESTAMP AS b;
-- CHECK-EMPTY:
-- CHECK-NEXT:a          | b
-- CHECK-NEXT:-----------+--------------------
-- CHECK-NEXT:1969-12-31 | 2024-02-29T00:00:00
-- CHECK-NEXT:(1 row)

-- A value must fit its target.
SELECT CAST(128 AS TINYINT);
-- CHECK-NEXT:{{.*}}casts.sql:[[@LINE-1]]:8: runtime error: TINYINT overflow
-- CHECK-NEXT:SELECT CAST(128 AS TINYINT);
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~
SELECT CAST(9.995 AS DECIMAL(3,2));
-- CHECK-NEXT:{{.*}}casts.sql:[[@LINE-1]]:8: runtime error: DECIMAL(3,2) overflow
-- CHECK-NEXT:SELECT CAST(9.995 AS DECIMAL(3,2));
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~
SELECT CAST(1e19 AS BIGINT);
-- CHECK-NEXT:{{.*}}casts.sql:[[@LINE-1]]:8: runtime error: BIGINT overflow
-- CHECK-NEXT:SELECT CAST(1e19 AS BIGINT);
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~
SELECT CAST(0e0 / 0 AS BIGINT);
-- CHECK-NEXT:{{.*}}casts.sql:[[@LINE-1]]:8: runtime error: BIGINT overflow
-- CHECK-NEXT:SELECT CAST(0e0 / 0 AS BIGINT);
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~

-- Text must be well formed.
SELECT CAST('1.5' AS BIGINT);
-- CHECK-NEXT:{{.*}}casts.sql:[[@LINE-1]]:8: runtime error: cannot read '1.5' as BIGINT
-- CHECK-NEXT:SELECT CAST('1.5' AS BIGINT);
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~
SELECT CAST('2023-02-29' AS DATE);
-- CHECK-NEXT:{{.*}}casts.sql:[[@LINE-1]]:8: runtime error: cannot read '2023-02-29' as DATE
-- CHECK-NEXT:SELECT CAST('2023-02-29' AS DATE);
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~
