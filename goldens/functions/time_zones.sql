-- Instants in zones, across changes of the clocks. New York's skipped 02:00 to 03:00 on 2024-03-10, and
-- showed 01:00 to 02:00 twice on 2024-11-03.
-- docs/reference/test-tools.md says how the values were confirmed.
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | messages-only | %check
-- RUN: %exit 1 qe-run --keep-going --verify %s > %t 2>&1
-- RUN: qe-parse %s > %t.tree
-- RUN: qe-parse --emit text %s | qe-parse | diff %t.tree -

SET TIME ZONE 'America/New_York';
CREATE TABLE z (t TIMESTAMPTZ);
INSERT INTO z VALUES ('2024-03-09 12:00:00'), ('2024-03-10 02:30:00'), ('2024-11-03 01:30:00'), ('2024-11-03 05:30:00Z');

-- A day later is the same local time, and 24 hours later need not be. Confirmed on DuckDB.
SELECT t, t + INTERVAL '1 day' a, t + INTERVAL '24 hours' b, t - 48 * INTERVAL '1 hour' c, t + INTERVAL '1 month' d FROM z;
--      CHECK:t,a,b,c,d
-- CHECK-NEXT:2024-03-09T12:00:00-05:00,2024-03-10T12:00:00-04:00,2024-03-10T13:00:00-04:00,2024-03-07T12:00:00-05:00,2024-04-09T12:00:00-04:00
-- CHECK-NEXT:2024-03-10T03:30:00-04:00,2024-03-11T03:30:00-04:00,2024-03-11T03:30:00-04:00,2024-03-08T02:30:00-05:00,2024-04-10T03:30:00-04:00
-- CHECK-NEXT:2024-11-03T01:30:00-05:00,2024-11-04T01:30:00-05:00,2024-11-04T01:30:00-05:00,2024-11-01T02:30:00-04:00,2024-12-03T01:30:00-05:00
-- CHECK-NEXT:2024-11-03T01:30:00-04:00,2024-11-04T01:30:00-05:00,2024-11-04T00:30:00-05:00,2024-11-01T01:30:00-04:00,2024-12-03T01:30:00-05:00

-- Confirmed on DuckDB, but for the hour that the last time is in. It keeps its offset, so that the
-- start of the hour is not later than the time itself.
SELECT date_trunc('day', t) a, date_trunc('hour', t) b, hour(t) c, CAST(t AS DATE) d, CAST(t AS TIMESTAMP) e,
  epoch(t) f, timezone_hour(t) g, timezone_minute(t) h, date_part('timezone', t) i, timezone('Asia/Kolkata', t) j FROM z;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e,f,g,h,i,j
-- CHECK-NEXT:2024-03-09T00:00:00-05:00,2024-03-09T12:00:00-05:00,12,2024-03-09,2024-03-09T12:00:00,1710003600.0,-5,0,-18000,2024-03-09T22:30:00
-- CHECK-NEXT:2024-03-10T00:00:00-05:00,2024-03-10T03:00:00-04:00,3,2024-03-10,2024-03-10T03:30:00,1710055800.0,-4,0,-14400,2024-03-10T13:00:00
-- CHECK-NEXT:2024-11-03T00:00:00-04:00,2024-11-03T01:00:00-05:00,1,2024-11-03,2024-11-03T01:30:00,1730615400.0,-5,0,-18000,2024-11-03T12:00:00
-- CHECK-NEXT:2024-11-03T00:00:00-04:00,2024-11-03T01:00:00-04:00,1,2024-11-03,2024-11-03T01:30:00,1730611800.0,-4,0,-14400,2024-11-03T11:00:00

-- Confirmed on DuckDB, which for the same reason counts one hour more in the last row.
SELECT date_diff('day', TIMESTAMPTZ '2024-03-09 23:00:00', t) a, date_diff('hour', TIMESTAMPTZ '2024-03-09 23:00:00', t) b,
  t > TIMESTAMP '2024-03-10 03:29:00' c, t = '2024-11-03 06:30:00Z' d FROM z;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d
-- CHECK-NEXT:0,-11,false,false
-- CHECK-NEXT:1,3,true,false
-- CHECK-NEXT:239,5714,true,true
-- CHECK-NEXT:239,5713,true,false

-- Worked out from the offsets above.
SELECT utc_offset(t) a, to_char(t, '%H:%M %z %Z') b, to_local_time(t) c, t - TIMESTAMPTZ '2024-03-09 12:00:00' d FROM z;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d
-- CHECK-NEXT:-18000,12:00 -0500 EST,2024-03-09T12:00:00,0 secs
-- CHECK-NEXT:-14400,03:30 -0400 EDT,2024-03-10T03:30:00,14 hours 30 mins
-- CHECK-NEXT:-18000,01:30 -0500 EST,2024-11-03T01:30:00,238 days 13 hours 30 mins
-- CHECK-NEXT:-14400,01:30 -0400 EDT,2024-11-03T01:30:00,238 days 12 hours 30 mins

