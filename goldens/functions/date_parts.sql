-- Taking times apart, rounding them down and putting them together.
-- docs/reference/test-tools.md says how the values were confirmed.
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | messages-only | %check
-- RUN: %exit 1 qe-run --keep-going --verify %s > %t 2>&1

-- Confirmed on DataFusion.
SELECT *, year(t), quarter(t), month(t), day(t), doy(t), week(t), isoyear(t), dow(t),
  isodow(t), epoch(t)
FROM (VALUES (DATE '2024-02-29'), (DATE '2023-02-28'), (DATE '2024-03-01'),
  (DATE '2024-03-31'), (DATE '2024-04-01'), (DATE '2024-06-30'), (DATE '2024-07-01'),
  (DATE '2024-09-30'), (DATE '2024-10-01'), (DATE '2024-12-29'), (DATE '2024-12-30'),
  (DATE '2024-12-31'), (DATE '2020-12-31'), (DATE '2021-01-03'), (DATE '2021-01-04'),
  (DATE '2023-01-01'), (DATE '2016-01-02'), (DATE '2026-01-01'), (DATE '2000-02-29'),
  (DATE '1900-03-01'), (DATE '1970-01-01'), (DATE '1969-12-31'), (DATE '1969-12-28'),
  (DATE '0001-01-01'), (DATE '9999-12-31'), (NULL)) v (t);
--      CHECK:t,year(t),quarter(t),month(t),day(t),doy(t),week(t),isoyear(t),dow(t),isodow(t),epoch(t)
-- CHECK-NEXT:2024-02-29,2024,1,2,29,60,9,2024,4,4,1709164800.0
-- CHECK-NEXT:2023-02-28,2023,1,2,28,59,9,2023,2,2,1677542400.0
-- CHECK-NEXT:2024-03-01,2024,1,3,1,61,9,2024,5,5,1709251200.0
-- CHECK-NEXT:2024-03-31,2024,1,3,31,91,13,2024,0,7,1711843200.0
-- CHECK-NEXT:2024-04-01,2024,2,4,1,92,14,2024,1,1,1711929600.0
-- CHECK-NEXT:2024-06-30,2024,2,6,30,182,26,2024,0,7,1719705600.0
-- CHECK-NEXT:2024-07-01,2024,3,7,1,183,27,2024,1,1,1719792000.0
-- CHECK-NEXT:2024-09-30,2024,3,9,30,274,40,2024,1,1,1727654400.0
-- CHECK-NEXT:2024-10-01,2024,4,10,1,275,40,2024,2,2,1727740800.0
-- CHECK-NEXT:2024-12-29,2024,4,12,29,364,52,2024,0,7,1735430400.0
-- CHECK-NEXT:2024-12-30,2024,4,12,30,365,1,2025,1,1,1735516800.0
-- CHECK-NEXT:2024-12-31,2024,4,12,31,366,1,2025,2,2,1735603200.0
-- CHECK-NEXT:2020-12-31,2020,4,12,31,366,53,2020,4,4,1609372800.0
-- CHECK-NEXT:2021-01-03,2021,1,1,3,3,53,2020,0,7,1609632000.0
-- CHECK-NEXT:2021-01-04,2021,1,1,4,4,1,2021,1,1,1609718400.0
-- CHECK-NEXT:2023-01-01,2023,1,1,1,1,52,2022,0,7,1672531200.0
-- CHECK-NEXT:2016-01-02,2016,1,1,2,2,53,2015,6,6,1451692800.0
-- CHECK-NEXT:2026-01-01,2026,1,1,1,1,1,2026,4,4,1767225600.0
-- CHECK-NEXT:2000-02-29,2000,1,2,29,60,9,2000,2,2,951782400.0
-- CHECK-NEXT:1900-03-01,1900,1,3,1,60,9,1900,4,4,-2203891200.0
-- CHECK-NEXT:1970-01-01,1970,1,1,1,1,1,1970,4,4,0.0
-- CHECK-NEXT:1969-12-31,1969,4,12,31,365,1,1970,3,3,-86400.0
-- CHECK-NEXT:1969-12-28,1969,4,12,28,362,52,1969,0,7,-345600.0
-- CHECK-NEXT:0001-01-01,1,1,1,1,1,1,1,1,1,-62135596800.0
-- CHECK-NEXT:9999-12-31,9999,4,12,31,365,52,9999,5,5,253402214400.0
-- CHECK-NEXT:,,,,,,,,,,

-- Confirmed on DataFusion; some values on PostgreSQL.
SELECT *, date_trunc('year', t), date_trunc('quarter', t), date_trunc('month', t),
  date_trunc('week', t)
