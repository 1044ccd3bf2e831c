-- Each statement lacks one thing that its clause needs, or has one too many.
-- RUN: %exit 1 qe-parse --keep-going %s 2>&1 | messages-only | %check
-- RUN: %exit 1 qe-parse -c 'CREATE OR REPLACE TABLE IF NOT EXISTS t (a INT)'
-- RUN: %exit 1 qe-parse -c 'SELECT f(a ORDER BY a) WITHIN GROUP (ORDER BY a)'
-- RUN: %exit 1 qe-parse -c 'FROM t |> AGGREGATE GROUP'

-- A size or a count is an unquoted whole number of 64 bits.
SELECT CAST(a AS DECIMAL('5'));
--      CHECK:parse error: expected a non-negative integer as a size, found a string
SELECT CAST(a AS DECIMAL(1.5));
-- CHECK-NEXT:parse error: expected a non-negative integer as a size, found '1.5'
SELECT CAST(a AS DECIMAL(99999999999999999999));
-- CHECK-NEXT:parse error: expected a non-negative integer as a size, found '99999999999999999999'
SELECT INTERVAL '1' DAY (x);
-- CHECK-NEXT:parse error: expected a non-negative integer as a precision, found 'x'
SELECT INTERVAL '1' DAY (1;
-- CHECK-NEXT:parse error: expected ')', found ';'
SELECT 1 OFFSET -1;
-- CHECK-NEXT:parse error: expected a non-negative integer after OFFSET, found '-'
SELECT 1 FETCH FIRST 1.5 ROWS ONLY;
-- CHECK-NEXT:parse error: expected a non-negative integer after FETCH, found '1.5'

-- A type is an unquoted word.
SELECT a::"int";
-- CHECK-NEXT:parse error: expected a type, found '"int"'
SELECT a::select;
-- CHECK-NEXT:parse error: expected a type, found the keyword SELECT
SELECT a::INT[;
-- CHECK-NEXT:parse error: expected a non-negative integer as a length, found ';'
SELECT a::TIME WITH TIME ZONE;
-- CHECK-NEXT:unsupported error: TIME WITH TIME ZONE is not supported
SELECT a::TIMESTAMP(3);
-- CHECK-NEXT:unsupported error: a precision other than microseconds or nanoseconds is not supported
SELECT a::DATE WITHOUT TIME ZONE;
-- CHECK-NEXT:parse error: expected the end of the statement, found 'TIME'
SELECT TIMESTAMP WITHOUT TIME ZONE 1;
-- CHECK-NEXT:parse error: expected a string, found '1'
SELECT DATE 1;
-- CHECK-NEXT:parse error: expected the end of the statement, found '1'

-- A query has one limit and one offset.
SELECT 1 LIMIT 1 LIMIT 2;
-- CHECK-NEXT:parse error: expected the end of the statement, found the keyword LIMIT
SELECT 1 OFFSET 1 OFFSET 2;
-- CHECK-NEXT:parse error: expected the end of the statement, found the keyword OFFSET
SELECT 1 LIMIT 1 FETCH FIRST ROW ONLY;
-- CHECK-NEXT:parse error: expected the end of the statement, found 'FETCH'
SELECT 1 FETCH NEXT 2 ONLY;
-- CHECK-NEXT:parse error: expected ROWS, found 'ONLY'
SELECT 1 FETCH NEXT 2 ROWS;
-- CHECK-NEXT:parse error: expected ONLY, found ';'
FROM t SELECT a FROM u;
-- CHECK-NEXT:parse error: expected the end of the statement, found the keyword FROM

-- A call's clauses are complete.
SELECT extract(1 FROM a);
-- CHECK-NEXT:parse error: expected a field, such as YEAR, found '1'
SELECT extract(year a);
-- CHECK-NEXT:parse error: expected FROM, found 'a'
SELECT position(a, b);
-- CHECK-NEXT:parse error: expected IN, found ','
SELECT substr(a, 1 FOR 2);
-- CHECK-NEXT:parse error: expected ')', found 'FOR'
SELECT f(a FROM 1);
-- CHECK-NEXT:parse error: expected ')', found the keyword FROM
SELECT f(ALL DISTINCT a);
-- CHECK-NEXT:parse error: expected an expression, found the keyword DISTINCT
SELECT f(a) WITHIN GROUP (a);
-- CHECK-NEXT:parse error: expected ORDER BY, found 'a'
SELECT f(a) WITHIN GROUP (ORDER BY a;
-- CHECK-NEXT:parse error: expected ')', found ';'
SELECT f(a) FILTER (a);
-- CHECK-NEXT:parse error: expected WHERE, found 'a'
SELECT f(a) FILTER (WHERE a;
-- CHECK-NEXT:parse error: expected ')', found ';'
SELECT f(a) OVER (PARTITION a);
-- CHECK-NEXT:parse error: expected BY, found 'a'
SELECT f(a) OVER (ROWS BETWEEN CURRENT ROW CURRENT ROW);
-- CHECK-NEXT:parse error: expected AND, found 'CURRENT'
SELECT "f"(a);
-- CHECK-NEXT:parse error: expected the end of the statement, found '('

-- So are operators.
SELECT a + ANY (SELECT 1);
-- CHECK-NEXT:parse error: expected an expression, found the keyword SELECT
SELECT a = ANY ();
-- CHECK-NEXT:parse error: expected an expression, found ')'
SELECT a BETWEEN 1 2;
-- CHECK-NEXT:parse error: expected AND, found '2'
SELECT a NOT SIMILAR b;
-- CHECK-NEXT:parse error: expected the end of the statement, found the keyword NOT
SELECT a IS 1;
-- CHECK-NEXT:parse error: expected NULL, found '1'
SELECT a {;
-- CHECK-NEXT:parse error: expected the end of the statement, found '{'
SELECT CAST(a INT);
-- CHECK-NEXT:parse error: expected AS, found 'INT'
SELECT CAST(a AS INT;
-- CHECK-NEXT:parse error: expected ')', found ';'
SELECT CASE WHEN a 1 END;
-- CHECK-NEXT:parse error: expected THEN, found '1'
SELECT $;
-- CHECK-NEXT:parse error: unexpected character '$'
SELECT 1e+;
-- CHECK-NEXT:parse error: malformed number
SELECT 1 AS '';
-- CHECK-NEXT:parse error: expected an alias, found a string
SELECT * REPLACE (1 a) FROM t;
-- CHECK-NEXT:parse error: expected AS, found 'a'
SELECT * REPLACE (1 AS a FROM t;
-- CHECK-NEXT:parse error: expected ')', found the keyword FROM
SELECT DISTINCT ON a FROM t;
-- CHECK-NEXT:parse error: expected '(', found 'a'
SELECT a FROM t GROUP a;
-- CHECK-NEXT:parse error: expected BY, found 'a'
SELECT a FROM t GROUP BY ROLLUP (a;
-- CHECK-NEXT:parse error: expected ')', found ';'
SELECT a FROM t ORDER a;
-- CHECK-NEXT:parse error: expected BY, found 'a'
SELECT a FROM t ORDER BY a ASC DESC;
-- CHECK-NEXT:parse error: expected the end of the statement, found the keyword DESC
SELECT 1 UNION DISTINCT ALL SELECT 2;
-- CHECK-NEXT:parse error: expected SELECT, found the keyword ALL

-- These joins and files are malformed.
FROM t NATURAL u;
-- CHECK-NEXT:parse error: expected JOIN, found 'u'
FROM t INNER OUTER JOIN u ON a;
-- CHECK-NEXT:parse error: expected JOIN, found the keyword OUTER
FROM t CROSS JOIN u ON a;
-- CHECK-NEXT:parse error: expected the end of the statement, found the keyword ON
FROM (t JOIN u ON a;
-- CHECK-NEXT:parse error: expected ')', found ';'
FROM (SHOW TABLES) (a);
-- CHECK-NEXT:parse error: expected the end of the statement, found '('
FROM 'f.csv' (1);
-- CHECK-NEXT:parse error: expected the end of the statement, found '('
FROM read_csv(1);
-- CHECK-NEXT:parse error: expected a file's path in single quotes, found '1'
FROM read_csv('f', a 1);
-- CHECK-NEXT:parse error: expected '=', found '1'
FROM read_csv('f', a = b);
-- CHECK-NEXT:parse error: expected a string, a number, TRUE or FALSE, found 'b'
FROM read_csv('f', a = [1);
-- CHECK-NEXT:parse error: expected ']', found ')'
FROM read_csv('f', a = {b INT});
-- CHECK-NEXT:parse error: expected ':', found 'INT'
FROM read_csv('f', a = {b: INT);
-- CHECK-NEXT:parse error: expected '}', found ')'
FROM read_csv('f';
-- CHECK-NEXT:parse error: expected ')', found ';'

-- So are these pipe operators.
FROM t |> AGGREGATE GROUP BY *;
-- CHECK-NEXT:parse error: * is no grouping key
FROM t |> AGGREGATE GROUP BY CUBE (a);
-- CHECK-NEXT:unsupported error: a grouping set in AGGREGATE is not supported
FROM t |> AGGREGATE GROUP BY a ASC;
-- CHECK-NEXT:unsupported error: a direction in AGGREGATE is not supported
FROM t |> SET a 1;
-- CHECK-NEXT:parse error: expected '=', found '1'
FROM t |> 1;
-- CHECK-NEXT:parse error: expected a pipe operator, such as WHERE, found '1'

-- And so are these statements.
EXPLAIN 1;
-- CHECK-NEXT:parse error: expected a query, found '1'
CREATE INDEX IF NOT EXISTS ON t (a);
-- CHECK-NEXT:parse error: expected a name, found the keyword ON
CREATE VIEW ON t;
-- CHECK-NEXT:parse error: expected a name, found the keyword ON
CREATE VIEW s.v AS SELECT 1;
-- CHECK-NEXT:unsupported error: a schema is not supported
CREATE VIEW v SELECT 1;
-- CHECK-NEXT:parse error: expected AS, found the keyword SELECT
CREATE INDEX i t (a);
-- CHECK-NEXT:parse error: expected ON, found 't'
CREATE INDEX i ON t (a;
-- CHECK-NEXT:parse error: expected ')', found ';'
CREATE TABLE t (a, b);
-- CHECK-NEXT:parse error: expected a type, found ','
CREATE TABLE t (a INT DEFAULT 1 DEFAULT 2);
-- CHECK-NEXT:parse error: a column has at most one DEFAULT
CREATE TABLE t (a INT REFERENCES s.u);
-- CHECK-NEXT:unsupported error: a schema is not supported
CREATE TABLE t (a INT REFERENCES u MATCH PARTIAL);
-- CHECK-NEXT:unsupported error: MATCH PARTIAL is not supported
CREATE TABLE t (a INT REFERENCES u ON UPDATE x);
-- CHECK-NEXT:parse error: expected NO ACTION or RESTRICT, found 'x'
CREATE TABLE t (a INT, FOREIGN KEY (a) u);
-- CHECK-NEXT:parse error: expected REFERENCES, found 'u'
INSERT INTO t 1;
-- CHECK-NEXT:parse error: expected VALUES or a query, found '1'
DELETE FROM t USING u;
-- CHECK-NEXT:unsupported error: DELETE with USING is not supported
DROP TABLE s.t;
-- CHECK-NEXT:unsupported error: a schema is not supported
PREPARE p (INT AS SELECT 1;
-- CHECK-NEXT:parse error: expected ')', found the keyword AS
WITH w (SELECT 1) SELECT 1;
-- CHECK-NEXT:parse error: expected a column name, found the keyword SELECT
WITH w AS (SELECT 1) DELETE FROM t;
-- CHECK-NEXT:unsupported error: DELETE after WITH or PREPARE is not supported
COPY t 'f';
-- CHECK-NEXT:parse error: expected TO, found a string
COPY t TO f;
-- CHECK-NEXT:parse error: expected a path in single quotes, found 'f'
COPY t TO 'f' (1);
-- CHECK-NEXT:parse error: expected an option, such as FORMAT, found '1'
COPY t TO 'f' (HEADER;
-- CHECK-NEXT:parse error: expected ')', found ';'
