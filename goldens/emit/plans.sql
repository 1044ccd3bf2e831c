-- The optimizer's plans hold what no query says directly.
-- RUN: qe-plan --emit sql %s | %check(QE)
-- RUN: qe-plan --emit sql --dialect postgres %s | %check(POSTGRES)

CREATE TABLE t (a BIGINT, b BIGINT);
INSERT INTO t VALUES (1, 0), (2, NULL), (NULL, 2), (2, 2);

-- A NULL-aware anti join drops a row unless each comparison is FALSE.
SELECT a FROM t WHERE a NOT IN (SELECT u.b FROM t u WHERE u.a = t.b);
--            QE:SELECT t1."a" AS "a"
--       QE-NEXT:FROM "t" AS t1
--       QE-NEXT:ANTI JOIN "t" AS t2 ON t1."b" = t2."a" AND COALESCE(t1."a" = t2."b", TRUE);
--      POSTGRES:SELECT t1."a" AS "a"
-- POSTGRES-NEXT:FROM "t" AS t1
-- POSTGRES-NEXT:WHERE NOT EXISTS (
-- POSTGRES-NEXT:  SELECT 1 AS one
-- POSTGRES-NEXT:  FROM "t" AS t2
-- POSTGRES-NEXT:  WHERE t1."b" = t2."a"
-- POSTGRES-NEXT:    AND COALESCE(t1."a" = t2."b", TRUE)
-- POSTGRES-NEXT:);

-- PostgreSQL has no full join without a key, so it gets a left join and the rest.
SELECT l.a, r.b FROM t l FULL JOIN t r ON l.a < r.b;
--      QE-EMPTY:
--       QE-NEXT:SELECT t1."a" AS "l.a", t2."b" AS "r.b"
--       QE-NEXT:FROM "t" AS t1
--       QE-NEXT:FULL JOIN "t" AS t2 ON t1."a" < t2."b";
-- POSTGRES-EMPTY:
-- POSTGRES-NEXT:SELECT t5."a" AS "l.a", t5."b" AS "r.b"
-- POSTGRES-NEXT:FROM (
-- POSTGRES-NEXT:  (
-- POSTGRES-NEXT:    SELECT t1."a", t2."b"
-- POSTGRES-NEXT:    FROM "t" AS t1
-- POSTGRES-NEXT:    LEFT JOIN "t" AS t2 ON t1."a" < t2."b"
-- POSTGRES-NEXT:  ) UNION ALL (
-- POSTGRES-NEXT:    SELECT CAST(NULL AS BIGINT) AS "a", t3."b"
-- POSTGRES-NEXT:    FROM "t" AS t3
-- POSTGRES-NEXT:    WHERE NOT EXISTS (
-- POSTGRES-NEXT:      SELECT 1 AS one
-- POSTGRES-NEXT:      FROM "t" AS t4
-- POSTGRES-NEXT:      WHERE t4."a" < t3."b"
-- POSTGRES-NEXT:    )
-- POSTGRES-NEXT:  )
-- POSTGRES-NEXT:) AS t5;

-- Only qe keeps a subquery's order, so for others its keys are carried outward.
SELECT ROW_NUMBER() OVER () AS n, a FROM (SELECT a FROM t ORDER BY b LIMIT 3) AS first;
--      QE-EMPTY:
--       QE-NEXT:SELECT ROW_NUMBER() OVER () AS "n", t2."a" AS "a"
--       QE-NEXT:FROM (
--       QE-NEXT:  SELECT t1."a"
--       QE-NEXT:  FROM "t" AS t1
--       QE-NEXT:  ORDER BY t1."b" NULLS LAST
--       QE-NEXT:  LIMIT 3
--       QE-NEXT:) AS t2;
-- POSTGRES-EMPTY:
-- POSTGRES-NEXT:SELECT ROW_NUMBER() OVER (ORDER BY t2."key" NULLS LAST) AS "n", t2."a" AS "a"
-- POSTGRES-NEXT:FROM (
-- POSTGRES-NEXT:  SELECT t1."a", t1."b" AS "key"
-- POSTGRES-NEXT:  FROM "t" AS t1
-- POSTGRES-NEXT:  ORDER BY t1."b" NULLS LAST
-- POSTGRES-NEXT:  LIMIT 3
-- POSTGRES-NEXT:) AS t2
-- POSTGRES-NEXT:ORDER BY t2."key" NULLS LAST;

-- A shared query's name hides no table.
CREATE TABLE w2 (a BIGINT);
WITH c AS (SELECT a FROM t) SELECT a FROM c UNION ALL SELECT c.a FROM c, w2;
--      QE-EMPTY:
--       QE-NEXT:WITH w3 AS (
--       QE-NEXT:  SELECT t1."a"
--       QE-NEXT:  FROM "t" AS t1
--       QE-NEXT:)
--       QE-NEXT:SELECT t7."a" AS "a"
--       QE-NEXT:FROM (
--       QE-NEXT:  (
--       QE-NEXT:    SELECT t4."a"
--       QE-NEXT:    FROM w3 AS t4
--       QE-NEXT:  ) UNION ALL (
--       QE-NEXT:    SELECT t5."a"
--       QE-NEXT:    FROM w3 AS t5
--       QE-NEXT:    CROSS JOIN "w2" AS t6
--       QE-NEXT:  )
--       QE-NEXT:) AS t7;
-- POSTGRES-EMPTY:
-- POSTGRES-NEXT:WITH w3 AS (
-- POSTGRES-NEXT:  SELECT t1."a"
-- POSTGRES-NEXT:  FROM "t" AS t1
-- POSTGRES-NEXT:)
-- POSTGRES-NEXT:SELECT t7."a" AS "a"
-- POSTGRES-NEXT:FROM (
-- POSTGRES-NEXT:  (
-- POSTGRES-NEXT:    SELECT t4."a"
-- POSTGRES-NEXT:    FROM w3 AS t4
-- POSTGRES-NEXT:  ) UNION ALL (
-- POSTGRES-NEXT:    SELECT t5."a"
-- POSTGRES-NEXT:    FROM w3 AS t5
-- POSTGRES-NEXT:    CROSS JOIN "w2" AS t6
-- POSTGRES-NEXT:  )
-- POSTGRES-NEXT:) AS t7;
