-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)
-- RUN: %exit 1 qe-run --keep-going --verify %s > %t 2>&1
-- RUN: qe-parse %s > %t.tree
-- RUN: qe-parse --emit text %s | qe-parse | diff %t.tree -

CREATE TABLE t (k VARCHAR, y BIGINT, w VARCHAR, n BIGINT,);
INSERT INTO t VALUES ('a', 10, 'x', 1,), ('a', 9, 'y', 2), ('b', 10, NULL, 3), ('b', NULL, 'x', 4),;

-- A list may end in a comma.
SELECT k, SUM(n) AS s, FROM t GROUP BY k, ORDER BY k DESC, LIMIT 1;
--      ROWS:k,s
-- ROWS-NEXT:b,7
SELECT k, FROM t GROUP BY k, QUALIFY RANK() OVER (ORDER BY k,) = 1;
-- ROWS-EMPTY:
-- ROWS-NEXT:k
-- ROWS-NEXT:a

-- The words that are not reserved still name columns after a comma.
SELECT 1 AS a, qualify, window, fetch first FROM (SELECT 2 AS qualify, 3 AS window, 4 AS fetch);
-- ROWS-EMPTY:
-- ROWS-NEXT:a,qualify,window,first
-- ROWS-NEXT:1,2,3,4

-- ORDER BY ALL sorts by every output, from the left.
SELECT k, y FROM t ORDER BY ALL DESC NULLS LAST;
-- ROWS-EMPTY:
-- ROWS-NEXT:k,y
-- ROWS-NEXT:b,10
-- ROWS-NEXT:b,
-- ROWS-NEXT:a,10
-- ROWS-NEXT:a,9
SELECT y FROM t UNION SELECT n FROM t ORDER BY ALL LIMIT 2;
-- ROWS-EMPTY:
-- ROWS-NEXT:y
-- ROWS-NEXT:1
-- ROWS-NEXT:2
FROM t |> SELECT w, n |> ORDER BY ALL |> RENAME w AS weather |> LIMIT 1;
-- ROWS-EMPTY:
-- ROWS-NEXT:weather,n
-- ROWS-NEXT:x,1

-- RENAME keeps a column's place.
SELECT * EXCLUDE w REPLACE (n + 1 AS n) RENAME (k AS key, y AS year) FROM t ORDER BY key, year LIMIT 1;
-- ROWS-EMPTY:
-- ROWS-NEXT:key,year,n
-- ROWS-NEXT:a,9,3
SELECT * RENAME z AS a FROM t;
-- ROWS-NEXT:{{.*}}select_shorthands.sql:[[@LINE-1]]:17: bind error: unknown column 'z'
-- ROWS-NEXT:SELECT * RENAME z AS a FROM t;
-- ROWS-NEXT:                ^
SELECT * RENAME (k AS a, k AS b) FROM t;
-- ROWS-NEXT:{{.*}}select_shorthands.sql:[[@LINE-1]]:26: bind error: column 'k' is renamed twice
-- ROWS-NEXT:SELECT * RENAME (k AS a, k AS b) FROM t;
-- ROWS-NEXT:                         ^

-- COLUMNS repeats its expression, and each output is named after its column.
SELECT MIN(COLUMNS(*)) FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:k,y,w,n
-- ROWS-NEXT:a,9,x,1
SELECT COLUMNS(* EXCLUDE (k, w)) + COLUMNS(* EXCLUDE (k, w)) FROM t ORDER BY ALL LIMIT 1;
-- ROWS-EMPTY:
-- ROWS-NEXT:y,n
-- ROWS-NEXT:18,4
SELECT MAX(COLUMNS('^(y|n)$')) AS "max_\1" FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:max_y,max_n
-- ROWS-NEXT:10,4
SELECT SUM(n) OVER (PARTITION BY COLUMNS('k|w')) FROM t ORDER BY ALL;
-- ROWS-EMPTY:
-- ROWS-NEXT:k,w
-- ROWS-NEXT:3,2
-- ROWS-NEXT:3,5
-- ROWS-NEXT:7,3
-- ROWS-NEXT:7,5

