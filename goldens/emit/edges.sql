-- Values on which another engine, given the plain spelling, has another answer than qe.
-- RUN: %exit 1 qe-plan --emit sql --plan bound --dialect postgres --keep-going %s 2>&1 | %check(POSTGRES)
-- RUN: %exit 1 qe-plan --emit sql --plan bound --dialect duckdb --keep-going %s 2>&1 | %check(DUCK)

CREATE TABLE t (n BIGINT, d DECIMAL(6, 2), f DOUBLE, s VARCHAR, at TIMESTAMP);

-- A group of -0.0 is 0.0, whichever came first.
SELECT f FROM t GROUP BY f;
--      POSTGRES:SELECT (t1."f" + 0) AS "f"
-- POSTGRES-NEXT:FROM "t" AS t1
-- POSTGRES-NEXT:GROUP BY (t1."f" + 0);
--          DUCK:SELECT (t1."f" + 0) AS "f"
--     DUCK-NEXT:FROM "t" AS t1
--     DUCK-NEXT:GROUP BY (t1."f" + 0);

-- So is their sum.
SELECT SUM(f) AS total FROM t;
-- POSTGRES-EMPTY:
-- POSTGRES-NEXT:SELECT (SUM(t1."f") + 0) AS "total"
-- POSTGRES-NEXT:FROM "t" AS t1;
--    DUCK-EMPTY:
--     DUCK-NEXT:SELECT SUM(t1."f") AS "total"
--     DUCK-NEXT:FROM "t" AS t1;

-- Under the collation that orders by bytes, PostgreSQL changes the case of ASCII letters only.
SELECT upper(s) AS loud FROM t WHERE s > 'a';
-- POSTGRES-EMPTY:
-- POSTGRES-NEXT:SELECT upper(t1."s" COLLATE "default") COLLATE "C" AS "loud"
-- POSTGRES-NEXT:FROM "t" AS t1
-- POSTGRES-NEXT:WHERE t1."s" COLLATE "C" > 'a';
--    DUCK-EMPTY:
--     DUCK-NEXT:SELECT upper(t1."s") AS "loud"
--     DUCK-NEXT:FROM "t" AS t1
--     DUCK-NEXT:WHERE t1."s" > 'a';

-- qe puts a T between the date and the time.
SELECT CAST(at AS VARCHAR) AS shown FROM t;
-- POSTGRES-NEXT:{{.*}}edges.sql:[[@LINE-1]]:8: unsupported error: CAST from TIMESTAMP to VARCHAR cannot be written for postgres
-- POSTGRES-NEXT:SELECT CAST(at AS VARCHAR) AS shown FROM t;
-- POSTGRES-NEXT:       ^~~~~~~~~~~~~~~~~~~
--     DUCK-NEXT:{{.*}}edges.sql:[[@LINE-4]]:8: unsupported error: CAST from TIMESTAMP to VARCHAR cannot be written for duckdb
--     DUCK-NEXT:SELECT CAST(at AS VARCHAR) AS shown FROM t;
--     DUCK-NEXT:       ^~~~~~~~~~~~~~~~~~~

-- DuckDB takes a rounded DECIMAL's type from the places, so they must be a number.
SELECT round(d, n) AS rounded FROM t;
-- POSTGRES-EMPTY:
-- POSTGRES-NEXT:SELECT
-- POSTGRES-NEXT:  CAST(round(CAST(t1."d" AS DECIMAL(38,2)), CAST(t1."n" AS INTEGER)) AS DECIMAL(7,2)) AS "rounded"
-- POSTGRES-NEXT:FROM "t" AS t1;
--     DUCK-NEXT:{{.*}}edges.sql:[[@LINE-5]]:8: unsupported error: round(DECIMAL(6,2), BIGINT) cannot be written for duckdb
--     DUCK-NEXT:SELECT round(d, n) AS rounded FROM t;
--     DUCK-NEXT:       ^~~~~~~~~~~
SELECT round(d, NULL) AS rounded FROM t;
-- POSTGRES-EMPTY:
-- POSTGRES-NEXT:SELECT
-- POSTGRES-NEXT:  CAST(round(CAST(t1."d" AS DECIMAL(38,2)), CAST(CAST(NULL AS BIGINT) AS INTEGER)) AS DECIMAL(7,2)) AS "rounded"
-- POSTGRES-NEXT:FROM "t" AS t1;
--     DUCK-NEXT:{{.*}}edges.sql:[[@LINE-5]]:8: unsupported error: round(DECIMAL(6,2), BIGINT) cannot be written for duckdb
--     DUCK-NEXT:SELECT round(d, NULL) AS rounded FROM t;
--     DUCK-NEXT:       ^~~~~~~~~~~~~~

-- An offset converts to UTC, and is not dropped.
SELECT CAST(s AS TIMESTAMP) AS moment FROM t;
-- POSTGRES-EMPTY:
-- POSTGRES-NEXT:SELECT
-- POSTGRES-NEXT:  CASE WHEN t1."s" ~ ':.*[-+]' THEN timezone('UTC', CAST(t1."s" AS TIMESTAMPTZ)) ELSE CAST(t1."s" AS TIMESTAMP) END AS "moment"
-- POSTGRES-NEXT:FROM "t" AS t1;
--    DUCK-EMPTY:
--     DUCK-NEXT:SELECT
--     DUCK-NEXT:  CASE WHEN regexp_matches(t1."s", ':.*[-+]') THEN make_timestamp(epoch_us(CAST(t1."s" AS TIMESTAMPTZ))) ELSE CAST(t1."s" AS TIMESTAMP) END AS "moment"
--     DUCK-NEXT:FROM "t" AS t1;

