-- Arithmetic on dates, timestamps and intervals.
-- docs/reference/test-tools.md says how the values were confirmed.
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | messages-only | %check
-- RUN: %exit 1 qe-run --keep-going --verify %s > %t 2>&1

-- Confirmed on DataFusion.
SELECT *, d + n, n + d, d - n
FROM (VALUES (DATE '2024-02-28', 1), (DATE '2023-02-28', 1), (DATE '2024-01-01', 366),
  (DATE '1970-01-01', -1), (DATE '2024-03-01', 0), (NULL, 1), (DATE '2024-02-28', NULL)) v (d, n);
--      CHECK:d,n,d + n,n + d,d - n
-- CHECK-NEXT:2024-02-28,1,2024-02-29,2024-02-29,2024-02-27
-- CHECK-NEXT:2023-02-28,1,2023-03-01,2023-03-01,2023-02-27
-- CHECK-NEXT:2024-01-01,366,2025-01-01,2025-01-01,2022-12-31
-- CHECK-NEXT:1970-01-01,-1,1969-12-31,1969-12-31,1970-01-02
-- CHECK-NEXT:2024-03-01,0,2024-03-01,2024-03-01,2024-03-01
-- CHECK-NEXT:,1,,,
-- CHECK-NEXT:2024-02-28,,,,

-- Confirmed on DataFusion.
SELECT *, d + n FROM (VALUES (DATE '9999-12-30', 1), (DATE '0001-01-02', -1)) v (d, n);
-- CHECK-EMPTY:
-- CHECK-NEXT:d,n,d + n
-- CHECK-NEXT:9999-12-30,1,9999-12-31
-- CHECK-NEXT:0001-01-02,-1,0001-01-01

-- No peer confirms this error. qe differs on purpose: dates have the years 1 to 9999.
SELECT d + n FROM (VALUES (DATE '9999-12-31', 1)) v (d, n);
-- CHECK-NEXT:runtime error: DATE overflow
SELECT d + n FROM (VALUES (DATE '0001-01-01', -1)) v (d, n);
-- CHECK-NEXT:runtime error: DATE overflow

-- Confirmed on DataFusion.
SELECT *, a - b
FROM (VALUES (DATE '2024-03-01', DATE '2024-02-28'), (DATE '1969-12-31', DATE '1970-01-01'),
  (DATE '9999-12-31', DATE '0001-01-01'), (DATE '2024-01-01', DATE '2024-01-01'),
  (NULL, DATE '2024-02-28'), (DATE '2024-03-01', NULL)) v (a, b);
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,a - b
-- CHECK-NEXT:2024-03-01,2024-02-28,2
-- CHECK-NEXT:1969-12-31,1970-01-01,-1
-- CHECK-NEXT:9999-12-31,0001-01-01,3652058
-- CHECK-NEXT:2024-01-01,2024-01-01,0
-- CHECK-NEXT:,2024-02-28,
-- CHECK-NEXT:2024-03-01,,

-- Confirmed on DataFusion.
SELECT *, d + INTERVAL '1 month', INTERVAL '1 year' + d, d - INTERVAL '1 month',
  d - INTERVAL '1 month 1 day', d + INTERVAL '2 days'
FROM (VALUES (DATE '2024-01-31'), (DATE '2024-02-29'), (DATE '2023-03-31'),
  (DATE '2024-12-31'), (DATE '1969-12-01'), (DATE '2024-01-29')) v (d);
-- CHECK-EMPTY:
-- CHECK-NEXT:d,d + INTERVAL '1 month',INTERVAL '1 year' + d,d - INTERVAL '1 month',d - INTERVAL '1 month 1 day',d + INTERVAL '2 days'
-- CHECK-NEXT:2024-01-31,2024-02-29,2025-01-31,2023-12-31,2023-12-30,2024-02-02
-- CHECK-NEXT:2024-02-29,2024-03-29,2025-02-28,2024-01-29,2024-01-28,2024-03-02
-- CHECK-NEXT:2023-03-31,2023-04-30,2024-03-31,2023-02-28,2023-02-27,2023-04-02
-- CHECK-NEXT:2024-12-31,2025-01-31,2025-12-31,2024-11-30,2024-11-29,2025-01-02
-- CHECK-NEXT:1969-12-01,1970-01-01,1970-12-01,1969-11-01,1969-10-31,1969-12-03
-- CHECK-NEXT:2024-01-29,2024-02-29,2025-01-29,2023-12-29,2023-12-28,2024-01-31

-- Confirmed on DataFusion.
SELECT *, d + INTERVAL '1 month', INTERVAL '1 year' + d, d - INTERVAL '1 month',
  d - INTERVAL '1 month 1 day', d + INTERVAL '2 days', d + INTERVAL '36 hours'
FROM (VALUES (NULL::DATE)) v (d);
-- CHECK-EMPTY:
-- CHECK-NEXT:d,d + INTERVAL '1 month',INTERVAL '1 year' + d,d - INTERVAL '1 month',d - INTERVAL '1 month 1 day',d + INTERVAL '2 days',d + INTERVAL '36 hours'
-- CHECK-NEXT:,,,,,,

