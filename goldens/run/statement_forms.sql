-- The shorter and longer forms of statements. Their formatted text parses to the same tree.
-- RUN: %exit 1 qe-run --keep-going --format csv %s 2>&1 | %check
-- RUN: qe-parse %s > %t.tree
-- RUN: qe-parse --emit text %s | qe-parse | diff %t.tree -

-- Names without types rename the query's first columns, and take their types.
CREATE TABLE t (u, v) AS SELECT 1, 'a', 2.5 AS w;
SELECT u + 1 AS u, v, w FROM t;
--      CHECK:u,v,w
-- CHECK-NEXT:2,a,2.5
CREATE TABLE wide (u, v) AS SELECT 1;
-- CHECK-NEXT:{{.*}}statement_forms.sql:[[@LINE-1]]:23: bind error: 'wide' has 1 columns, and 2 names are given
-- CHECK-NEXT:CREATE TABLE wide (u, v) AS SELECT 1;
-- CHECK-NEXT:                      ^
CREATE TABLE twice (u, U) AS SELECT 1, 2;
-- CHECK-NEXT:{{.*}}statement_forms.sql:[[@LINE-1]]:40: bind error: duplicate column 'U'
-- CHECK-NEXT:CREATE TABLE twice (u, U) AS SELECT 1, 2;
-- CHECK-NEXT:                                       ^

-- An index without a name gets a free one. The key holds until both of these are dropped.
CREATE UNIQUE INDEX ON t (u);
CREATE UNIQUE INDEX ON t (u);
DROP INDEX t_u_idx;
INSERT INTO t (u) VALUES (1);
-- CHECK-NEXT:{{.*}}statement_forms.sql:[[@LINE-1]]:26: runtime error: table 't' already has a row with u = 1
-- CHECK-NEXT:INSERT INTO t (u) VALUES (1);
-- CHECK-NEXT:                         ^~~
DROP INDEX t_u_idx1;
INSERT INTO t (u) VALUES (1);
CREATE UNIQUE INDEX ON t (u);
-- CHECK-NEXT:{{.*}}statement_forms.sql:[[@LINE-1]]:24: runtime error: table 't' already has a row with u = 1
-- CHECK-NEXT:CREATE UNIQUE INDEX ON t (u);
-- CHECK-NEXT:                       ^

-- DROP takes all of its names or none.
CREATE TABLE other AS TABLE t;
DROP TABLE t, missing, other;
-- CHECK-NEXT:{{.*}}statement_forms.sql:[[@LINE-1]]:15: bind error: unknown table 'missing'
-- CHECK-NEXT:DROP TABLE t, missing, other;
-- CHECK-NEXT:              ^~~~~~~
SELECT COUNT(*) AS n FROM t, other;
-- CHECK-EMPTY:
-- CHECK-NEXT:n
-- CHECK-NEXT:4
DROP TABLE IF EXISTS t, missing, other;
TABLE t;
-- CHECK-NEXT:{{.*}}statement_forms.sql:[[@LINE-1]]:7: bind error: unknown table 't'
-- CHECK-NEXT:TABLE t;
-- CHECK-NEXT:      ^
TABLE other;
-- CHECK-NEXT:{{.*}}statement_forms.sql:[[@LINE-1]]:7: bind error: unknown table 'other'
-- CHECK-NEXT:TABLE other;
-- CHECK-NEXT:      ^~~~~

-- Without types, the highest parameter says how many arguments there are.
PREPARE second AS SELECT $2 AS x;
EXECUTE second (1, 2);
-- CHECK-EMPTY:
-- CHECK-NEXT:x
-- CHECK-NEXT:2
EXECUTE second (1, 2, 3);
-- CHECK-NEXT:{{.*}}statement_forms.sql:[[@LINE-1]]:9: bind error: expected 2 arguments, found 3
-- CHECK-NEXT:EXECUTE second (1, 2, 3);
-- CHECK-NEXT:        ^~~~~~
PREPARE none AS SELECT '$1' AS x;
EXECUTE none (1);
-- CHECK-NEXT:{{.*}}statement_forms.sql:[[@LINE-1]]:9: bind error: expected 0 arguments, found 1
-- CHECK-NEXT:EXECUTE none (1);
-- CHECK-NEXT:        ^~~~

-- The keys of the rows that a DELETE leaves still hold, also after an INSERT has failed.
CREATE TABLE keyed (k BIGINT PRIMARY KEY) AS VALUES (1), (2), (3);
DELETE FROM keyed WHERE k = 1;
INSERT INTO keyed VALUES (1), (3);
-- CHECK-NEXT:{{.*}}statement_forms.sql:[[@LINE-1]]:31: runtime error: table 'keyed' already has a row with k = 3
-- CHECK-NEXT:INSERT INTO keyed VALUES (1), (3);
-- CHECK-NEXT:                              ^~~
INSERT INTO keyed VALUES (1), (4);
SELECT SUM(k) AS total FROM keyed;
-- CHECK-EMPTY:
-- CHECK-NEXT:total
-- CHECK-NEXT:10