FROM (VALUES (DATE '2024-02-29'), (DATE '2023-02-28'), (DATE '2024-03-01'),
  (DATE '2024-03-31'), (DATE '2024-04-01'), (DATE '2024-06-30'), (DATE '2024-07-01'),
  (DATE '2024-09-30'), (DATE '2024-10-01'), (DATE '2024-12-29'), (DATE '2024-12-30'),
  (DATE '2024-12-31'), (DATE '2020-12-31'), (DATE '2021-01-03'), (DATE '2021-01-04'),
  (DATE '2023-01-01'), (DATE '2016-01-02'), (DATE '2026-01-01'), (DATE '2000-02-29'),
  (DATE '1900-03-01'), (DATE '1970-01-01'), (DATE '1969-12-31'), (DATE '1969-12-28'),
  (DATE '0001-01-01'), (DATE '9999-12-31'), (NULL)) v (t);
-- CHECK-EMPTY:
-- CHECK-NEXT:t,"date_trunc('year', t)","date_trunc('quarter', t)","date_trunc('month', t)","date_trunc('week', t)"
-- CHECK-NEXT:2024-02-29,2024-01-01T00:00:00,2024-01-01T00:00:00,2024-02-01T00:00:00,2024-02-26T00:00:00
-- CHECK-NEXT:2023-02-28,2023-01-01T00:00:00,2023-01-01T00:00:00,2023-02-01T00:00:00,2023-02-27T00:00:00
-- CHECK-NEXT:2024-03-01,2024-01-01T00:00:00,2024-01-01T00:00:00,2024-03-01T00:00:00,2024-02-26T00:00:00
-- CHECK-NEXT:2024-03-31,2024-01-01T00:00:00,2024-01-01T00:00:00,2024-03-01T00:00:00,2024-03-25T00:00:00
-- CHECK-NEXT:2024-04-01,2024-01-01T00:00:00,2024-04-01T00:00:00,2024-04-01T00:00:00,2024-04-01T00:00:00
-- CHECK-NEXT:2024-06-30,2024-01-01T00:00:00,2024-04-01T00:00:00,2024-06-01T00:00:00,2024-06-24T00:00:00
-- CHECK-NEXT:2024-07-01,2024-01-01T00:00:00,2024-07-01T00:00:00,2024-07-01T00:00:00,2024-07-01T00:00:00
-- CHECK-NEXT:2024-09-30,2024-01-01T00:00:00,2024-07-01T00:00:00,2024-09-01T00:00:00,2024-09-30T00:00:00
-- CHECK-NEXT:2024-10-01,2024-01-01T00:00:00,2024-10-01T00:00:00,2024-10-01T00:00:00,2024-09-30T00:00:00
-- CHECK-NEXT:2024-12-29,2024-01-01T00:00:00,2024-10-01T00:00:00,2024-12-01T00:00:00,2024-12-23T00:00:00
-- CHECK-NEXT:2024-12-30,2024-01-01T00:00:00,2024-10-01T00:00:00,2024-12-01T00:00:00,2024-12-30T00:00:00
-- CHECK-NEXT:2024-12-31,2024-01-01T00:00:00,2024-10-01T00:00:00,2024-12-01T00:00:00,2024-12-30T00:00:00
-- CHECK-NEXT:2020-12-31,2020-01-01T00:00:00,2020-10-01T00:00:00,2020-12-01T00:00:00,2020-12-28T00:00:00
-- CHECK-NEXT:2021-01-03,2021-01-01T00:00:00,2021-01-01T00:00:00,2021-01-01T00:00:00,2020-12-28T00:00:00
-- CHECK-NEXT:2021-01-04,2021-01-01T00:00:00,2021-01-01T00:00:00,2021-01-01T00:00:00,2021-01-04T00:00:00
-- CHECK-NEXT:2023-01-01,2023-01-01T00:00:00,2023-01-01T00:00:00,2023-01-01T00:00:00,2022-12-26T00:00:00
-- CHECK-NEXT:2016-01-02,2016-01-01T00:00:00,2016-01-01T00:00:00,2016-01-01T00:00:00,2015-12-28T00:00:00
-- CHECK-NEXT:2026-01-01,2026-01-01T00:00:00,2026-01-01T00:00:00,2026-01-01T00:00:00,2025-12-29T00:00:00
-- CHECK-NEXT:2000-02-29,2000-01-01T00:00:00,2000-01-01T00:00:00,2000-02-01T00:00:00,2000-02-28T00:00:00
-- CHECK-NEXT:1900-03-01,1900-01-01T00:00:00,1900-01-01T00:00:00,1900-03-01T00:00:00,1900-02-26T00:00:00
-- CHECK-NEXT:1970-01-01,1970-01-01T00:00:00,1970-01-01T00:00:00,1970-01-01T00:00:00,1969-12-29T00:00:00
-- CHECK-NEXT:1969-12-31,1969-01-01T00:00:00,1969-10-01T00:00:00,1969-12-01T00:00:00,1969-12-29T00:00:00
-- CHECK-NEXT:1969-12-28,1969-01-01T00:00:00,1969-10-01T00:00:00,1969-12-01T00:00:00,1969-12-22T00:00:00
-- CHECK-NEXT:0001-01-01,0001-01-01T00:00:00,0001-01-01T00:00:00,0001-01-01T00:00:00,0001-01-01T00:00:00
-- CHECK-NEXT:9999-12-31,9999-01-01T00:00:00,9999-10-01T00:00:00,9999-12-01T00:00:00,9999-12-27T00:00:00
-- CHECK-NEXT:,,,,