-- Confirmed on PostgreSQL. qe differs from DataFusion on purpose.
SELECT *, d + INTERVAL '36 hours'
FROM (VALUES (DATE '2024-01-31'), (DATE '2024-02-29'), (DATE '2023-03-31'),
  (DATE '2024-12-31'), (DATE '1969-12-01'), (DATE '2024-01-29')) v (d);
-- CHECK-EMPTY:
-- CHECK-NEXT:d,d + INTERVAL '36 hours'
-- CHECK-NEXT:2024-01-31,2024-02-01T12:00:00
-- CHECK-NEXT:2024-02-29,2024-03-01T12:00:00
-- CHECK-NEXT:2023-03-31,2023-04-01T12:00:00
-- CHECK-NEXT:2024-12-31,2025-01-01T12:00:00
-- CHECK-NEXT:1969-12-01,1969-12-02T12:00:00
-- CHECK-NEXT:2024-01-29,2024-01-30T12:00:00

-- Confirmed on DataFusion.
SELECT *, t + i, i + t, t - i
FROM (VALUES (TIMESTAMP '2024-01-31 12:00:00', INTERVAL '1 month'),
  (TIMESTAMP '2024-03-31 12:00:00', INTERVAL '1 month 1 day 1 hour'),
  (TIMESTAMP '2024-02-29 00:00:00', INTERVAL '1 year'),
  (TIMESTAMP '1970-01-01 00:00:00', INTERVAL '1 microsecond'),
  (TIMESTAMP '1969-01-30 23:00:00', INTERVAL '1 month 2 hours'),
  (TIMESTAMP '2024-05-15 06:00:00', INTERVAL '-14 months'),
  (TIMESTAMP '2024-05-15 06:00:00', INTERVAL '1 month -1 day'),
  (TIMESTAMP '2024-05-15 06:00:00', INTERVAL '0 days'), (NULL, INTERVAL '1 month'),
  (TIMESTAMP '2024-01-31 12:00:00', NULL)) v (t, i);
-- CHECK-EMPTY:
-- CHECK-NEXT:t,i,t + i,i + t,t - i
-- CHECK-NEXT:2024-01-31T12:00:00,1 mons,2024-02-29T12:00:00,2024-02-29T12:00:00,2023-12-31T12:00:00
-- CHECK-NEXT:2024-03-31T12:00:00,1 mons 1 days 1 hours,2024-05-01T13:00:00,2024-05-01T13:00:00,2024-02-28T11:00:00
-- CHECK-NEXT:2024-02-29T00:00:00,12 mons,2025-02-28T00:00:00,2025-02-28T00:00:00,2023-02-28T00:00:00
-- CHECK-NEXT:1970-01-01T00:00:00,0.000001 secs,1970-01-01T00:00:00.000001,1970-01-01T00:00:00.000001,1969-12-31T23:59:59.999999
-- CHECK-NEXT:1969-01-30T23:00:00,1 mons 2 hours,1969-03-01T01:00:00,1969-03-01T01:00:00,1968-12-30T21:00:00
-- CHECK-NEXT:2024-05-15T06:00:00,-14 mons,2023-03-15T06:00:00,2023-03-15T06:00:00,2025-07-15T06:00:00
-- CHECK-NEXT:2024-05-15T06:00:00,1 mons -1 days,2024-06-14T06:00:00,2024-06-14T06:00:00,2024-04-16T06:00:00
-- CHECK-NEXT:2024-05-15T06:00:00,0 secs,2024-05-15T06:00:00,2024-05-15T06:00:00,2024-05-15T06:00:00
-- CHECK-NEXT:,1 mons,,,
-- CHECK-NEXT:2024-01-31T12:00:00,,,,

-- Confirmed on PostgreSQL.
SELECT *, t + i
FROM (VALUES (TIMESTAMP '9999-12-31 23:59:59.999998', INTERVAL '1 microsecond')) v (t, i);
-- CHECK-EMPTY:
-- CHECK-NEXT:t,i,t + i
-- CHECK-NEXT:9999-12-31T23:59:59.999998,0.000001 secs,9999-12-31T23:59:59.999999

-- An error on DataFusion too.
SELECT t + i
FROM (VALUES (TIMESTAMP '9999-12-31 23:59:59.999999', INTERVAL '1 microsecond')) v (t, i);
-- CHECK-NEXT:runtime error: TIMESTAMP overflow
SELECT t + i FROM (VALUES (TIMESTAMP '0001-01-31 00:00:00', INTERVAL '-1 month')) v (t, i);
-- CHECK-NEXT:runtime error: TIMESTAMP overflow

-- No peer confirms this error. qe differs on purpose: dates have the years 1 to 9999.
SELECT d + INTERVAL '1 month' FROM (VALUES (DATE '9999-12-01')) v (d);
-- CHECK-NEXT:runtime error: DATE overflow

