-- Each optional word and each lookahead shows in the formatted text, which has the same tree.
-- RUN: qe-parse --emit text %s | %check
-- RUN: qe-parse %s > %t.tree
-- RUN: qe-parse --emit text %s | qe-parse | diff %t.tree -

-- The treatment of NULLs may stand in four places.
SELECT f(a IGNORE NULLS ORDER BY b), f(a ORDER BY b IGNORE NULLS), f(ALL a RESPECT NULLS);
--      CHECK:SELECT f(a ORDER BY b) IGNORE NULLS, f(a ORDER BY b) IGNORE NULLS, f(a);
SELECT f(a) IGNORE NULLS FILTER (WHERE b), f(a) FILTER (WHERE b) IGNORE NULLS, f(a) over;
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT f(a) IGNORE NULLS FILTER (WHERE b), f(a) IGNORE NULLS FILTER (WHERE b), f(a) AS over;
SELECT f() OVER (w ROWS (a) PRECEDING EXCLUDE NO OTHERS), f() OVER (GROUPS 1 + 1 PRECEDING);
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT F() OVER (w ROWS BETWEEN (a) PRECEDING AND CURRENT ROW), F() OVER (GROUPS BETWEEN (1 + 1) PRECEDING AND CURRENT ROW);

-- Some calls have keywords between their arguments.
SELECT trim(BOTH FROM a), trim(TRAILING b FROM a), substr(a FOR 2), overlay(a PLACING b FROM 1);
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT btrim(a), rtrim(a, b), substr(a, 1, 2), overlay(a, b, 1);
SELECT extract('YEAR' FROM a), like(a, b), left(a, 1), right(a, 1), current_timestamp, try_cast;
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT date_part('year', a), like(a, b), left(a, 1), right(a, 1), current_timestamp(), try_cast;

-- These are the other spellings of operators and types.
SELECT a ISNULL, a NOTNULL, a IS NOT UNKNOWN, a <=> b, a == SOME (SELECT 1), - -1, -(-a), +1;
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT a IS NULL, a IS NOT NULL, a IS NOT NULL, a IS NOT DISTINCT FROM b, a = ANY (SELECT 1), -(-1), -(-a), +1;
SELECT (a | b) & c, a | (b ^ c), (a << b) >> c, (a ~ b) = c, (a || b) + c, (a IS NULL) IS TRUE;
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT (a | b) & c, a | b ^ c, a << b >> c, (a ~ b) = c, (a || b) + c, (a IS NULL) IS TRUE;
SELECT a::CHARACTER VARYING, a::TIMESTAMP(6) WITHOUT TIME ZONE, a::INT UNSIGNED, 1E+2, .5, ?, ?;
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT CAST(a AS VARCHAR), CAST(a AS TIMESTAMP), CAST(a AS INTEGER UNSIGNED), 1E+2, .5, $1, $2;
SELECT INTERVAL 1 DAY (3), INTERVAL '1 day' x, DATE '2024-01-01' day, INTERVAL '1 day' "hour";
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT INTERVAL '1 day', INTERVAL '1 day' AS x, DATE '2024-01-01' AS day, INTERVAL '1 day' AS "hour";

-- These words are names unless their clause follows.
SELECT 1 window, 2 into, 3 semi, 4 fetch, 5 AS 'x y', (table), (values) FROM lateral, read_csv;
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT 1 AS window, 2 AS into, 3 AS semi, 4 AS fetch, 5 AS "x y", table, values
-- CHECK-NEXT:FROM lateral, read_csv;
WITH recursive AS NOT MATERIALIZED (VALUES ROW (default + 1)) FROM lateral l, LATERAL f(1);
-- CHECK-EMPTY:
-- CHECK-NEXT:WITH recursive AS (VALUES (default + 1))
-- CHECK-NEXT:SELECT *
-- CHECK-NEXT:FROM lateral AS l, f(1);
SELECT * EXCEPT (VALUES (1)) EXCEPT (TABLE t) EXCEPT (SELECT 1);
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT *
-- CHECK-NEXT:EXCEPT
-- CHECK-NEXT:VALUES
-- CHECK-NEXT:  (1)
-- CHECK-NEXT:EXCEPT
-- CHECK-NEXT:SELECT *
-- CHECK-NEXT:FROM t
-- CHECK-NEXT:EXCEPT
-- CHECK-NEXT:SELECT 1;
SELECT * EXCEPT (TABLE t);
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT *
-- CHECK-NEXT:EXCEPT
-- CHECK-NEXT:SELECT *
-- CHECK-NEXT:FROM t;
SELECT * EXCEPT (a), * EXCLUDE b FROM (describe JOIN u USING (a)), (DESCRIBE 'f'), (DESCRIBE FROM t);
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT * EXCLUDE (a), * EXCLUDE (b)
-- CHECK-NEXT:FROM (describe INNER JOIN u USING (a)), (DESCRIBE 'f'), (DESCRIBE SELECT * FROM t);