SELECT COLUMNS(['n', 'K']) FROM t WHERE n = 1;
-- ROWS-EMPTY:
-- ROWS-NEXT:k,n
-- ROWS-NEXT:a,1
SELECT COLUMNS(name -> name > 'n') FROM t WHERE n = 1;
-- ROWS-EMPTY:
-- ROWS-NEXT:y,w
-- ROWS-NEXT:10,x
SELECT COLUMNS(['z']) FROM t;
-- ROWS-NEXT:{{.*}}select_shorthands.sql:[[@LINE-1]]:16: bind error: unknown column 'z'
-- ROWS-NEXT:SELECT COLUMNS(['z']) FROM t;
-- ROWS-NEXT:               ^~~~~

-- Where those names would collide, the outputs are named by their text.
SELECT MIN(COLUMNS('y')), MAX(COLUMNS('y')) FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:MIN(y),MAX(y)
-- ROWS-NEXT:9,10
SELECT COLUMNS('n') FROM t a JOIN t b ON a.n = b.n + 3;
-- ROWS-EMPTY:
-- ROWS-NEXT:a.n,b.n
-- ROWS-NEXT:4,1
SELECT COLUMNS(b.* EXCLUDE (y)) FROM t a JOIN t b USING (n) WHERE n = 1;
-- ROWS-EMPTY:
-- ROWS-NEXT:k,w,n
-- ROWS-NEXT:a,x,1

-- A condition must hold for each column, and a key stands for all of them.
SELECT n FROM t WHERE COLUMNS(*) IS NOT NULL AND COLUMNS('y|n') > 1;
-- ROWS-EMPTY:
-- ROWS-NEXT:n
-- ROWS-NEXT:2
SELECT COLUMNS('k|y'), COUNT(*) AS c FROM t GROUP BY COLUMNS('k|y') ORDER BY COLUMNS('k|y') DESC LIMIT 1;
-- ROWS-EMPTY:
-- ROWS-NEXT:k,y,c
-- ROWS-NEXT:b,,1

SELECT COLUMNS('z') FROM t;
-- ROWS-NEXT:{{.*}}select_shorthands.sql:[[@LINE-1]]:8: bind error: COLUMNS picks no column
-- ROWS-NEXT:SELECT COLUMNS('z') FROM t;
-- ROWS-NEXT:       ^~~~~~~~~~~~
SELECT COLUMNS('(') FROM t;
-- ROWS-NEXT:{{.*}}select_shorthands.sql:[[@LINE-1]]:16: bind error: malformed regular expression: missing ): (
-- ROWS-NEXT:SELECT COLUMNS('(') FROM t;
-- ROWS-NEXT:               ^~~
SELECT COLUMNS(1) FROM t;
-- ROWS-NEXT:{{.*}}select_shorthands.sql:[[@LINE-1]]:16: bind error: COLUMNS takes *, a regular expression, a list of names or a lambda
-- ROWS-NEXT:SELECT COLUMNS(1) FROM t;
-- ROWS-NEXT:               ^
SELECT COLUMNS('y') + COLUMNS('n') FROM t;
-- ROWS-NEXT:{{.*}}select_shorthands.sql:[[@LINE-1]]:23: bind error: every COLUMNS in one expression must be the same
-- ROWS-NEXT:SELECT COLUMNS('y') + COLUMNS('n') FROM t;
-- ROWS-NEXT:                      ^~~~~~~~~~~~
SELECT COLUMNS('y') AS "\1" FROM t;
-- ROWS-NEXT:{{.*}}select_shorthands.sql:[[@LINE-1]]:24: bind error: COLUMNS has no group 1
-- ROWS-NEXT:SELECT COLUMNS('y') AS "\1" FROM t;
-- ROWS-NEXT:                       ^~~~
