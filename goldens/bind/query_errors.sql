-- RUN: %exit 1 qe-bind --no-header --keep-going %s 2>&1 | %check

CREATE TABLE t (g VARCHAR, a BIGINT);

-- The inputs of a set operation, and the rows of VALUES, must agree.
SELECT a FROM t UNION SELECT g, a FROM t;
--      CHECK:{{.*}}query_errors.sql:[[@LINE-1]]:17: bind error: UNION has 1 columns on its left and 2 on its right
-- CHECK-NEXT:SELECT a FROM t UNION SELECT g, a FROM t;
-- CHECK-NEXT:                ^~~~~
SELECT a FROM t INTERSECT SELECT g FROM t;
-- CHECK-NEXT:{{.*}}query_errors.sql:[[@LINE-1]]:17: bind error: column 1 of INTERSECT cannot mix BIGINT and VARCHAR
-- CHECK-NEXT:SELECT a FROM t INTERSECT SELECT g FROM t;
-- CHECK-NEXT:                ^~~~~~~~~
VALUES (1, 2), (3);
-- CHECK-NEXT:{{.*}}query_errors.sql:[[@LINE-1]]:16: bind error: expected 2 values, found 1
-- CHECK-NEXT:VALUES (1, 2), (3);
-- CHECK-NEXT:               ^~~

-- A derived table does not see its neighbours without LATERAL, nor keep its names under an alias.
SELECT * FROM t, (SELECT t.a) d;
-- CHECK-NEXT:{{.*}}query_errors.sql:[[@LINE-1]]:26: bind error: unknown table or alias 't'
-- CHECK-NEXT:SELECT * FROM t, (SELECT t.a) d;
-- CHECK-NEXT:                         ^
SELECT t.a FROM (SELECT a FROM t) d;
-- CHECK-NEXT:{{.*}}query_errors.sql:[[@LINE-1]]:8: bind error: unknown table or alias 't'
-- CHECK-NEXT:SELECT t.a FROM (SELECT a FROM t) d;
-- CHECK-NEXT:       ^
SELECT * FROM t AS u (x, y, z);
-- CHECK-NEXT:{{.*}}query_errors.sql:[[@LINE-1]]:29: bind error: 'u' has 2 columns, and 3 names are given
-- CHECK-NEXT:SELECT * FROM t AS u (x, y, z);
-- CHECK-NEXT:                            ^
SELECT * FROM t RIGHT JOIN LATERAL (SELECT t.a) d ON TRUE;
-- CHECK-NEXT:{{.*}}query_errors.sql:[[@LINE-1]]:17: unsupported error: a RIGHT JOIN whose right side reads its left is not supported
-- CHECK-NEXT:SELECT * FROM t RIGHT JOIN LATERAL (SELECT t.a) d ON TRUE;
-- CHECK-NEXT:                ^~~~~~~~~~

-- USING needs its column on both sides, and a semi join shows only one side.
SELECT * FROM t JOIN (SELECT 1 AS b) d USING (a);
-- CHECK-NEXT:{{.*}}query_errors.sql:[[@LINE-1]]:47: bind error: unknown column 'a'
-- CHECK-NEXT:SELECT * FROM t JOIN (SELECT 1 AS b) d USING (a);
-- CHECK-NEXT:                                              ^
SELECT u.a FROM t LEFT SEMI JOIN t u ON TRUE;
-- CHECK-NEXT:{{.*}}query_errors.sql:[[@LINE-1]]:8: bind error: unknown table or alias 'u'
-- CHECK-NEXT:SELECT u.a FROM t LEFT SEMI JOIN t u ON TRUE;
-- CHECK-NEXT:       ^

-- A recursive query has the types of its first round, and reads itself only in its last part.
WITH RECURSIVE c AS (SELECT 1 AS n UNION ALL SELECT n * 1.5 FROM c) SELECT * FROM c;
-- CHECK-NEXT:{{.*}}query_errors.sql:[[@LINE-1]]:53: bind error: column 'n' is BIGINT in the first round, and DECIMAL(21,1) in the next
-- CHECK-NEXT:WITH RECURSIVE c AS (SELECT 1 AS n UNION ALL SELECT n * 1.5 FROM c) SELECT * FROM c;
-- CHECK-NEXT:                                                    ^~~~~~~
-- CHECK-NEXT:write CAST(n * 1.5 AS BIGINT) here, or cast both parts to a type that suits both
WITH RECURSIVE c AS (SELECT n FROM c UNION ALL SELECT 1) SELECT * FROM c;
-- CHECK-NEXT:{{.*}}query_errors.sql:[[@LINE-1]]:36: bind error: 'c' may read itself only after its last UNION
-- CHECK-NEXT:WITH RECURSIVE c AS (SELECT n FROM c UNION ALL SELECT 1) SELECT * FROM c;
-- CHECK-NEXT:                                   ^
WITH RECURSIVE c AS (SELECT 1 AS n UNION ALL SELECT (SELECT MAX(n) FROM c)) SELECT * FROM c;
-- CHECK-NEXT:{{.*}}query_errors.sql:[[@LINE-1]]:73: unsupported error: a recursive query that reads itself in a subquery is not supported
-- CHECK-NEXT:WITH RECURSIVE c AS (SELECT 1 AS n UNION ALL SELECT (SELECT MAX(n) FROM c)) SELECT * FROM c;
-- CHECK-NEXT:                                                                        ^
WITH c AS (SELECT 1), c AS (SELECT 2) SELECT * FROM c;
-- CHECK-NEXT:{{.*}}query_errors.sql:[[@LINE-1]]:23: bind error: WITH names 'c' twice
-- CHECK-NEXT:WITH c AS (SELECT 1), c AS (SELECT 2) SELECT * FROM c;
-- CHECK-NEXT:                      ^

