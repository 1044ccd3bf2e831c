-- A projection joins the SELECT below it only if that changes neither its rows nor its errors.
-- RUN: qe-plan --emit sql --plan bound %s | %check

CREATE TABLE t (a BIGINT, b BIGINT);

-- Picking columns needs no subquery, even above a LIMIT, or above a DISTINCT that keeps them all.
SELECT b FROM (SELECT a, b FROM t LIMIT 1) d;
--      CHECK:SELECT t1."b" AS "b"
-- CHECK-NEXT:FROM "t" AS t1
-- CHECK-NEXT:LIMIT 1;
SELECT b, a FROM (SELECT DISTINCT a, b FROM t) d;
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT DISTINCT t1."b" AS "b", t1."a" AS "a"
-- CHECK-NEXT:FROM "t" AS t1;

-- Leaving a column out would change what DISTINCT compares, or lose the column's error.
SELECT b FROM (SELECT DISTINCT a, b FROM t) d;
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT t2."b" AS "b"
-- CHECK-NEXT:FROM (
-- CHECK-NEXT:  SELECT DISTINCT t1."a", t1."b"
-- CHECK-NEXT:  FROM "t" AS t1
-- CHECK-NEXT:) AS t2;
SELECT b FROM (SELECT 1 / a AS q, b FROM t) d;
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT t2."b" AS "b"
-- CHECK-NEXT:FROM (
-- CHECK-NEXT:  SELECT 1 / t1."a" AS "q", t1."b"
-- CHECK-NEXT:  FROM "t" AS t1
-- CHECK-NEXT:) AS t2;

-- A value is computed only for the rows that the LIMIT keeps, and after DISTINCT.
SELECT 1 / a AS q FROM (SELECT a FROM t LIMIT 1 OFFSET 1) d;
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT 1 / t2."a" AS "q"
-- CHECK-NEXT:FROM (
-- CHECK-NEXT:  SELECT t1."a"
-- CHECK-NEXT:  FROM "t" AS t1
-- CHECK-NEXT:  LIMIT 1
-- CHECK-NEXT:  OFFSET 1
-- CHECK-NEXT:) AS t2;
SELECT a, -a AS m FROM (SELECT DISTINCT a FROM t) d;
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT t2."a" AS "a", -t2."a" AS "m"
-- CHECK-NEXT:FROM (
-- CHECK-NEXT:  SELECT DISTINCT t1."a"
-- CHECK-NEXT:  FROM "t" AS t1
-- CHECK-NEXT:) AS t2;

-- Above a WHERE it needs no subquery.
SELECT 1 / a AS q FROM (SELECT a FROM t WHERE a > 0) d;
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT 1 / t1."a" AS "q"
-- CHECK-NEXT:FROM "t" AS t1
-- CHECK-NEXT:WHERE t1."a" > 0;
