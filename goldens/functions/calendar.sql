-- TIME, nanoseconds, and the functions of dates that reports are made with.
-- docs/reference/test-tools.md says how the values were confirmed.
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | messages-only | %check
-- RUN: %exit 1 qe-run --keep-going --verify %s > %t 2>&1
-- RUN: qe-parse %s > %t.tree
-- RUN: qe-parse --emit text %s | qe-parse | diff %t.tree -

-- Confirmed on DataFusion.
SELECT TIME '23:59:59.123456789' a, make_time(1, 2, 3) b, to_time('14:30') c, to_time('2:30 PM', '%I:%M %p') d,
  date_trunc('minute', TIME '14:38:50') e, date_bin(INTERVAL '15 minutes', TIME '14:38:50') f,
  to_timestamp_nanos(1) g, TIMESTAMP '2024-01-31 10:00:00.000000001' + INTERVAL '999 nanoseconds' h;
--      CHECK:a,b,c,d,e,f,g,h
-- CHECK-NEXT:23:59:59.123456789,01:02:03,14:30:00,14:30:00,14:38:00,14:30:00,1970-01-01T00:00:00.000000001,2024-01-31T10:00:00.000001

-- Confirmed on DuckDB.
SELECT TIME '23:00' + INTERVAL '2 hours' a, DATE '2024-01-31' + TIME '10:30' b, hour(TIME '10:30') c,
  CAST(t AS TIMESTAMP) d, epoch_ns(CAST(t AS TIMESTAMP_NS)) e, nanosecond(CAST(t AS TIMESTAMP_NS)) f
FROM (VALUES ('2024-01-31 10:00:07.123456289')) v (t);
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e,f
-- CHECK-NEXT:01:00:00,2024-01-31T10:30:00,10,2024-01-31T10:00:07.123456,1706695207123456289,7123456289

CREATE TABLE p AS FROM (VALUES (TIMESTAMP '2024-01-31 23:00:00', TIMESTAMP '2024-02-29 01:30:00'),
  (TIMESTAMP '2025-01-01 00:00:00', TIMESTAMP '2023-12-31 23:59:59'), (TIMESTAMP '2001-04-10 00:00:00', TIMESTAMP '1957-06-13 00:00:00')) v (s, e);

-- Confirmed on DuckDB.
SELECT date_diff('year', s, e) a, date_diff('quarter', s, e) b, datediff('month', s, e) c, date_diff('week', s, e) d,
  date_diff('days', s, e) f, date_diff('hour', s, e) g, date_sub('month', s, e) h, datesub('day', s, e) i,
  date_sub('hour', s, e) j, age(s, e) k FROM p;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,f,g,h,i,j,k
-- CHECK-NEXT:0,0,1,4,29,674,0,28,674,-28 days -2 hours -30 mins
-- CHECK-NEXT:-2,-5,-13,-52,-367,-8785,-12,-366,-8784,12 mons 1 secs
-- CHECK-NEXT:-44,-176,-526,-2286,-16007,-384168,-525,-16007,-384168,525 mons 27 days

-- Confirmed on DuckDB.
SELECT dayname(s) a, monthname(s) b, last_day(e) c, dayofweek(s) d, weekday(e) f, dayofyear(e) g, dayofmonth(s) h,
  weekofyear(e) i, yearweek(e) j, decade(e) k, century(s) l, millennium(e) m, date(s) n, date_add(s, INTERVAL (2) DAY) o FROM p;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,f,g,h,i,j,k,l,m,n,o
-- CHECK-NEXT:Wednesday,January,2024-02-29,3,4,60,31,9,202409,202,21,3,2024-01-31,2024-02-02T23:00:00
-- CHECK-NEXT:Wednesday,January,2023-12-31,3,0,365,1,52,202352,202,21,3,2025-01-01,2025-01-03T00:00:00
-- CHECK-NEXT:Tuesday,April,1957-06-30,2,4,164,10,24,195724,195,21,2,2001-04-10,2001-04-12T00:00:00

