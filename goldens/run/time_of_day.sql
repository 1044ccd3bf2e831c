-- A time of day is never lost unless a cast asks for that.
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --plan bound %s | %check

CREATE TABLE t (d DATE, n BIGINT, i INTERVAL);
INSERT INTO t VALUES ('2021-07-04', 2, '1 day'), ('2021-12-31', -1, '-90 minutes');

-- An interval that is known to be whole days or months leaves a DATE.
SELECT d + INTERVAL '48 hours' AS a, n * INTERVAL '1 week' + d AS b,
       d - CASE WHEN n > 0 THEN INTERVAL '1 month' ELSE -INTERVAL '1 day' END AS c FROM t;
--      CHECK:a,b,c
-- CHECK-NEXT:2021-07-06,2021-07-18,2021-06-04
-- CHECK-NEXT:2022-01-02,2021-12-24,2022-01-01

-- Any other makes a TIMESTAMP, also if it only may have a time of day.
SELECT d + INTERVAL '1 day 6 hours' AS a, d - '1 second' AS b, i + d AS c,
       d + n * INTERVAL '12 hours' AS e FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,e
-- CHECK-NEXT:2021-07-05T06:00:00,2021-07-03T23:59:59,2021-07-05T00:00:00,2021-07-05T00:00:00
-- CHECK-NEXT:2022-01-01T06:00:00,2021-12-30T23:59:59,2021-12-30T22:30:00,2021-12-30T12:00:00

-- The hours count in a comparison.
SELECT d FROM t WHERE d + INTERVAL '6 hours' > TIMESTAMP '2021-12-31 05:00:00';
-- CHECK-EMPTY:
-- CHECK-NEXT:d
-- CHECK-NEXT:2021-12-31

CREATE TABLE texts (id BIGINT, s VARCHAR);
INSERT INTO texts VALUES (1, '2021-07-04 09:15:00 UTC'), (2, '2021-07-04T22:00:00-04:00'),
  (3, '2021-07-04 09:15:00.250000000 +0000 UTC'), (4, '2021-07-04 25:00'),
  (5, '2021-07-04T09:15:00.000000250Z');

-- A cast to DATE takes the day in UTC, however fine the time is.
SELECT TRY_CAST(s AS DATE) AS day, DATE '2021-07-04 09:15' AS literal FROM texts;
-- CHECK-EMPTY:
-- CHECK-NEXT:day,literal
-- CHECK-NEXT:2021-07-04,2021-07-04
-- CHECK-NEXT:2021-07-05,2021-07-04
-- CHECK-NEXT:2021-07-04,2021-07-04
-- CHECK-NEXT:,2021-07-04
-- CHECK-NEXT:2021-07-04,2021-07-04

-- UTC may follow a time, and zeros may follow its microseconds.
SELECT TRY_CAST(s AS TIMESTAMP) AS time FROM texts WHERE id < 5;
-- CHECK-EMPTY:
-- CHECK-NEXT:time
-- CHECK-NEXT:2021-07-04T09:15:00
-- CHECK-NEXT:2021-07-05T02:00:00
-- CHECK-NEXT:2021-07-04T09:15:00.250
-- CHECK-EMPTY:

-- Nanoseconds are an error by every route. TRY_CAST does not make a NULL of them.
SELECT CAST(s AS TIMESTAMP) FROM texts WHERE id = 5;
-- CHECK-NEXT:{{.*}}time_of_day.sql:[[@LINE-1]]:8: runtime error: cannot read '2021-07-04T09:15:00.000000250Z' as TIMESTAMP: nanosecond precision is not supported
-- CHECK-NEXT:SELECT CAST(s AS TIMESTAMP) FROM texts WHERE id = 5;
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~
-- CHECK-NEXT:to drop the finer digits, use regexp_replace(text, '(\.\d{6})\d+', '\1')
SELECT COUNT(TRY_CAST(s AS TIMESTAMP)) FROM texts;
-- CHECK-NEXT:{{.*}}time_of_day.sql:[[@LINE-1]]:14: runtime error: cannot read '2021-07-04T09:15:00.000000250Z' as TIMESTAMP: nanosecond precision is not supported
-- CHECK-NEXT:SELECT COUNT(TRY_CAST(s AS TIMESTAMP)) FROM texts;
-- CHECK-NEXT:             ^~~~~~~~~~~~~~~~~~~~~~~~
-- CHECK-NEXT:to drop the finer digits, use regexp_replace(text, '(\.\d{6})\d+', '\1')
SELECT TRY_CAST(id || '.0000005 seconds' AS INTERVAL) FROM texts;
-- CHECK-NEXT:{{.*}}time_of_day.sql:[[@LINE-1]]:8: runtime error: cannot read '1.0000005 seconds' as INTERVAL: nanosecond precision is not supported
-- CHECK-NEXT:SELECT TRY_CAST(id || '.0000005 seconds' AS INTERVAL) FROM texts;
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
-- CHECK-NEXT:to drop the finer digits, use regexp_replace(text, '(\.\d{6})\d+', '\1')
SELECT INTERVAL '0.0000000004 days';
-- CHECK-NEXT:{{.*}}time_of_day.sql:[[@LINE-1]]:8: unsupported error: nanosecond precision is not supported
-- CHECK-NEXT:SELECT INTERVAL '0.0000000004 days';
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~
SELECT to_timestamp(s, '%FT%T%.f%z', '%s') FROM texts WHERE id = 5;
-- CHECK-NEXT:{{.*}}time_of_day.sql:[[@LINE-1]]:8: runtime error: cannot read '2021-07-04T09:15:00.000000250Z' as TIMESTAMP: nanosecond precision is not supported
-- CHECK-NEXT:SELECT to_timestamp(s, '%FT%T%.f%z', '%s') FROM texts WHERE id = 5;
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
-- CHECK-NEXT:to drop the finer digits, use regexp_replace(text, '(\.\d{6})\d+', '\1')
SELECT to_timestamp(1625390100.000000250);
-- CHECK-NEXT:{{.*}}time_of_day.sql:[[@LINE-1]]:8: runtime error: nanosecond precision is not supported
-- CHECK-NEXT:SELECT to_timestamp(1625390100.000000250);
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
-- CHECK-NEXT:round the seconds to six places first
SELECT hour('2021-07-04 09:15:00.000000250');
-- CHECK-NEXT:{{.*}}time_of_day.sql:[[@LINE-1]]:13: unsupported error: nanosecond precision is not supported
-- CHECK-NEXT:SELECT hour('2021-07-04 09:15:00.000000250');
-- CHECK-NEXT:            ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~

-- The error's hint works, and so does asking for whole seconds.
SELECT CAST(regexp_replace(s, '(\.\d{6})\d+', '\1') AS TIMESTAMP) AS cut,
       to_timestamp_seconds(1625390100.999999999) AS whole FROM texts WHERE id = 5;
-- CHECK-EMPTY:
-- CHECK-NEXT:cut,whole
-- CHECK-NEXT:2021-07-04T09:15:00,2021-07-04T09:15:00