-- Text is reversed by code points, and nothing pads it where the filler is empty.
SELECT reverse(s) AS back, lpad(s, 9, '') AS padded FROM t;
-- POSTGRES-EMPTY:
-- POSTGRES-NEXT:SELECT
-- POSTGRES-NEXT:  reverse(t1."s") AS "back",
-- POSTGRES-NEXT:  lpad(t1."s", CAST(CAST(9 AS BIGINT) AS INTEGER), CAST('' AS TEXT)) AS "padded"
-- POSTGRES-NEXT:FROM "t" AS t1;
--    DUCK-EMPTY:
--     DUCK-NEXT:SELECT
--     DUCK-NEXT:  array_to_string(list_reverse(string_split(t1."s", '')), '') AS "back",
--     DUCK-NEXT:  lpad(t1."s", CASE WHEN '' = '' AND CAST(9 AS BIGINT) > length(t1."s") THEN CAST(length(t1."s") AS INTEGER) ELSE CAST(CAST(9 AS BIGINT) AS INTEGER) END, '') AS "padded"
--     DUCK-NEXT:FROM "t" AS t1;

-- A constant has no correlation, and gives no slope.
SELECT corr(f, f) AS r, regr_slope(f, f) AS slope FROM t;
-- POSTGRES-EMPTY:
-- POSTGRES-NEXT:SELECT CORR(t1."f", t1."f") AS "r", REGR_SLOPE(t1."f", t1."f") AS "slope"
-- POSTGRES-NEXT:FROM "t" AS t1;
--    DUCK-EMPTY:
--     DUCK-NEXT:SELECT
--     DUCK-NEXT:  CASE WHEN REGR_SXX(t1."f", t1."f") <> 0 AND REGR_SYY(t1."f", t1."f") <> 0 THEN CORR(t1."f", t1."f") END AS "r",
--     DUCK-NEXT:  CASE WHEN REGR_SXX(t1."f", t1."f") <> 0 THEN REGR_SLOPE(t1."f", t1."f") END AS "slope"
--     DUCK-NEXT:FROM "t" AS t1;

-- Each reader of a shared query gets its order.
WITH c AS (SELECT s FROM t ORDER BY n DESC) SELECT (FROM c LIMIT 1) AS top FROM c;
-- POSTGRES-EMPTY:
-- POSTGRES-NEXT:WITH w2 AS (
-- POSTGRES-NEXT:  SELECT t1."s", t1."n" AS "key"
-- POSTGRES-NEXT:  FROM "t" AS t1
-- POSTGRES-NEXT:)
-- POSTGRES-NEXT:SELECT
-- POSTGRES-NEXT:  (
-- POSTGRES-NEXT:    SELECT t4."s"
-- POSTGRES-NEXT:    FROM w2 AS t4
-- POSTGRES-NEXT:    ORDER BY t4."key" DESC NULLS FIRST
-- POSTGRES-NEXT:    LIMIT 1
-- POSTGRES-NEXT:  ) AS "top"
-- POSTGRES-NEXT:FROM w2 AS t3
-- POSTGRES-NEXT:ORDER BY t3."key" DESC NULLS FIRST;
--    DUCK-EMPTY:
--     DUCK-NEXT:WITH w2 AS (
--     DUCK-NEXT:  SELECT t1."s", t1."n" AS "key"
--     DUCK-NEXT:  FROM "t" AS t1
--     DUCK-NEXT:)
--     DUCK-NEXT:SELECT
--     DUCK-NEXT:  (
--     DUCK-NEXT:    SELECT t4."s"
--     DUCK-NEXT:    FROM w2 AS t4
--     DUCK-NEXT:    ORDER BY t4."key" DESC NULLS FIRST
--     DUCK-NEXT:    LIMIT 1
--     DUCK-NEXT:  ) AS "top"
--     DUCK-NEXT:FROM w2 AS t3
--     DUCK-NEXT:ORDER BY t3."key" DESC NULLS FIRST;

-- No alias is a column's name.
SELECT t1 FROM (SELECT n AS t1 FROM t LIMIT 1) AS u WHERE t1 > 0;
-- POSTGRES-EMPTY:
-- POSTGRES-NEXT:SELECT t3."t1" AS "t1"
-- POSTGRES-NEXT:FROM (
-- POSTGRES-NEXT:  SELECT t2."n" AS "t1"
-- POSTGRES-NEXT:  FROM "t" AS t2
-- POSTGRES-NEXT:  LIMIT 1
-- POSTGRES-NEXT:) AS t3
-- POSTGRES-NEXT:WHERE t3."t1" > 0;
--    DUCK-EMPTY:
--     DUCK-NEXT:SELECT t3."t1" AS "t1"
--     DUCK-NEXT:FROM (
--     DUCK-NEXT:  SELECT t2."n" AS "t1"
--     DUCK-NEXT:  FROM "t" AS t2
--     DUCK-NEXT:  LIMIT 1
--     DUCK-NEXT:) AS t3
--     DUCK-NEXT:WHERE t3."t1" > 0;
