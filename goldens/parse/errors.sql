-- RUN: %exit 1 qe-parse --keep-going %s 2>&1 | %check

-- A message says what was expected and what was found.
SELEC 1;
--      CHECK:{{.*}}errors.sql:[[@LINE-1]]:1: parse error: expected a statement, such as SELECT, found 'SELEC'
-- CHECK-NEXT:SELEC 1;
-- CHECK-NEXT:^~~~~
SELECT a + FROM t;
-- CHECK-NEXT:{{.*}}errors.sql:[[@LINE-1]]:12: parse error: expected an expression, found the keyword FROM
-- CHECK-NEXT:SELECT a + FROM t;
-- CHECK-NEXT:           ^~~~
SELECT (1 + 2;
-- CHECK-NEXT:{{.*}}errors.sql:[[@LINE-1]]:14: parse error: expected ')', found ';'
-- CHECK-NEXT:SELECT (1 + 2;
-- CHECK-NEXT:             ^
SELECT a FROM t JOIN u;
-- CHECK-NEXT:{{.*}}errors.sql:[[@LINE-1]]:23: parse error: expected ON, found ';'
-- CHECK-NEXT:SELECT a FROM t JOIN u;
-- CHECK-NEXT:                      ^
SELECT CASE WHEN a THEN 1;
-- CHECK-NEXT:{{.*}}errors.sql:[[@LINE-1]]:26: parse error: expected END, found ';'
-- CHECK-NEXT:SELECT CASE WHEN a THEN 1;
-- CHECK-NEXT:                         ^

-- Without AS, a reserved word is no alias.
SELECT a end FROM t;
-- CHECK-NEXT:{{.*}}errors.sql:[[@LINE-1]]:10: parse error: expected the end of the statement, found the keyword END
-- CHECK-NEXT:SELECT a end FROM t;
-- CHECK-NEXT:         ^~~

-- LIMIT takes a plain count, and comes last.
SELECT a FROM t LIMIT -1;
-- CHECK-NEXT:{{.*}}errors.sql:[[@LINE-1]]:23: parse error: expected a non-negative integer after LIMIT, found '-'
-- CHECK-NEXT:SELECT a FROM t LIMIT -1;
-- CHECK-NEXT:                      ^
SELECT a FROM t LIMIT 1.5;
-- CHECK-NEXT:{{.*}}errors.sql:[[@LINE-1]]:23: parse error: expected a non-negative integer after LIMIT, found '1.5'
-- CHECK-NEXT:SELECT a FROM t LIMIT 1.5;
-- CHECK-NEXT:                      ^~~
SELECT a FROM t LIMIT 1 ORDER BY a;
-- CHECK-NEXT:{{.*}}errors.sql:[[@LINE-1]]:25: parse error: expected the end of the statement, found the keyword ORDER
-- CHECK-NEXT:SELECT a FROM t LIMIT 1 ORDER BY a;
-- CHECK-NEXT:                        ^~~~~

-- Malformed tokens.
SELECT 0x1F;
-- CHECK-NEXT:{{.*}}errors.sql:[[@LINE-1]]:8: parse error: malformed number
-- CHECK-NEXT:SELECT 0x1F;
-- CHECK-NEXT:       ^~~~
SELECT a ? b;
-- CHECK-NEXT:{{.*}}errors.sql:[[@LINE-1]]:10: parse error: expected the end of the statement, found '?'
-- CHECK-NEXT:SELECT a ? b;
-- CHECK-NEXT:         ^
SELECT "" FROM t;
-- CHECK-NEXT:{{.*}}errors.sql:[[@LINE-1]]:8: parse error: a quoted name cannot be empty
-- CHECK-NEXT:SELECT "" FROM t;
-- CHECK-NEXT:       ^~

-- The place is the line within the statement, and the column counts characters.
SELECT 'é',
       'ü' 'x';
-- CHECK-NEXT:{{.*}}errors.sql:[[@LINE-1]]:12: parse error: expected the end of the statement, found a string
-- CHECK-NEXT:       'ü' 'x';
-- CHECK-NEXT:           ^~~
