-- RUN: %exit 1 qe-parse --keep-going %s 2>&1 | %check

-- EXISTS takes a SELECT in parentheses.
SELECT a FROM t WHERE EXISTS SELECT 1;
--      CHECK:{{.*}}subquery_errors.sql:[[@LINE-1]]:30: parse error: expected '(', found the keyword SELECT
-- CHECK-NEXT:SELECT a FROM t WHERE EXISTS SELECT 1;
-- CHECK-NEXT:                             ^~~~~~
SELECT a FROM t WHERE EXISTS (1);
-- CHECK-NEXT:{{.*}}subquery_errors.sql:[[@LINE-1]]:31: parse error: expected SELECT, found '1'
-- CHECK-NEXT:SELECT a FROM t WHERE EXISTS (1);
-- CHECK-NEXT:                              ^

-- A subquery must be closed.
SELECT a FROM t WHERE a IN (SELECT b FROM u;
-- CHECK-NEXT:{{.*}}subquery_errors.sql:[[@LINE-1]]:44: parse error: expected ')', found ';'
-- CHECK-NEXT:SELECT a FROM t WHERE a IN (SELECT b FROM u;
-- CHECK-NEXT:                                           ^

-- An error inside one keeps its place in the statement.
SELECT a FROM t WHERE a = (SELECT b FROM u WHERE b IN (SELECT FROM v));
-- CHECK-NEXT:{{.*}}subquery_errors.sql:[[@LINE-1]]:63: parse error: expected an expression, found the keyword FROM
-- CHECK-NEXT:SELECT a FROM t WHERE a = (SELECT b FROM u WHERE b IN (SELECT FROM v));
-- CHECK-NEXT:                                                              ^~~~
SELECT a FROM t WHERE a = (SELECT b FROM u LIMIT -1);
-- CHECK-NEXT:{{.*}}subquery_errors.sql:[[@LINE-1]]:50: parse error: expected a non-negative integer after LIMIT, found '-'
-- CHECK-NEXT:SELECT a FROM t WHERE a = (SELECT b FROM u LIMIT -1);
-- CHECK-NEXT:                                                 ^

-- EXPLAIN wraps only a whole statement.
SELECT a FROM t WHERE EXISTS (EXPLAIN SELECT 1);
-- CHECK-NEXT:{{.*}}subquery_errors.sql:[[@LINE-1]]:31: parse error: expected SELECT, found the keyword EXPLAIN
-- CHECK-NEXT:SELECT a FROM t WHERE EXISTS (EXPLAIN SELECT 1);
-- CHECK-NEXT:                              ^~~~~~~
