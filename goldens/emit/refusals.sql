-- What a dialect cannot say is refused by name, at its place.
-- RUN: %exit 1 qe-plan --emit sql --plan bound --dialect spark --keep-going %s 2>&1 | %check

CREATE TABLE t (a BIGINT, i INTERVAL, d DATE);

SELECT random() AS r;
--      CHECK:{{.*}}refusals.sql:[[@LINE-1]]:8: unsupported error: random() cannot be written for spark
-- CHECK-NEXT:SELECT random() AS r;
-- CHECK-NEXT:       ^~~~~~~~
SELECT TRY_CAST(a AS SMALLINT) AS small FROM t;
-- CHECK-NEXT:{{.*}}refusals.sql:[[@LINE-1]]:8: unsupported error: TRY_CAST from BIGINT to SMALLINT cannot be written for spark
-- CHECK-NEXT:SELECT TRY_CAST(a AS SMALLINT) AS small FROM t;
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~
SELECT DISTINCT i FROM t;
-- CHECK-NEXT:{{.*}}refusals.sql:[[@LINE-1]]:17: unsupported error: a comparison of intervals cannot be written for spark
-- CHECK-NEXT:SELECT DISTINCT i FROM t;
-- CHECK-NEXT:                ^
SELECT COUNT(*) OVER (ORDER BY a GROUPS 1 PRECEDING) AS n FROM t;
-- CHECK-NEXT:{{.*}}refusals.sql:[[@LINE-1]]:8: unsupported error: a GROUPS frame cannot be written for spark
-- CHECK-NEXT:SELECT COUNT(*) OVER (ORDER BY a GROUPS 1 PRECEDING) AS n FROM t;
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
WITH RECURSIVE r (n) AS (SELECT 1 UNION SELECT n FROM r) SELECT n FROM r;
-- CHECK-NEXT:{{.*}}refusals.sql:[[@LINE-1]]:35: unsupported error: a recursive query cannot be written for spark
-- CHECK-NEXT:WITH RECURSIVE r (n) AS (SELECT 1 UNION SELECT n FROM r) SELECT n FROM r;
-- CHECK-NEXT:                                  ^~~~~
SELECT a AS "${env:HOME}" FROM t;
-- CHECK-NEXT:{{.*}}refusals.sql:[[@LINE-1]]:1: unsupported error: the name '${env:HOME}' cannot be written for spark
-- CHECK-NEXT:SELECT a AS "${env:HOME}" FROM t;
-- CHECK-NEXT:^
SELECT CAST(a AS VARCHAR) LIKE '1\.5' AS found FROM t;
-- CHECK-NEXT:{{.*}}refusals.sql:[[@LINE-1]]:8: unsupported error: a pattern with a backslash before an ordinary character cannot be written for spark
-- CHECK-NEXT:SELECT CAST(a AS VARCHAR) LIKE '1\.5' AS found FROM t;
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
SELECT COUNT(*) OVER (ORDER BY d RANGE INTERVAL '1 month 1 day' PRECEDING) AS n FROM t;
-- CHECK-NEXT:{{.*}}refusals.sql:[[@LINE-1]]:1: unsupported error: a frame of months and smaller units cannot be written for spark
-- CHECK-NEXT:SELECT COUNT(*) OVER (ORDER BY d RANGE INTERVAL '1 month 1 day' PRECEDING) AS n FROM t;
-- CHECK-NEXT:^~~~~~
SELECT a FROM t WHERE EXISTS (FROM t u WHERE EXISTS (FROM t v WHERE v.a = t.a));
-- CHECK-NEXT:{{.*}}refusals.sql:[[@LINE-1]]:46: unsupported error: a subquery that reads a column from two levels out cannot be written for spark
-- CHECK-NEXT:SELECT a FROM t WHERE EXISTS (FROM t u WHERE EXISTS (FROM t v WHERE v.a = t.a));
-- CHECK-NEXT:                                             ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
