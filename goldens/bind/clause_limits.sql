-- Each statement breaks one condition of its clause.
-- RUN: %exit 1 qe-bind --keep-going %s 2>&1 | messages-only | %check

CREATE TABLE t (n BIGINT, s VARCHAR, d DATE, m DECIMAL(5, 2), f DOUBLE);
CREATE TABLE k (a BIGINT, b BIGINT, c BIGINT, u BIGINT UNIQUE, PRIMARY KEY (a, b));
CREATE VIEW v AS SELECT 1 AS x;
PREPARE typed (TINYINT) AS SELECT $1;
PREPARE untyped AS SELECT $2 + $1;

-- A position is a whole number within the select list, and a count is not negative.
SELECT n FROM t ORDER BY 0;
--      CHECK:bind error: position 0 is not in the select list
SELECT n FROM t ORDER BY 1.0;
-- CHECK-NEXT:bind error: position 1.0 is not in the select list
SELECT n FROM t ORDER BY s, 2;
-- CHECK-NEXT:bind error: position 2 is not in the select list
SELECT n AS x, s AS x FROM t ORDER BY x;
-- CHECK-NEXT:bind error: ambiguous output name 'x'
SELECT 1 LIMIT 0 - 1;
-- CHECK-NEXT:bind error: LIMIT must not be negative
SELECT 1 OFFSET 0 - 1;
-- CHECK-NEXT:bind error: OFFSET must not be negative
SELECT * EXCLUDE (x) FROM v;
-- CHECK-NEXT:bind error: the select list has no columns left

-- Only a whole key without NULLs decides other columns, and only of its own table.
SELECT c FROM k GROUP BY a;
-- CHECK-NEXT:bind error: column 'k.c' must be in GROUP BY or inside an aggregate
SELECT c FROM k GROUP BY u;
-- CHECK-NEXT:bind error: column 'k.c' must be in GROUP BY or inside an aggregate
SELECT n FROM k, t GROUP BY a, b;
-- CHECK-NEXT:bind error: column 't.n' must be in GROUP BY or inside an aggregate
SELECT c FROM k GROUP BY ROLLUP (a, b);
-- CHECK-NEXT:bind error: column 'k.c' must be in GROUP BY or inside an aggregate
SELECT c FROM (SELECT a, c FROM k) GROUP BY a;
-- CHECK-NEXT:bind error: column 'c' must be in GROUP BY or inside an aggregate
SELECT n FROM t HAVING TRUE;
-- CHECK-NEXT:bind error: column 't.n' must be in GROUP BY or inside an aggregate
SELECT sum(n) FROM t GROUP BY 1;
-- CHECK-NEXT:bind error: an aggregate is not allowed in GROUP BY
SELECT grouping(n) FROM t GROUP BY n, 1;
-- CHECK-NEXT:bind error: an aggregate is not allowed in GROUP BY
SELECT rank() OVER () FROM t GROUP BY 1;
-- CHECK-NEXT:bind error: a window function is not allowed in GROUP BY
SELECT 1 FROM t GROUP BY ROLLUP (CUBE (n));
-- CHECK-NEXT:bind error: ROLLUP takes only keys, and lists of keys
SELECT n AS x FROM t GROUP BY t.x;
-- CHECK-NEXT:bind error: unknown column 't.x'
SELECT n AS x, s AS x FROM t GROUP BY x;
-- CHECK-NEXT:bind error: ambiguous alias 'x'
SELECT x + 1 AS x FROM t GROUP BY x;
-- CHECK-NEXT:bind error: unknown column 'x'

-- A join sees only some tables, and names each column once.
FROM t JOIN t u USING (n, n);
-- CHECK-NEXT:bind error: duplicate column 'n'
FROM t RIGHT JOIN LATERAL (SELECT n AS x) ON TRUE;
-- CHECK-NEXT:unsupported error: a RIGHT JOIN whose right side reads its left is not supported
FROM t FULL JOIN LATERAL (SELECT n AS x) ON TRUE;
-- CHECK-NEXT:unsupported error: a FULL JOIN whose right side reads its left is not supported
FROM t SEMI JOIN LATERAL (SELECT n AS x) ON TRUE;
-- CHECK-NEXT:unsupported error: a LEFT SEMI JOIN whose right side reads its left is not supported
FROM t, v RIGHT JOIN range(n) ON TRUE;
-- CHECK-NEXT:bind error: unknown column 'n'
FROM t, v FULL JOIN range(n) ON TRUE;
-- CHECK-NEXT:bind error: unknown column 'n'
FROM t, v RIGHT SEMI JOIN range(n) ON TRUE;
-- CHECK-NEXT:bind error: unknown column 'n'
FROM t, v RIGHT ANTI JOIN range(n) ON TRUE;
-- CHECK-NEXT:bind error: unknown column 'n'
FROM t, v JOIN k ON a = n;
-- CHECK-NEXT:bind error: unknown column 'n'
FROM v w (x, y);
-- CHECK-NEXT:bind error: 'w' has 1 columns, and 2 names are given