-- Confirmed on DataFusion; some values on PostgreSQL.
SELECT *, year(t), day(t), hour(t), minute(t), second(t), millisecond(t), microsecond(t),
  epoch(t), to_unixtime(t)
FROM (VALUES (TIMESTAMP '2024-02-29 13:45:56.789123'),
  (TIMESTAMP '2023-12-31 23:59:59.999999'), (TIMESTAMP '2024-01-01 00:00:00'),
  (TIMESTAMP '1970-01-01 00:00:00.000001'), (TIMESTAMP '1969-12-31 23:59:59.999999'),
  (TIMESTAMP '1969-12-31 00:00:00'), (TIMESTAMP '1950-06-15 01:01:01.001001'),
  (TIMESTAMP '9999-12-31 23:59:59'), (NULL)) v (t);
-- CHECK-EMPTY:
-- CHECK-NEXT:t,year(t),day(t),hour(t),minute(t),second(t),millisecond(t),microsecond(t),epoch(t),to_unixtime(t)
-- CHECK-NEXT:2024-02-29T13:45:56.789123,2024,29,13,45,56,56789,56789123,1709214356.789123,1709214356
-- CHECK-NEXT:2023-12-31T23:59:59.999999,2023,31,23,59,59,59999,59999999,1704067199.999999,1704067199
-- CHECK-NEXT:2024-01-01T00:00:00,2024,1,0,0,0,0,0,1704067200.0,1704067200
-- CHECK-NEXT:1970-01-01T00:00:00.000001,1970,1,0,0,0,0,1,1e-06,0
-- CHECK-NEXT:1969-12-31T23:59:59.999999,1969,31,23,59,59,59999,59999999,-1e-06,-1
-- CHECK-NEXT:1969-12-31T00:00:00,1969,31,0,0,0,0,0,-86400.0,-86400
-- CHECK-NEXT:1950-06-15T01:01:01.001001,1950,15,1,1,1,1001,1001001,-616892338.998999,-616892339
-- CHECK-NEXT:9999-12-31T23:59:59,9999,31,23,59,59,59000,59000000,253402300799.0,253402300799
-- CHECK-NEXT:,,,,,,,,,

-- Confirmed on DataFusion; some values on PostgreSQL.
SELECT *, date_trunc('day', t), date_trunc('hour', t), date_trunc('minute', t),
  date_trunc('second', t), date_trunc('millisecond', t), date_trunc('microsecond', t)
FROM (VALUES (TIMESTAMP '2024-02-29 13:45:56.789123'),
  (TIMESTAMP '2023-12-31 23:59:59.999999'), (TIMESTAMP '2024-01-01 00:00:00'),
  (TIMESTAMP '1970-01-01 00:00:00.000001'), (TIMESTAMP '1969-12-31 00:00:00'),
  (TIMESTAMP '9999-12-31 23:59:59'), (NULL)) v (t);
