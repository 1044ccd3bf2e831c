-- An AND that is one conjunct stays one, so that its NULL does not come to mask an error.
-- RUN: qe-plan --emit sql %s | %check(SQL)
-- RUN: grep '^CREATE\|^INSERT' %s > %t.sql && qe-plan --emit sql %s >> %t.sql
-- RUN: %exit 1 qe-run %s 2>&1 | %match(FAILS)
-- RUN: %exit 1 qe-run %t.sql 2>&1 | %match(FAILS)
-- FAILS:{{.*}}runtime error: division by zero

CREATE TABLE t (a BIGINT, b BIGINT);
INSERT INTO t VALUES (1, 1), (NULL, 0);

SELECT a FROM t WHERE (a = 1 AND 1 / b = 1) OR 1 = 0;
--      SQL:SELECT t1."a" AS "a"
-- SQL-NEXT:FROM "t" AS t1
-- SQL-NEXT:WHERE COALESCE((t1."a" = 1) AND ((1 / t1."b") = 1), FALSE);
