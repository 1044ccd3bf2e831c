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