-- CHECK-EMPTY:
-- CHECK-NEXT:t,"date_trunc('day', t)","date_trunc('hour', t)","date_trunc('minute', t)","date_trunc('second', t)","date_trunc('millisecond', t)","date_trunc('microsecond', t)"
-- CHECK-NEXT:2024-02-29T13:45:56.789123,2024-02-29T00:00:00,2024-02-29T13:00:00,2024-02-29T13:45:00,2024-02-29T13:45:56,2024-02-29T13:45:56.789,2024-02-29T13:45:56.789123
-- CHECK-NEXT:2023-12-31T23:59:59.999999,2023-12-31T00:00:00,2023-12-31T23:00:00,2023-12-31T23:59:00,2023-12-31T23:59:59,2023-12-31T23:59:59.999,2023-12-31T23:59:59.999999
-- CHECK-NEXT:2024-01-01T00:00:00,2024-01-01T00:00:00,2024-01-01T00:00:00,2024-01-01T00:00:00,2024-01-01T00:00:00,2024-01-01T00:00:00,2024-01-01T00:00:00
-- CHECK-NEXT:1970-01-01T00:00:00.000001,1970-01-01T00:00:00,1970-01-01T00:00:00,1970-01-01T00:00:00,1970-01-01T00:00:00,1970-01-01T00:00:00,1970-01-01T00:00:00.000001
-- CHECK-NEXT:1969-12-31T00:00:00,1969-12-31T00:00:00,1969-12-31T00:00:00,1969-12-31T00:00:00,1969-12-31T00:00:00,1969-12-31T00:00:00,1969-12-31T00:00:00
-- CHECK-NEXT:9999-12-31T23:59:59,9999-12-31T00:00:00,9999-12-31T23:00:00,9999-12-31T23:59:00,9999-12-31T23:59:59,9999-12-31T23:59:59,9999-12-31T23:59:59
-- CHECK-NEXT:,,,,,,

-- Confirmed on DataFusion.
SELECT *, date_trunc('day', t), date_trunc('hour', t), date_trunc('minute', t),
  date_trunc('second', t), date_trunc('microsecond', t)
FROM (VALUES (TIMESTAMP '1969-12-31 23:59:59.999999'),
  (TIMESTAMP '1950-06-15 01:01:01.001001')) v (t);
-- CHECK-EMPTY:
-- CHECK-NEXT:t,"date_trunc('day', t)","date_trunc('hour', t)","date_trunc('minute', t)","date_trunc('second', t)","date_trunc('microsecond', t)"
-- CHECK-NEXT:1969-12-31T23:59:59.999999,1969-12-31T00:00:00,1969-12-31T23:00:00,1969-12-31T23:59:00,1969-12-31T23:59:59,1969-12-31T23:59:59.999999
-- CHECK-NEXT:1950-06-15T01:01:01.001001,1950-06-15T00:00:00,1950-06-15T01:00:00,1950-06-15T01:01:00,1950-06-15T01:01:01,1950-06-15T01:01:01.001001

-- Confirmed on PostgreSQL. qe differs from DataFusion on purpose.
SELECT *, date_trunc('millisecond', t)
FROM (VALUES (TIMESTAMP '1969-12-31 23:59:59.999999'),
  (TIMESTAMP '1950-06-15 01:01:01.001001')) v (t);
-- CHECK-EMPTY:
-- CHECK-NEXT:t,"date_trunc('millisecond', t)"
-- CHECK-NEXT:1969-12-31T23:59:59.999999,1969-12-31T23:59:59.999
-- CHECK-NEXT:1950-06-15T01:01:01.001001,1950-06-15T01:01:01.001

-- Confirmed on DataFusion.
SELECT *, date_part('year', t), datepart('MONTH', t), EXTRACT(doy FROM t),
  EXTRACT(week FROM t), date_part('hour', t), datetrunc('MONTH', t)
FROM (VALUES (TIMESTAMP '2024-02-29 13:45:56.789123'),
  (TIMESTAMP '2023-12-31 23:59:59.999999'), (NULL)) v (t);
-- CHECK-EMPTY:
-- CHECK-NEXT:t,"date_part('year', t)","datepart('MONTH', t)","date_part('doy', t)","date_part('week', t)","date_part('hour', t)","datetrunc('MONTH', t)"
-- CHECK-NEXT:2024-02-29T13:45:56.789123,2024,2,60,9,13,2024-02-01T00:00:00
-- CHECK-NEXT:2023-12-31T23:59:59.999999,2023,12,365,52,23,2023-12-01T00:00:00
-- CHECK-NEXT:,,,,,,

-- Confirmed on DataFusion.
SELECT *, year(i), month(i), day(i), hour(i), minute(i), second(i), epoch(i)
FROM (VALUES (INTERVAL '14 months 3 days 4 hours 5 minutes 6 seconds'),
  (INTERVAL '-14 months'), (INTERVAL '11 months'), (INTERVAL '12 months'),
  (INTERVAL '-3 days -4 hours -5 minutes -6 seconds'),
  (INTERVAL '23 hours 59 minutes 59 seconds'), (INTERVAL '1.5 seconds'),
  (INTERVAL '0 days'), (NULL)) v (i);