-- GROUPING takes keys.
SELECT GROUPING(a) FROM t GROUP BY CUBE (g);
-- CHECK-NEXT:{{.*}}query_errors.sql:[[@LINE-1]]:17: bind error: GROUPING takes only the keys of GROUP BY
-- CHECK-NEXT:SELECT GROUPING(a) FROM t GROUP BY CUBE (g);
-- CHECK-NEXT:                ^

-- A frame runs forward, and its offset suits its key.
SELECT COUNT(*) OVER (ROWS BETWEEN 1 FOLLOWING AND CURRENT ROW) FROM t;
-- CHECK-NEXT:{{.*}}query_errors.sql:[[@LINE-1]]:23: bind error: this frame ends before it starts
-- CHECK-NEXT:SELECT COUNT(*) OVER (ROWS BETWEEN 1 FOLLOWING AND CURRENT ROW) FROM t;
-- CHECK-NEXT:                      ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
SELECT COUNT(*) OVER (ORDER BY g RANGE 1 PRECEDING) FROM t;
-- CHECK-NEXT:{{.*}}query_errors.sql:[[@LINE-1]]:34: bind error: a RANGE frame with an offset cannot be ordered by VARCHAR
-- CHECK-NEXT:SELECT COUNT(*) OVER (ORDER BY g RANGE 1 PRECEDING) FROM t;
-- CHECK-NEXT:                                 ^~~~~~~~~~~~~~~~~
SELECT COUNT(*) OVER (ORDER BY a ROWS -1 PRECEDING) FROM t;
-- CHECK-NEXT:{{.*}}query_errors.sql:[[@LINE-1]]:39: bind error: this frame's offset must be an integer that is not negative
-- CHECK-NEXT:SELECT COUNT(*) OVER (ORDER BY a ROWS -1 PRECEDING) FROM t;
-- CHECK-NEXT:                                      ^~
SELECT COUNT(*) OVER (w ORDER BY a) FROM t WINDOW w AS (ORDER BY g);
-- CHECK-NEXT:{{.*}}query_errors.sql:[[@LINE-1]]:23: bind error: a window can add only the ORDER BY or frame that 'w' lacks
-- CHECK-NEXT:SELECT COUNT(*) OVER (w ORDER BY a) FROM t WINDOW w AS (ORDER BY g);
-- CHECK-NEXT:                      ^

-- Counts, steps and units are constants.
SELECT a FROM t LIMIT a;
-- CHECK-NEXT:{{.*}}query_errors.sql:[[@LINE-1]]:23: unsupported error: LIMIT is supported only as a constant
-- CHECK-NEXT:SELECT a FROM t LIMIT a;
-- CHECK-NEXT:                      ^
SELECT * FROM range(1, 5, 0);
-- CHECK-NEXT:{{.*}}query_errors.sql:[[@LINE-1]]:27: bind error: a series cannot step by 0
-- CHECK-NEXT:SELECT * FROM range(1, 5, 0);
-- CHECK-NEXT:                          ^
SELECT date_part('yeer', DATE '2024-01-01');
-- CHECK-NEXT:{{.*}}query_errors.sql:[[@LINE-1]]:18: bind error: unknown unit 'yeer'
-- CHECK-NEXT:SELECT date_part('yeer', DATE '2024-01-01');
-- CHECK-NEXT:                 ^~~~~~
-- CHECK-NEXT:did you mean 'year'?

-- A parameter needs a value.
SELECT $limit;
-- CHECK-NEXT:{{.*}}query_errors.sql:[[@LINE-1]]:8: bind error: parameter $limit has no value
-- CHECK-NEXT:SELECT $limit;
-- CHECK-NEXT:       ^~~~~~

-- A FILTER's columns count when deciding whose aggregate it is.
SELECT (SELECT COUNT(*) FILTER (WHERE t.a > 1)) FROM t;
-- CHECK-NEXT:{{.*}}query_errors.sql:[[@LINE-1]]:16: unsupported error: an aggregate of only an outer query's columns is not supported
-- CHECK-NEXT:SELECT (SELECT COUNT(*) FILTER (WHERE t.a > 1)) FROM t;
-- CHECK-NEXT:               ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~

-- A table has one primary key.
CREATE TABLE u (a INT PRIMARY KEY, b INT PRIMARY KEY);
-- CHECK-NEXT:{{.*}}query_errors.sql:[[@LINE-1]]:14: bind error: a table has at most one PRIMARY KEY
-- CHECK-NEXT:CREATE TABLE u (a INT PRIMARY KEY, b INT PRIMARY KEY);
-- CHECK-NEXT:             ^