-- Confirmed on DuckDB.
SELECT time_bucket(INTERVAL '1 week', s) a, time_bucket(INTERVAL '3 months', CAST(e AS DATE)) b,
  time_bucket(INTERVAL '90 minutes', e) c, time_bucket(INTERVAL '1 day', s, TIMESTAMP '2000-01-01 06:00:00') d FROM p;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d
-- CHECK-NEXT:2024-01-29T00:00:00,2024-01-01,2024-02-29T01:30:00,2024-01-31T06:00:00
-- CHECK-NEXT:2024-12-30T00:00:00,2023-10-01,2023-12-31T22:30:00,2024-12-31T06:00:00
-- CHECK-NEXT:2001-04-09T00:00:00,1957-04-01,1957-06-13T00:00:00,2001-04-09T06:00:00

-- Confirmed on DuckDB.
SELECT strftime(TIMESTAMP '2024-02-05 03:04:05.678901', '%Y-%m-%d %-d %I%p %S.%f %g %x') a, strftime('%b %Y', DATE '2024-02-05') b,
  strptime('05/02/2024 0:0:1.250', '%d/%m/%Y %H:%M:%S.%g') c, strptime('2024-02-05', ['%d/%m/%Y', '%Y-%m-%d']) d, try_strptime('x', '%Y') e;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e
-- CHECK-NEXT:2024-02-05 5 03AM 05.678901 678 2024-02-05,Feb 2024,2024-02-05T00:00:01.250,2024-02-05T00:00:00,

-- Confirmed on DuckDB.
SELECT epoch_ms(1707102245678) a, epoch_ms(TIMESTAMP '2024-02-05 03:04:05.678') b, epoch_us(DATE '1970-01-02') c,
  make_timestamp(2024, 2, 5, 3, 4, 5.5) d, make_timestamp(1) e;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e
-- CHECK-NEXT:2024-02-05T03:04:05.678,1707102245678,86400000000,2024-02-05T03:04:05.500,1970-01-01T00:00:00.000001

-- Confirmed on DuckDB, which prints intervals in another way.
SELECT to_years(1) a, to_months(2) b, to_weeks(1) c, to_days(3) d, to_hours(4) e, to_minutes(5) f, to_seconds(1.5) g,
  to_milliseconds(7) h, to_microseconds(8) i, INTERVAL '1 month' / 4 j, INTERVAL '1 day' * 1.5 k, INTERVAL '1 day 02:03:04' l;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e,f,g,h,i,j,k,l
-- CHECK-NEXT:12 mons,2 mons,7 days,3 days,4 hours,5 mins,1.500000 secs,0.007000 secs,0.000008 secs,7 days 12 hours,1 days 12 hours,1 days 2 hours 3 mins 4 secs

-- Worked out: the clock does not move within a statement.
SELECT current_time = CAST(now() AS TIME) a;
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:true

-- Each of these fails.
SELECT make_time(24, 0, 0);
-- CHECK-NEXT:runtime error: the function is not defined for these arguments
SELECT date_diff('fortnight', s, e) FROM p;
-- CHECK-NEXT:bind error: unknown unit 'fortnight'
SELECT strptime('2024-13-01', '%Y-%m-%d');
-- CHECK-NEXT:runtime error: cannot read '2024-13-01' as TIMESTAMP
SELECT CAST(DATE '3000-01-01' AS TIMESTAMP_NS);
-- CHECK-NEXT:runtime error: TIMESTAMP_NS overflow
INSERT INTO p VALUES ('2024-01-31 10:00:00.123456789', NULL);
-- CHECK-NEXT:bind error: cannot read '2024-01-31 10:00:00.123456789' as TIMESTAMP
-- CHECK-NEXT:it has nanoseconds, which need the type TIMESTAMP_NS