-- A count since 1970 is an instant. Confirmed on DuckDB.
SELECT to_timestamp(1710055800) a, strptime('2024-07-01 12:00 +0200', '%Y-%m-%d %H:%M %z') b;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b
-- CHECK-NEXT:2024-03-10T03:30:00-04:00,2024-07-01T06:00:00-04:00

-- Sao Paulo's clocks skipped the midnight before this noon. Confirmed on DuckDB.
SET TIME ZONE 'America/Sao_Paulo';
SELECT date_trunc('day', TIMESTAMPTZ '2018-11-04 12:00:00') a;
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:2018-11-04T01:00:00-02:00

SET TIME ZONE 'UTC';

-- Confirmed on DataFusion.
SELECT TIMESTAMP '2024-07-01 12:00:00' AT TIME ZONE 'Europe/Berlin' a, '2024-01-01 12:00:00Z' AT TIME ZONE '+05:30' b,
  from_unixtime(0, 'Asia/Tokyo') c;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c
-- CHECK-NEXT:2024-07-01T12:00:00+02:00,2024-01-01T17:30:00+05:30,1970-01-01T09:00:00+09:00

-- An instant stays the same instant. Worked out from the offsets.
SELECT t AT TIME ZONE 'asia/tokyo' a, to_timestamp(0) AT TIME ZONE 'Asia/Tokyo' b, TIMESTAMPTZ '2024-01-01 00:00 Europe/Paris' c FROM z LIMIT 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c
-- CHECK-NEXT:2024-03-10T02:00:00+09:00,1970-01-01T09:00:00+09:00,2023-12-31T23:00:00Z

-- A zone may vary by row. Confirmed on DuckDB.
SELECT TIMESTAMPTZ '2024-07-01 12:00:00Z' AT TIME ZONE name a FROM (VALUES ('Asia/Tokyo'), ('Europe/Lisbon'), (NULL)) v (name);
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:2024-07-01T21:00:00
-- CHECK-NEXT:2024-07-01T13:00:00
-- CHECK-EMPTY:

-- Each of these fails. No name reaches the machine's own zone, or another file.
SELECT now() AT TIME ZONE 'Mars/Olympus';
-- CHECK-NEXT:bind error: unknown time zone 'Mars/Olympus'
-- CHECK-NEXT:a zone is written like 'Europe/Berlin', 'UTC' or '+05:30'
SELECT now() AT TIME ZONE 'localtime';
-- CHECK-NEXT:bind error: unknown time zone 'localtime'
-- CHECK-NEXT:a zone is written like 'Europe/Berlin', 'UTC' or '+05:30'
SELECT now() AT TIME ZONE '/etc/localtime';
-- CHECK-NEXT:bind error: unknown time zone '/etc/localtime'
-- CHECK-NEXT:a zone is written like 'Europe/Berlin', 'UTC' or '+05:30'
SELECT timezone(name, TIMESTAMP '2024-01-01') FROM (VALUES ('Europe/../UTC')) v (name);
-- CHECK-NEXT:runtime error: unknown time zone 'Europe/../UTC'
SELECT 1 AT TIME ZONE 'UTC';
-- CHECK-NEXT:bind error: AT TIME ZONE needs a timestamp, not BIGINT

-- Buckets follow the local clocks. Confirmed on DuckDB, which gives the local times.
SET TIME ZONE 'UTC';
SELECT time_bucket(INTERVAL '1 month', t AT TIME ZONE 'America/New_York') AS month,
  time_bucket(INTERVAL '1 day', t, 'America/New_York') AS day,
  time_bucket(INTERVAL '30 minutes', t AT TIME ZONE 'America/New_York') AS half_hour
FROM (VALUES (TIMESTAMPTZ '2024-07-01 04:40Z'), ('2024-11-03 05:40Z'), ('2024-11-03 06:40Z')) v (t);
-- CHECK-EMPTY:
-- CHECK-NEXT:month,day,half_hour
-- CHECK-NEXT:2024-07-01T00:00:00-04:00,2024-07-01T00:00:00-04:00,2024-07-01T00:30:00-04:00
-- CHECK-NEXT:2024-11-01T00:00:00-04:00,2024-11-03T00:00:00-04:00,2024-11-03T01:30:00-04:00
-- CHECK-NEXT:2024-11-01T00:00:00-04:00,2024-11-03T00:00:00-04:00,2024-11-03T01:30:00-05:00

-- A count since 1970 stays an instant on its way through a query. Confirmed on DuckDB.
WITH e AS (SELECT to_timestamp(1710127800) AS t)
SELECT CAST(max(t) AT TIME ZONE 'America/New_York' AS DATE) AS day FROM e;
-- CHECK-EMPTY:
-- CHECK-NEXT:day
-- CHECK-NEXT:2024-03-10

-- Confirmed on DuckDB.
SET TIME ZONE 'Europe/Berlin';
SELECT CAST(s AS DATE) AS day FROM (VALUES ('2024-03-11T00:30:00+01:00'), ('2024-03-31')) v (s);
-- CHECK-EMPTY:
-- CHECK-NEXT:day
-- CHECK-NEXT:2024-03-11
-- CHECK-NEXT:2024-03-31