-- What follows an inner query decides whether its parenthesis holds a query.
SELECT ((SELECT 1) LIMIT 1), ((SELECT 1) OFFSET 1), ((SELECT 1) FETCH NEXT ROW ONLY), ((SELECT 1) + 1);
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT (SELECT 1 LIMIT 1), (SELECT 1 OFFSET 1), (SELECT 1 LIMIT 1), (SELECT 1) + 1;
SELECT ((SELECT 1) ORDER BY 1), ((SELECT 1) INTERSECT SELECT 2), ((SELECT 1) EXCEPT SELECT 2);
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT (SELECT 1 ORDER BY 1), (SELECT 1 INTERSECT SELECT 2), (SELECT 1 EXCEPT SELECT 2);
SELECT ((SELECT 1) |> LIMIT 1), (VALUES ROW (1));
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT (SELECT 1 LIMIT 1), (VALUES (1));
SELECT 1 GROUP BY (a), (f(a, b)) + 1, ((a), b), (), (SELECT a, b);
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT 1
-- CHECK-NEXT:GROUP BY a, f(a, b) + 1, (a, b), (), (SELECT a, b);
WITH v AS MATERIALIZED (SELECT 1) (WITH w AS (SELECT 2) SELECT 3);
-- CHECK-EMPTY:
-- CHECK-NEXT:WITH v AS (SELECT 1)
-- CHECK-NEXT:(WITH w AS (SELECT 2) SELECT 3);
SELECT ALL 1 OFFSET 1 ROW LIMIT ALL;
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT 1
-- CHECK-NEXT:OFFSET 1;

-- These are the optional words of joins and statements.
FROM t FULL OUTER JOIN u ON a RIGHT OUTER JOIN v ON b JOIN LATERAL (SELECT 1) ANTI JOIN w ON c;
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT *
-- CHECK-NEXT:FROM t
-- CHECK-NEXT:  FULL JOIN u ON a
-- CHECK-NEXT:  RIGHT JOIN v ON b
-- CHECK-NEXT:  INNER JOIN LATERAL (SELECT 1)
-- CHECK-NEXT:  LEFT ANTI JOIN w ON c;
FROM read_ndjson('f', a => [], b := [1, 'x', true], c = {'k': 'INT', select: DATE}, d = false);
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT *
-- CHECK-NEXT:FROM read_json('f', a = [], b = [1, 'x', TRUE], c = {'k': 'INT', 'select': 'DATE'}, d = FALSE);
CREATE TEMPORARY TABLE t (a INT NULL CONSTRAINT c REFERENCES u MATCH SIMPLE ON UPDATE SET NULL ON DELETE RESTRICT,);
-- CHECK-EMPTY:
-- CHECK-NEXT:CREATE TABLE t (
-- CHECK-NEXT:  a INTEGER,
-- CHECK-NEXT:  FOREIGN KEY (a) REFERENCES u
-- CHECK-NEXT:);
CREATE UNIQUE INDEX ON t (a ASC, b DESC);
-- CHECK-EMPTY:
-- CHECK-NEXT:CREATE UNIQUE INDEX ON t (a, b);
COPY t (a, b) TO STDOUT WITH (x 1, y z, w);
-- CHECK-EMPTY:
-- CHECK-NEXT:COPY (SELECT a, b FROM t) TO '-' (X '1', Y 'z', W);
DEALLOCATE PREPARE p;
-- CHECK-EMPTY:
-- CHECK-NEXT:DEALLOCATE p;
