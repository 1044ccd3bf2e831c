-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)
-- RUN: %exit 1 qe-run --keep-going --verify %s > %t 2>&1
-- RUN: qe-parse %s > %t.tree
-- RUN: qe-parse --emit text %s | qe-parse | diff %t.tree -

-- The session's zone reads text that has no offset, and shows instants.
SELECT TIMESTAMPTZ '2024-07-01 12:00:00' AS t;
--      ROWS:t
-- ROWS-NEXT:2024-07-01T12:00:00Z
SET TimeZone = 'Europe/Berlin';
SELECT TIMESTAMPTZ '2024-07-01 12:00:00' AS t;
-- ROWS-EMPTY:
-- ROWS-NEXT:t
-- ROWS-NEXT:2024-07-01T12:00:00+02:00
CREATE TABLE t (at TIMESTAMPTZ, n BIGINT);
INSERT INTO t VALUES ('2024-03-30 12:00:00', 1), ('2024-03-31 12:00:00', 2);
UPDATE t SET at = '2024-03-30 12:30:00' WHERE n = 1;
FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:at,n
-- ROWS-NEXT:2024-03-30T12:30:00+01:00,1
-- ROWS-NEXT:2024-03-31T12:00:00+02:00,2

-- The clocks went forward between these rows, so a day back reaches 23 hours back.
UPDATE t SET at = '2024-03-30 11:30:00' WHERE n = 1;
SELECT n, SUM(n) OVER (ORDER BY at RANGE INTERVAL '1 day' PRECEDING) AS day, SUM(n) OVER (ORDER BY at RANGE INTERVAL '24 hours' PRECEDING) AS hours FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:n,day,hours
-- ROWS-NEXT:1,1,1
-- ROWS-NEXT:2,2,3
SELECT avg(at) AS middle FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:middle
-- ROWS-NEXT:2024-03-30T23:15:00+01:00

SET TIME ZONE '+05:30';
FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:at,n
-- ROWS-NEXT:2024-03-30T16:00:00+05:30,1
-- ROWS-NEXT:2024-03-31T15:30:00+05:30,2
SET datafusion.execution.time_zone = 'America/New_York';
FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:at,n
-- ROWS-NEXT:2024-03-30T06:30:00-04:00,1
-- ROWS-NEXT:2024-03-31T06:00:00-04:00,2

-- A name that is unknown changes nothing.
SET TIME ZONE 'Europe/Bern';
-- ROWS-NEXT:{{.*}}session_time_zone.sql:[[@LINE-1]]:15: bind error: unknown time zone 'Europe/Bern'
-- ROWS-NEXT:SET TIME ZONE 'Europe/Bern';
-- ROWS-NEXT:              ^~~~~~~~~~~~~
-- ROWS-NEXT:a zone is written like 'Europe/Berlin', 'UTC' or '+05:30'
SELECT MIN(at) AS first FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:first
-- ROWS-NEXT:2024-03-30T06:30:00-04:00
RESET TimeZone;
SELECT MIN(at) AS first FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:first
-- ROWS-NEXT:2024-03-30T10:30:00Z

-- A new type for a column reads its values in the session's zone too.
SET TIME ZONE 'Asia/Tokyo';
CREATE TABLE u AS SELECT '2024-01-01 09:00:00' AS at;
ALTER TABLE u ALTER at TYPE TIMESTAMPTZ;
RESET TIME ZONE;
FROM u;
-- ROWS-EMPTY:
-- ROWS-NEXT:at
-- ROWS-NEXT:2024-01-01T00:00:00Z
