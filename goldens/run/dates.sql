-- RUN: %exit 1 %engines qe-run --keep-going %s | %check
-- RUN: %exit 1 %engines qe-run --keep-going --plan bound %s | %check

CREATE TABLE t (d DATE, ts TIMESTAMP);
INSERT INTO t VALUES ('2024-01-31', '2024-02-28 23:30:00'), ('1969-12-31', '1969-12-31T23:59:59.5');

-- Days add to a date, and two dates differ by days.
SELECT d + 30, d - 31, d - DATE '1970-01-01' AS days FROM t;
--      CHECK:d + 30     | d - 31     |  days
-- CHECK-NEXT:-----------+------------+------
-- CHECK-NEXT:2024-03-01 | 2023-12-31 | 19753
-- CHECK-NEXT:1970-01-30 | 1969-11-30 |    -1
-- CHECK-NEXT:(2 rows)

-- Adding months stops at the month's last day.
SELECT d + INTERVAL '1' MONTH AS a, d - INTERVAL '1 year 2 months' AS b FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:a          | b
-- CHECK-NEXT:-----------+-----------
-- CHECK-NEXT:2024-02-29 | 2022-11-30
-- CHECK-NEXT:1970-01-31 | 1968-10-31
-- CHECK-NEXT:(2 rows)

-- Intervals shift timestamps, and two timestamps differ by an interval.
SELECT ts + INTERVAL '90 minutes' AS later, ts - TIMESTAMP '1970-01-01 00:00:00' AS since FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:later                   | since
-- CHECK-NEXT:------------------------+----------------------------
-- CHECK-NEXT:2024-02-29T01:00:00     | 19781 days 23 hours 30 mins
-- CHECK-NEXT:1970-01-01T01:29:59.500 | -0.500000 secs
-- CHECK-NEXT:(2 rows)

-- A string literal stands for a date or timestamp, and a date for its midnight.
SELECT d = '2024-01-31' AS a, d < '2024-01-31 00:00:01' AS b, d < ts AS c FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:a     | b    | c
-- CHECK-NEXT:------+------+-----
-- CHECK-NEXT:true  | true | true
-- CHECK-NEXT:false | true | true
-- CHECK-NEXT:(2 rows)

-- An offset is converted to UTC.
SELECT TIMESTAMP '2024-01-01T01:00:00.000001+02:00' AS utc;
-- CHECK-EMPTY:
-- CHECK-NEXT:utc
-- CHECK-NEXT:--------------------------
-- CHECK-NEXT:2023-12-31T23:00:00.000001
-- CHECK-NEXT:(1 row)

-- Months, days and time stay apart in an interval.
SELECT INTERVAL '1.5 months' AS a, INTERVAL '1 week' - INTERVAL '36' HOUR AS b;
-- CHECK-EMPTY:
-- CHECK-NEXT:a              | b
-- CHECK-NEXT:---------------+----------------
-- CHECK-NEXT:1 mons 15 days | 5 days 12 hours
-- CHECK-NEXT:(1 row)

-- The calendar runs from the year 1 to the year 9999.
SELECT DATE '9999-12-31' + 1;
-- CHECK-NEXT:{{.*}}dates.sql:[[@LINE-1]]:8: runtime error: DATE overflow
-- CHECK-NEXT:SELECT DATE '9999-12-31' + 1;
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~
SELECT TIMESTAMP '0001-01-01 00:00:00' - INTERVAL '1 microsecond';
-- CHECK-NEXT:{{.*}}dates.sql:[[@LINE-1]]:8: runtime error: TIMESTAMP overflow
-- CHECK-NEXT:SELECT TIMESTAMP '0001-01-01 00:00:00' - INTERVAL '1 microsecond';
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~

-- Intervals compare by length, however they were written or computed.
SELECT TIMESTAMP '2024-01-02 01:00:00' - TIMESTAMP '2024-01-01 00:00:00' < INTERVAL '48 hours' AS shorter, INTERVAL '2 days' = INTERVAL '48 hours' AS same, INTERVAL '368 days' > INTERVAL '1 month' AS longer;
-- CHECK-EMPTY:
-- CHECK-NEXT:shorter | same | longer
-- CHECK-NEXT:--------+------+-------
-- CHECK-NEXT:true    | true | true
-- CHECK-NEXT:(1 row)