-- These named queries and set operations are malformed.
WITH w AS (SELECT 1), W AS (SELECT 2) FROM w;
-- CHECK-NEXT:bind error: WITH names 'W' twice
WITH RECURSIVE w AS (FROM w UNION SELECT 1) FROM w;
-- CHECK-NEXT:bind error: 'w' may read itself only after its last UNION
WITH RECURSIVE w AS (SELECT 1 EXCEPT FROM w) FROM w;
-- CHECK-NEXT:bind error: 'w' may read itself only after its last UNION
WITH RECURSIVE w AS (SELECT 1 UNION SELECT (FROM w)) FROM w;
-- CHECK-NEXT:unsupported error: a recursive query that reads itself in a subquery is not supported
WITH RECURSIVE w AS (SELECT 1 UNION BY NAME FROM w) FROM w;
-- CHECK-NEXT:unsupported error: BY NAME in a recursive query is not supported
WITH RECURSIVE w AS (SELECT 1 UNION SELECT 1, 2 FROM w) FROM w;
-- CHECK-NEXT:bind error: UNION has 1 columns on its left and 2 on its right
WITH RECURSIVE w (x) AS (SELECT 1.0 UNION SELECT x * 1.5 FROM w) FROM w;
-- CHECK-NEXT:bind error: column 'x' is DECIMAL(38,1) in the first round, and DECIMAL(38,2) in the next
-- CHECK-NEXT:write CAST(x * 1.5 AS DECIMAL(38,1)) here, or cast both parts to a type that suits both
SELECT 1 UNION SELECT 1 UNION SELECT 1, 2;
-- CHECK-NEXT:bind error: UNION has 1 columns on its left and 2 on its right
SELECT 1 AS x UNION BY NAME SELECT 1 AS y, 2 AS Y;
-- CHECK-NEXT:bind error: BY NAME needs distinct names, and 'Y' is repeated

-- These statements do not fit their tables or parameters.
CREATE TABLE u AS SELECT 1 AS x, 2 AS X;
-- CHECK-NEXT:bind error: duplicate column 'X'
CREATE VIEW u AS SELECT 1 AS x, 2 AS X;
-- CHECK-NEXT:bind error: duplicate column 'X'
CREATE OR REPLACE VIEW V AS FROM v;
-- CHECK-NEXT:bind error: view 'v' would read itself
CREATE TABLE u (x INT PRIMARY KEY, y INT PRIMARY KEY);
-- CHECK-NEXT:bind error: a table has at most one PRIMARY KEY
CREATE TABLE u (x INT DEFAULT 1 + (SELECT 1));
-- CHECK-NEXT:bind error: DEFAULT cannot have a subquery
CREATE TABLE u (x INT DEFAULT TRUE);
-- CHECK-NEXT:bind error: column 'x' is INTEGER, and this is BOOLEAN
CREATE TABLE u (x INT REFERENCES t);
-- CHECK-NEXT:bind error: table 't' has no PRIMARY KEY to refer to
CREATE TABLE u (x INT REFERENCES k);
-- CHECK-NEXT:bind error: the foreign key has 1 columns, and refers to 2
CREATE TABLE u (x INT REFERENCES k (c));
-- CHECK-NEXT:bind error: (c) is neither the PRIMARY KEY of 'k' nor UNIQUE there
CREATE TABLE u (x DATE REFERENCES k (u));
-- CHECK-NEXT:bind error: 'x' is DATE, and so cannot refer to BIGINT 'u'
INSERT INTO v VALUES (1);
-- CHECK-NEXT:bind error: 'v' is a view, and holds no rows of its own
INSERT INTO t (n, N) VALUES (1, 1);
-- CHECK-NEXT:bind error: duplicate column 'N'
INSERT INTO t (n) SELECT 1, 2;
-- CHECK-NEXT:bind error: expected 1 columns, found 2
INSERT INTO t (s) VALUES (1);
-- CHECK-NEXT:bind error: column 's' is VARCHAR, and this is BIGINT
INSERT INTO t (n) VALUES (TRUE);
-- CHECK-NEXT:bind error: column 'n' is BIGINT, and this is BOOLEAN
VALUES (DEFAULT);
-- CHECK-NEXT:bind error: DEFAULT stands only in the plain VALUES of an INSERT
EXECUTE typed;
-- CHECK-NEXT:bind error: expected 1 arguments, found 0
EXECUTE typed (128);
-- CHECK-NEXT:bind error: this is out of range for TINYINT
EXECUTE untyped (1, 2, 3);
-- CHECK-NEXT:bind error: expected 2 arguments, found 3