-- Confirmed on DataFusion.
SELECT *, a - b
FROM (VALUES (TIMESTAMP '2024-03-01 01:02:03.5', TIMESTAMP '2024-02-28 00:00:00'),
  (TIMESTAMP '1969-12-30 22:00:00', TIMESTAMP '1970-01-01 00:00:00'),
  (TIMESTAMP '2024-01-01 00:00:00', TIMESTAMP '2024-01-01 00:00:00'),
  (TIMESTAMP '2024-01-02 00:00:00', TIMESTAMP '2024-01-01 00:00:00.000001'),
  (NULL, TIMESTAMP '2024-02-28 00:00:00'), (TIMESTAMP '2024-03-01 01:02:03.5', NULL)) v (a, b);
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,a - b
-- CHECK-NEXT:2024-03-01T01:02:03.500,2024-02-28T00:00:00,2 days 1 hours 2 mins 3.500000 secs
-- CHECK-NEXT:1969-12-30T22:00:00,1970-01-01T00:00:00,-1 days -2 hours
-- CHECK-NEXT:2024-01-01T00:00:00,2024-01-01T00:00:00,0 secs
-- CHECK-NEXT:2024-01-02T00:00:00,2024-01-01T00:00:00.000001,23 hours 59 mins 59.999999 secs
-- CHECK-NEXT:,2024-02-28T00:00:00,
-- CHECK-NEXT:2024-03-01T01:02:03.500,,

-- Confirmed on DataFusion.
SELECT *, a + b, a - b, -a, a < b, a = b
FROM (VALUES (INTERVAL '1 month 2 days 3 hours', INTERVAL '2 months 1 day 30 minutes'),
  (INTERVAL '23 hours', INTERVAL '2 hours'), (INTERVAL '-1 day', INTERVAL '1 day'),
  (INTERVAL '1 year', INTERVAL '1 microsecond'), (INTERVAL '1 day', INTERVAL '1 day'),
  (NULL, INTERVAL '2 months 1 day 30 minutes'), (INTERVAL '1 month 2 days 3 hours', NULL)) v (a, b);
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,a + b,a - b,-a,a < b,a = b
-- CHECK-NEXT:1 mons 2 days 3 hours,2 mons 1 days 30 mins,3 mons 3 days 3 hours 30 mins,-1 mons 1 days 2 hours 30 mins,-1 mons -2 days -3 hours,true,false
-- CHECK-NEXT:23 hours,2 hours,1 days 1 hours,21 hours,-23 hours,false,false
-- CHECK-NEXT:-1 days,1 days,0 secs,-2 days,1 days,true,false
-- CHECK-NEXT:12 mons,0.000001 secs,12 mons 0.000001 secs,12 mons -0.000001 secs,-12 mons,false,false
-- CHECK-NEXT:1 days,1 days,2 days,0 secs,-1 days,false,true
-- CHECK-NEXT:,2 mons 1 days 30 mins,,,,,
-- CHECK-NEXT:1 mons 2 days 3 hours,,,,-1 mons -2 days -3 hours,,

-- Confirmed on PostgreSQL.
SELECT *, i * n, n * i
FROM (VALUES (INTERVAL '1 month 2 days 3 hours', 3), (INTERVAL '5 hours', -5),
  (INTERVAL '1 day', 0), (INTERVAL '1 microsecond', 1000001), (NULL, 3),
  (INTERVAL '1 month 2 days 3 hours', NULL)) v (i, n);
-- CHECK-EMPTY:
-- CHECK-NEXT:i,n,i * n,n * i
-- CHECK-NEXT:1 mons 2 days 3 hours,3,3 mons 6 days 9 hours,3 mons 6 days 9 hours
-- CHECK-NEXT:5 hours,-5,-1 days -1 hours,-1 days -1 hours
-- CHECK-NEXT:1 days,0,0 secs,0 secs
-- CHECK-NEXT:0.000001 secs,1000001,1.000001 secs,1.000001 secs
-- CHECK-NEXT:,3,,
-- CHECK-NEXT:1 mons 2 days 3 hours,,,

-- Confirmed on PostgreSQL.
SELECT *, i * n
FROM (VALUES (INTERVAL '1 month', 8388607), (INTERVAL '1 day', 2147483647)) v (i, n);
-- CHECK-EMPTY:
-- CHECK-NEXT:i,n,i * n
-- CHECK-NEXT:1 mons,8388607,8388607 mons
-- CHECK-NEXT:1 days,2147483647,2147483647 days

-- An error on PostgreSQL too.
SELECT i * n FROM (VALUES (INTERVAL '1 month', 2147483648)) v (i, n);
-- CHECK-NEXT:runtime error: INTERVAL overflow
SELECT i * n FROM (VALUES (INTERVAL '1 day', 2147483648)) v (i, n);
-- CHECK-NEXT:runtime error: INTERVAL overflow
SELECT i * n FROM (VALUES (INTERVAL '2 days', 9223372036854775807)) v (i, n);
-- CHECK-NEXT:runtime error: INTERVAL overflow

-- No peer confirms this error. qe holds fewer months than they do.
SELECT a + b FROM (VALUES (INTERVAL '8388607 months', INTERVAL '1 month')) v (a, b);
-- CHECK-NEXT:runtime error: INTERVAL overflow