-- CHECK-EMPTY:
-- CHECK-NEXT:i,year(i),month(i),day(i),hour(i),minute(i),second(i),epoch(i)
-- CHECK-NEXT:14 mons 3 days 4 hours 5 mins 6 secs,1,2,3,4,5,6,36561906.0
-- CHECK-NEXT:-14 mons,-1,-2,0,0,0,0,-36288000.0
-- CHECK-NEXT:11 mons,0,11,0,0,0,0,28512000.0
-- CHECK-NEXT:12 mons,1,0,0,0,0,0,31104000.0
-- CHECK-NEXT:-3 days -4 hours -5 mins -6 secs,0,0,-3,-4,-5,-6,-273906.0
-- CHECK-NEXT:23 hours 59 mins 59 secs,0,0,0,23,59,59,86399.0
-- CHECK-NEXT:1.500000 secs,0,0,0,0,0,1,1.5
-- CHECK-NEXT:0 secs,0,0,0,0,0,0,0.0
-- CHECK-NEXT:,,,,,,,

-- Confirmed on DataFusion; some of date_bin(i, t, o) on PostgreSQL.
SELECT *, date_bin(i, t, o), date_bin(i, t)
FROM (VALUES (INTERVAL '15 minutes', TIMESTAMP '2024-02-29 13:44:59', TIMESTAMP '2024-01-01 00:05:00'),
  (INTERVAL '15 minutes', TIMESTAMP '2024-02-29 13:45:00', TIMESTAMP '2024-03-01 00:00:00'),
  (INTERVAL '1 hour', TIMESTAMP '1969-12-31 23:30:00', TIMESTAMP '1970-01-01 00:10:00'),
  (INTERVAL '7 days', TIMESTAMP '2024-02-29 13:00:00', TIMESTAMP '2001-01-01 00:00:00'),
  (INTERVAL '1 day 12 hours', TIMESTAMP '2024-02-29 13:00:00', TIMESTAMP '2024-02-01 00:00:00'),
  (INTERVAL '1 microsecond', TIMESTAMP '2024-02-29 13:00:00.000001', TIMESTAMP '2024-02-01 00:00:00'),
  (INTERVAL '1 month', TIMESTAMP '2024-02-29 13:00:00', TIMESTAMP '2020-01-15 00:00:00'),
  (INTERVAL '1 month', TIMESTAMP '2024-02-14 13:00:00', TIMESTAMP '2020-01-15 00:00:00'),
  (INTERVAL '1 month', TIMESTAMP '2024-02-15 00:00:00', TIMESTAMP '2020-01-15 00:00:00'),
  (INTERVAL '3 months', TIMESTAMP '2024-02-29 00:00:00', TIMESTAMP '2025-01-01 00:00:00'),
  (INTERVAL '5 months', TIMESTAMP '1968-07-04 00:00:00', TIMESTAMP '1970-03-01 00:00:00'),
  (INTERVAL '1 year', TIMESTAMP '2024-12-31 00:00:00', TIMESTAMP '2000-07-01 00:00:00'),
  (NULL, TIMESTAMP '2024-02-29 13:44:59', TIMESTAMP '2024-01-01 00:05:00'),
  (INTERVAL '15 minutes', NULL, TIMESTAMP '2024-01-01 00:05:00'),
  (INTERVAL '15 minutes', TIMESTAMP '2024-02-29 13:44:59', NULL)) v (i, t, o);
-- CHECK-EMPTY:
-- CHECK-NEXT:i,t,o,"date_bin(i, t, o)","date_bin(i, t)"
-- CHECK-NEXT:15 mins,2024-02-29T13:44:59,2024-01-01T00:05:00,2024-02-29T13:35:00,2024-02-29T13:30:00
-- CHECK-NEXT:15 mins,2024-02-29T13:45:00,2024-03-01T00:00:00,2024-02-29T13:45:00,2024-02-29T13:45:00
-- CHECK-NEXT:1 hours,1969-12-31T23:30:00,1970-01-01T00:10:00,1969-12-31T23:10:00,1969-12-31T23:00:00
-- CHECK-NEXT:7 days,2024-02-29T13:00:00,2001-01-01T00:00:00,2024-02-26T00:00:00,2024-02-29T00:00:00
-- CHECK-NEXT:1 days 12 hours,2024-02-29T13:00:00,2024-02-01T00:00:00,2024-02-29T12:00:00,2024-02-29T00:00:00
-- CHECK-NEXT:0.000001 secs,2024-02-29T13:00:00.000001,2024-02-01T00:00:00,2024-02-29T13:00:00.000001,2024-02-29T13:00:00.000001
-- CHECK-NEXT:1 mons,2024-02-29T13:00:00,2020-01-15T00:00:00,2024-02-15T00:00:00,2024-02-01T00:00:00
-- CHECK-NEXT:1 mons,2024-02-14T13:00:00,2020-01-15T00:00:00,2024-01-15T00:00:00,2024-02-01T00:00:00
-- CHECK-NEXT:1 mons,2024-02-15T00:00:00,2020-01-15T00:00:00,2024-02-15T00:00:00,2024-02-01T00:00:00
-- CHECK-NEXT:3 mons,2024-02-29T00:00:00,2025-01-01T00:00:00,2024-01-01T00:00:00,2024-01-01T00:00:00
-- CHECK-NEXT:5 mons,1968-07-04T00:00:00,1970-03-01T00:00:00,1968-07-01T00:00:00,1968-05-01T00:00:00
-- CHECK-NEXT:12 mons,2024-12-31T00:00:00,2000-07-01T00:00:00,2024-07-01T00:00:00,2024-01-01T00:00:00
-- CHECK-NEXT:,2024-02-29T13:44:59,2024-01-01T00:05:00,,
-- CHECK-NEXT:15 mins,,2024-01-01T00:05:00,,
-- CHECK-NEXT:15 mins,2024-02-29T13:44:59,,,2024-02-29T13:30:00

