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

-- A cast to TIMESTAMP drops nanoseconds, and one to TIMESTAMP_NS or INTERVAL keeps them.
SELECT CAST(s AS TIMESTAMP) AS cut, TRY_CAST(s AS TIMESTAMP_NS) AS kept,
       CAST(id || '.0000005 seconds' AS INTERVAL) AS i FROM texts WHERE id = 5;
-- CHECK-EMPTY:
-- CHECK-NEXT:cut,kept,i
-- CHECK-NEXT:2021-07-04T09:15:00,2021-07-04T09:15:00.000000250,5.000000500 secs

-- A literal keeps them too.
SELECT TIMESTAMP '2021-07-04 09:15:00.000000250' AS t, INTERVAL '0.0000000004 days' AS i,
       hour('2021-07-04 09:15:00.000000250') AS h, to_timestamp_seconds(1625390100.999999999) AS whole;
-- CHECK-EMPTY:
-- CHECK-NEXT:t,i,h,whole
-- CHECK-NEXT:2021-07-04T09:15:00.000000250,0.000034560 secs,9,2021-07-04T09:15:00

-- INSERT does not drop them.
CREATE TABLE times (t TIMESTAMP);
INSERT INTO times VALUES ('2021-07-04 09:15:00.000000250');
-- CHECK-NEXT:{{.*}}time_of_day.sql:[[@LINE-1]]:27: bind error: cannot read '2021-07-04 09:15:00.000000250' as TIMESTAMP
-- CHECK-NEXT:INSERT INTO times VALUES ('2021-07-04 09:15:00.000000250');
-- CHECK-NEXT:                          ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
-- CHECK-NEXT:it has nanoseconds, which need the type TIMESTAMP_NS
