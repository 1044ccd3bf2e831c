-- A With in a correlated subquery runs only if a row asks for it, and so must its SQL.
-- RUN: qe-plan --emit sql %s | %check(SQL)
-- RUN: grep '^CREATE\|^INSERT' %s > %t.sql && qe-plan --emit sql %s >> %t.sql
-- RUN: qe-run --format csv %s | %check(ROWS)
-- RUN: qe-run --format csv %t.sql | %check(ROWS)

CREATE TABLE t (a BIGINT, b BIGINT);
INSERT INTO t VALUES (1, 1), (2, 0);

-- No pair has the same key, so the division never runs.
SELECT COUNT(*) AS n FROM t l LEFT JOIN t r ON l.a = r.a + 2 AND l.b IN (
  SELECT x.a FROM (SELECT 1 / b AS q FROM t) d,
    LATERAL (SELECT DISTINCT a FROM t WHERE a > d.q) x
  WHERE x.a <> r.b);
--       SQL:SELECT COUNT(*) AS "n"
--  SQL-NEXT:FROM "t" AS t1
--  SQL-NEXT:LEFT JOIN "t" AS t2 ON t1."a" = (t2."a" + 2) AND (t1."b" IN (
--  SQL-NEXT:  WITH w5 AS (
--  SQL-NEXT:    SELECT t4."q"
--  SQL-NEXT:    FROM (
--  SQL-NEXT:      SELECT 1 / t3."b" AS "q"
--  SQL-NEXT:      FROM "t" AS t3
--  SQL-NEXT:    ) AS t4
--  SQL-NEXT:    WHERE t2."b" IS NOT DISTINCT FROM t2."b"
--  SQL-NEXT:  )
--  SQL-NEXT:  SELECT t11."a"
--  SQL-NEXT:  FROM w5 AS t6
--  SQL-NEXT:  JOIN (
--  SQL-NEXT:    SELECT DISTINCT t10."a", t8."q"
--  SQL-NEXT:    FROM (
--  SQL-NEXT:      SELECT DISTINCT t7."q"
--  SQL-NEXT:      FROM w5 AS t7
--  SQL-NEXT:    ) AS t8
--  SQL-NEXT:    JOIN (
--  SQL-NEXT:      SELECT t9."a", t9."a" AS "a_2"
--  SQL-NEXT:      FROM "t" AS t9
--  SQL-NEXT:      WHERE t9."a" <> t2."b"
--  SQL-NEXT:    ) AS t10 ON t10."a_2" > t8."q"
--  SQL-NEXT:  ) AS t11 ON (t6."q" IS NOT DISTINCT FROM t11."q")
--  SQL-NEXT:));
--      ROWS:n
-- ROWS-NEXT:2