-- An error on DataFusion too.
SELECT date_bin(i, t)
FROM (VALUES (INTERVAL '0 days', TIMESTAMP '2024-02-29 13:45:56.789123')) v (i, t);
-- CHECK-NEXT:runtime error: the function is not defined for these arguments

-- An error on PostgreSQL too. qe differs from DataFusion on purpose.
SELECT date_bin(i, t)
FROM (VALUES (INTERVAL '-1 hour', TIMESTAMP '2024-02-29 13:45:56.789123')) v (i, t);
-- CHECK-NEXT:runtime error: the function is not defined for these arguments

-- No peer confirms this error. qe differs on purpose: a stride of both months and days has no fixed
-- length.
SELECT date_bin(i, t)
FROM (VALUES (INTERVAL '1 month 1 day', TIMESTAMP '2024-02-29 13:45:56.789123')) v (i, t);
-- CHECK-NEXT:runtime error: the function is not defined for these arguments

-- Confirmed on DataFusion.
SELECT *, make_date(y, m, d)
FROM (VALUES (2024, 2, 29), (1, 1, 1), (9999, 12, 31), (1969, 12, 31), (2000, 2, 29),
  (NULL, 2, 29), (2024, NULL, 29), (2024, 2, NULL)) v (y, m, d);
-- CHECK-EMPTY:
-- CHECK-NEXT:y,m,d,"make_date(y, m, d)"
-- CHECK-NEXT:2024,2,29,2024-02-29
-- CHECK-NEXT:1,1,1,0001-01-01
-- CHECK-NEXT:9999,12,31,9999-12-31
-- CHECK-NEXT:1969,12,31,1969-12-31
-- CHECK-NEXT:2000,2,29,2000-02-29
-- CHECK-NEXT:,2,29,
-- CHECK-NEXT:2024,,29,
-- CHECK-NEXT:2024,2,,

-- An error on DataFusion too.
SELECT make_date(y, m, d) FROM (VALUES (2023, 2, 29)) v (y, m, d);
-- CHECK-NEXT:runtime error: the function is not defined for these arguments
SELECT make_date(y, m, d) FROM (VALUES (1900, 2, 29)) v (y, m, d);
-- CHECK-NEXT:runtime error: the function is not defined for these arguments
SELECT make_date(y, m, d) FROM (VALUES (2024, 4, 31)) v (y, m, d);
-- CHECK-NEXT:runtime error: the function is not defined for these arguments
SELECT make_date(y, m, d) FROM (VALUES (2024, 0, 1)) v (y, m, d);
-- CHECK-NEXT:runtime error: the function is not defined for these arguments
SELECT make_date(y, m, d) FROM (VALUES (2024, 13, 1)) v (y, m, d);
-- CHECK-NEXT:runtime error: the function is not defined for these arguments
SELECT make_date(y, m, d) FROM (VALUES (2024, 1, 0)) v (y, m, d);
-- CHECK-NEXT:runtime error: the function is not defined for these arguments
SELECT make_date(y, m, d) FROM (VALUES (2024, 1, 32)) v (y, m, d);
-- CHECK-NEXT:runtime error: the function is not defined for these arguments

-- An error on PostgreSQL too.
SELECT make_date(y, m, d) FROM (VALUES (0, 1, 1)) v (y, m, d);
-- CHECK-NEXT:runtime error: the function is not defined for these arguments

-- No peer confirms this error. qe differs on purpose: dates have the years 1 to 9999.
SELECT make_date(y, m, d) FROM (VALUES (10000, 1, 1)) v (y, m, d);
-- CHECK-NEXT:runtime error: the function is not defined for these arguments

