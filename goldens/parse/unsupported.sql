-- Valid SQL that qe lacks is refused by name, not as a syntax error.
-- RUN: %exit 1 qe-parse --keep-going %s 2>&1 | %check

-- Queries within queries.
SELECT a FROM t WHERE a > ANY (SELECT b FROM u);
--      CHECK:{{.*}}unsupported.sql:[[@LINE-1]]:27: unsupported error: a comparison with ANY or ALL is not supported
-- CHECK-NEXT:SELECT a FROM t WHERE a > ANY (SELECT b FROM u);
-- CHECK-NEXT:                          ^~~~~
SELECT a FROM (SELECT 1 AS a);
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:15: unsupported error: a subquery or parenthesized join in FROM is not supported
-- CHECK-NEXT:SELECT a FROM (SELECT 1 AS a);
-- CHECK-NEXT:              ^
WITH u AS (SELECT 1) SELECT * FROM u;
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:1: unsupported error: WITH is not supported
-- CHECK-NEXT:WITH u AS (SELECT 1) SELECT * FROM u;
-- CHECK-NEXT:^~~~
SELECT 1 UNION SELECT 2;
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:10: unsupported error: UNION is not supported
-- CHECK-NEXT:SELECT 1 UNION SELECT 2;
-- CHECK-NEXT:         ^~~~~

-- Joins, including one whose first word could pass for an alias.
SELECT * FROM t FULL JOIN u ON TRUE;
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:17: unsupported error: FULL JOIN is not supported
-- CHECK-NEXT:SELECT * FROM t FULL JOIN u ON TRUE;
-- CHECK-NEXT:                ^~~~~~~~~
SELECT * FROM t JOIN u USING (a);
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:24: unsupported error: JOIN with USING is not supported
-- CHECK-NEXT:SELECT * FROM t JOIN u USING (a);
-- CHECK-NEXT:                       ^~~~~
SELECT * FROM t SEMI JOIN u ON TRUE;
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:17: unsupported error: SEMI JOIN is not supported
-- CHECK-NEXT:SELECT * FROM t SEMI JOIN u ON TRUE;
-- CHECK-NEXT:                ^~~~~~~~~

-- Aggregates and windows.
SELECT COUNT(DISTINCT a) FROM t;
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:14: unsupported error: DISTINCT in an aggregate is not supported
-- CHECK-NEXT:SELECT COUNT(DISTINCT a) FROM t;
-- CHECK-NEXT:             ^~~~~~~~
SELECT SUM(a) OVER w FROM t;
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:15: unsupported error: a named window is not supported
-- CHECK-NEXT:SELECT SUM(a) OVER w FROM t;
-- CHECK-NEXT:              ^~~~
SELECT a FROM t GROUP BY ROLLUP (a);
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:26: unsupported error: ROLLUP is not supported
-- CHECK-NEXT:SELECT a FROM t GROUP BY ROLLUP (a);
-- CHECK-NEXT:                         ^~~~~~~~

-- Types and statements.
SELECT CAST(a AS BIGNIT);
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:18: unsupported error: type BIGNIT is not supported
-- CHECK-NEXT:SELECT CAST(a AS BIGNIT);
-- CHECK-NEXT:                 ^~~~~~
-- CHECK-NEXT:did you mean 'BIGINT'?
DELETE FROM t;
-- CHECK-NEXT:{{.*}}unsupported.sql:[[@LINE-1]]:1: unsupported error: DELETE is not supported
-- CHECK-NEXT:DELETE FROM t;
-- CHECK-NEXT:^~~~~~
