-- The shorter and longer forms of statements. Their formatted text parses to the same tree.
-- RUN: %exit 1 qe-run --keep-going --format csv %s 2>&1 | %check
-- RUN: qe-parse %s > %t.tree
-- RUN: qe-parse --emit text %s | qe-parse | diff %t.tree -

-- Names without types rename the query's first columns, and take their types.
CREATE TABLE t (u, v) AS SELECT 1, 'a', 2.5 AS w;
SELECT u + 1 AS u, v, w FROM t;
CREATE TABLE wide (u, v) AS SELECT 1;
CREATE TABLE twice (u, U) AS SELECT 1, 2;

-- An index without a name gets a free one. The key holds until both of these are dropped.
CREATE UNIQUE INDEX ON t (u);
CREATE UNIQUE INDEX ON t (u);
DROP INDEX t_u_idx;
INSERT INTO t (u) VALUES (1);
DROP INDEX t_u_idx1;
INSERT INTO t (u) VALUES (1);
CREATE UNIQUE INDEX ON t (u);

-- DROP takes all of its names or none.
CREATE TABLE other AS TABLE t;
DROP TABLE t, missing, other;
SELECT COUNT(*) AS n FROM t, other;
DROP TABLE IF EXISTS t, missing, other;
TABLE t;
TABLE other;

-- Without types, the highest parameter says how many arguments there are.
PREPARE second AS SELECT $2 AS x;
EXECUTE second (1, 2);
EXECUTE second (1, 2, 3);
PREPARE none AS SELECT '$1' AS x;
EXECUTE none (1);

-- The keys of the rows that a DELETE leaves still hold, also after an INSERT has failed.
CREATE TABLE keyed (k BIGINT PRIMARY KEY) AS VALUES (1), (2), (3);
DELETE FROM keyed WHERE k = 1;
INSERT INTO keyed VALUES (1), (3);
INSERT INTO keyed VALUES (1), (4);
SELECT SUM(k) AS total FROM keyed;