-- Confirmed on DataFusion.
SELECT *, from_unixtime(n), to_timestamp(n), to_timestamp_seconds(n),
  to_timestamp_millis(n), to_timestamp_micros(n), to_unixtime(n)
FROM (VALUES (1700000000), (0), (-1), (1), (86399), (-86401), (NULL)) v (n);
-- CHECK-EMPTY:
-- CHECK-NEXT:n,from_unixtime(n),to_timestamp(n),to_timestamp_seconds(n),to_timestamp_millis(n),to_timestamp_micros(n),to_unixtime(n)
-- CHECK-NEXT:1700000000,2023-11-14T22:13:20,2023-11-14T22:13:20,2023-11-14T22:13:20,1970-01-20T16:13:20,1970-01-01T00:28:20,1700000000
-- CHECK-NEXT:0,1970-01-01T00:00:00,1970-01-01T00:00:00,1970-01-01T00:00:00,1970-01-01T00:00:00,1970-01-01T00:00:00,0
-- CHECK-NEXT:-1,1969-12-31T23:59:59,1969-12-31T23:59:59,1969-12-31T23:59:59,1969-12-31T23:59:59.999,1969-12-31T23:59:59.999999,-1
-- CHECK-NEXT:1,1970-01-01T00:00:01,1970-01-01T00:00:01,1970-01-01T00:00:01,1970-01-01T00:00:00.001,1970-01-01T00:00:00.000001,1
-- CHECK-NEXT:86399,1970-01-01T23:59:59,1970-01-01T23:59:59,1970-01-01T23:59:59,1970-01-01T00:01:26.399,1970-01-01T00:00:00.086399,86399
-- CHECK-NEXT:-86401,1969-12-30T23:59:59,1969-12-30T23:59:59,1969-12-30T23:59:59,1969-12-31T23:58:33.599,1969-12-31T23:59:59.913599,-86401
-- CHECK-NEXT:,,,,,,

-- Confirmed on DataFusion.
SELECT *, from_unixtime(n) FROM (VALUES (253402300799), (-62135596800)) v (n);
-- CHECK-EMPTY:
-- CHECK-NEXT:n,from_unixtime(n)
-- CHECK-NEXT:253402300799,9999-12-31T23:59:59
-- CHECK-NEXT:-62135596800,0001-01-01T00:00:00

-- No peer confirms this error. qe differs on purpose: dates have the years 1 to 9999.
SELECT from_unixtime(n) FROM (VALUES (253402300800)) v (n);
-- CHECK-NEXT:runtime error: TIMESTAMP overflow
SELECT from_unixtime(n) FROM (VALUES (-62135596801)) v (n);
-- CHECK-NEXT:runtime error: TIMESTAMP overflow

-- Confirmed on DataFusion.
SELECT *, to_date(n) FROM (VALUES (19782), (0), (-1), (2932896), (-719162), (NULL)) v (n);
-- CHECK-EMPTY:
-- CHECK-NEXT:n,to_date(n)
-- CHECK-NEXT:19782,2024-02-29
-- CHECK-NEXT:0,1970-01-01
-- CHECK-NEXT:-1,1969-12-31
-- CHECK-NEXT:2932896,9999-12-31
-- CHECK-NEXT:-719162,0001-01-01
-- CHECK-NEXT:,

-- No peer confirms this error. qe differs on purpose: dates have the years 1 to 9999.
SELECT to_date(n) FROM (VALUES (2932897)) v (n);
-- CHECK-NEXT:runtime error: DATE overflow

-- Confirmed on DataFusion; some values on PostgreSQL.
SELECT *, to_timestamp(x)
FROM (VALUES (1.5e0), (-1.5e0), (1700000000.25e0), (0.000001e0), (253402300799e0), (NULL)) v (x);
-- CHECK-EMPTY:
-- CHECK-NEXT:x,to_timestamp(x)
-- CHECK-NEXT:1.5,1970-01-01T00:00:01.500
-- CHECK-NEXT:-1.5,1969-12-31T23:59:58.500
-- CHECK-NEXT:1700000000.25,2023-11-14T22:13:20.250
-- CHECK-NEXT:1e-06,1970-01-01T00:00:00.000001
-- CHECK-NEXT:253402300799.0,9999-12-31T23:59:59
-- CHECK-NEXT:,

-- An error on PostgreSQL too. qe differs from DataFusion on purpose.
SELECT to_timestamp(x) FROM (VALUES ('NaN'::DOUBLE)) v (x);
-- CHECK-NEXT:runtime error: TIMESTAMP overflow

-- No peer confirms this error. qe differs on purpose: dates have the years 1 to 9999.
SELECT to_timestamp(x) FROM (VALUES (1e12)) v (x);
-- CHECK-NEXT:runtime error: TIMESTAMP overflow

