-- A plan whose With lies between a LIMIT and a stream reads the whole stream, and so must its SQL.
-- RUN: qe-plan --emit sql %s | %check(SQL)
-- RUN: grep '^CREATE\|^INSERT' %s > %t.sql && qe-plan --emit sql %s >> %t.sql
-- RUN: %exit 1 qe-run %s 2>&1 | %match(FAILS)
-- RUN: %exit 1 qe-run %t.sql 2>&1 | %match(FAILS)
-- FAILS:{{.*}}runtime error: division by zero

CREATE TABLE t (a BIGINT, b BIGINT);
INSERT INTO t VALUES (1, 1), (2, 0);

-- Only the second row fails. The join makes the query reach it.
SELECT 1 / l.b AS q FROM t l JOIN t r ON l.a = r.a
WHERE NOT EXISTS (SELECT DISTINCT 1 / s.b FROM t s WHERE s.a > l.a + 1) LIMIT 1;
--      SQL:SELECT t9."q" AS "q"
-- SQL-NEXT:FROM (
-- SQL-NEXT:  WITH w3 AS (
-- SQL-NEXT:    SELECT t1."a", t1."b", t2."a" AS "a_3"
-- SQL-NEXT:    FROM "t" AS t1
-- SQL-NEXT:    JOIN "t" AS t2 ON t1."a" = t2."a"
-- SQL-NEXT:  )
-- SQL-NEXT:  SELECT 1 / t4."b" AS "q"
-- SQL-NEXT:  FROM w3 AS t4
-- SQL-NEXT:  ANTI JOIN (
-- SQL-NEXT:    SELECT DISTINCT 1 / t5."b" AS "c1", t7."a"
-- SQL-NEXT:    FROM "t" AS t5
-- SQL-NEXT:    JOIN (
-- SQL-NEXT:      SELECT DISTINCT t6."a"
-- SQL-NEXT:      FROM w3 AS t6
-- SQL-NEXT:    ) AS t7 ON t5."a" > (t7."a" + 1)
-- SQL-NEXT:  ) AS t8 ON t4."a" = t8."a"
-- SQL-NEXT:) AS t9
-- SQL-NEXT:CROSS JOIN (SELECT 1 AS one) AS t10
-- SQL-NEXT:LIMIT 1;