-- Confirmed on PostgreSQL.
SELECT *, to_timestamp(x) FROM (VALUES (0.0000006e0), (-0.0000006e0), (0.0000004e0)) v (x);
-- CHECK-EMPTY:
-- CHECK-NEXT:x,to_timestamp(x)
-- CHECK-NEXT:6e-07,1970-01-01T00:00:00.000001
-- CHECK-NEXT:-6e-07,1969-12-31T23:59:59.999999
-- CHECK-NEXT:4e-07,1970-01-01T00:00:00

-- Confirmed on DataFusion.
SELECT *, to_timestamp(x)
FROM (VALUES (1.5::DECIMAL(20,7)), (-1.5), (1700000000.123456), (NULL)) v (x);
-- CHECK-EMPTY:
-- CHECK-NEXT:x,to_timestamp(x)
-- CHECK-NEXT:1.5000000,1970-01-01T00:00:01.500
-- CHECK-NEXT:-1.5000000,1969-12-31T23:59:58.500
-- CHECK-NEXT:1700000000.1234560,2023-11-14T22:13:20.123456
-- CHECK-NEXT:,

-- No peer confirms this error. qe differs on purpose: a time with nanoseconds is an error.
SELECT to_timestamp(x) FROM (VALUES (0.0000001::DECIMAL(20,7))) v (x);
-- CHECK-NEXT:runtime error: nanosecond precision is not supported
-- CHECK-NEXT:round the seconds to six places first

-- Confirmed on DataFusion.
SELECT *, to_timestamp(x), to_timestamp_seconds(x) FROM (VALUES (1.999999::DECIMAL(20,6))) v (x);
-- CHECK-EMPTY:
-- CHECK-NEXT:x,to_timestamp(x),to_timestamp_seconds(x)
-- CHECK-NEXT:1.999999,1970-01-01T00:00:01.999999,1970-01-01T00:00:01

-- Confirmed on DataFusion.
SELECT *, to_timestamp(x) FROM (VALUES ((-1.000001)::DECIMAL(20,6))) v (x);
-- CHECK-EMPTY:
-- CHECK-NEXT:x,to_timestamp(x)
-- CHECK-NEXT:-1.000001,1969-12-31T23:59:58.999999

-- No peer confirms these. qe differs on purpose: a time is truncated to the start of its second,
-- also before 1970.
SELECT *, to_timestamp_seconds(x) FROM (VALUES ((-1.000001)::DECIMAL(20,6))) v (x);
-- CHECK-EMPTY:
-- CHECK-NEXT:x,to_timestamp_seconds(x)
-- CHECK-NEXT:-1.000001,1969-12-31T23:59:58

-- Confirmed on DataFusion.
SELECT *, to_timestamp(s), to_timestamp_seconds(s), to_timestamp_millis(s),
  to_timestamp_micros(s), to_unixtime(s), to_date(s)
FROM (VALUES ('2024-02-29 13:45:56.789123'), ('2024-02-29T01:00:00+02:00'), ('2024-02-29'),
  (NULL)) v (s);
-- CHECK-EMPTY:
-- CHECK-NEXT:s,to_timestamp(s),to_timestamp_seconds(s),to_timestamp_millis(s),to_timestamp_micros(s),to_unixtime(s),to_date(s)
-- CHECK-NEXT:2024-02-29 13:45:56.789123,2024-02-29T13:45:56.789123,2024-02-29T13:45:56,2024-02-29T13:45:56.789,2024-02-29T13:45:56.789123,1709214356,2024-02-29
-- CHECK-NEXT:2024-02-29T01:00:00+02:00,2024-02-28T23:00:00,2024-02-28T23:00:00,2024-02-28T23:00:00,2024-02-28T23:00:00,1709161200,2024-02-28
-- CHECK-NEXT:2024-02-29,2024-02-29T00:00:00,2024-02-29T00:00:00,2024-02-29T00:00:00,2024-02-29T00:00:00,1709164800,2024-02-29
-- CHECK-NEXT:,,,,,,

-- Confirmed on DataFusion.
SELECT *, current_date = CAST(now() AS DATE), today() = current_date,
  current_timestamp = now(), now() > TIMESTAMP '2020-01-01 00:00:00'
FROM (VALUES (1)) v (n);
-- CHECK-EMPTY:
-- CHECK-NEXT:n,current_date() = CAST(now() AS DATE),today() = current_date(),current_timestamp() = now(),now() > TIMESTAMP '2020-01-01 00:00:00'
-- CHECK-NEXT:1,true,true,true,true
