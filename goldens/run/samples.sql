-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)
-- RUN: %exit 1 qe-run --keep-going --verify %s > %t 2>&1
-- RUN: qe-parse %s > %t.tree
-- RUN: qe-parse --emit text %s | qe-parse | diff %t.tree -

CREATE TABLE t AS SELECT value AS a FROM range(1000);

-- A number of rows is exact, and so is a reservoir's percentage. No row comes twice.
SELECT COUNT(*) AS n, COUNT(DISTINCT a) AS d FROM t USING SAMPLE 10;
--      ROWS:n,d
-- ROWS-NEXT:10,10
SELECT COUNT(*) AS n FROM t TABLESAMPLE RESERVOIR (2.55%);
-- ROWS-EMPTY:
-- ROWS-NEXT:n
-- ROWS-NEXT:26
SELECT COUNT(*) AS n FROM t AS u TABLESAMPLE (5000 ROWS);
-- ROWS-EMPTY:
-- ROWS-NEXT:n
-- ROWS-NEXT:1000

-- Otherwise each row has that chance.
SELECT COUNT(*) BETWEEN 70 AND 130 AS near FROM t USING SAMPLE 10%;
-- ROWS-EMPTY:
-- ROWS-NEXT:near
-- ROWS-NEXT:true
SELECT COUNT(*) BETWEEN 450 AND 550 AS near FROM t TABLESAMPLE BERNOULLI (50);
-- ROWS-EMPTY:
-- ROWS-NEXT:near
-- ROWS-NEXT:true
SELECT (SELECT COUNT(*) FROM t TABLESAMPLE 0 PERCENT) AS none, (SELECT COUNT(*) FROM t USING SAMPLE 100% (system)) AS every;
-- ROWS-EMPTY:
-- ROWS-NEXT:none,every
-- ROWS-NEXT:0,1000

-- USING SAMPLE comes before WHERE, wherever it is written.
SELECT COUNT(*) BETWEEN 30 AND 70 AS near FROM t WHERE a < 500 USING SAMPLE 100 ROWS;
-- ROWS-EMPTY:
-- ROWS-NEXT:near
-- ROWS-NEXT:true

-- TABLESAMPLE is of one table, and USING SAMPLE of the join.
SELECT COUNT(*) AS n FROM t TABLESAMPLE 3, t AS u TABLESAMPLE 4;
-- ROWS-EMPTY:
-- ROWS-NEXT:n
-- ROWS-NEXT:12
SELECT COUNT(*) AS n FROM t JOIN t AS u USING (a) USING SAMPLE 4;
-- ROWS-EMPTY:
-- ROWS-NEXT:n
-- ROWS-NEXT:4

-- Equal seeds give equal samples, and two samples without a seed differ.
SELECT COUNT(*) AS n FROM t TABLESAMPLE 20 REPEATABLE (7) JOIN t AS u TABLESAMPLE 20 (reservoir, 7) USING (a);
-- ROWS-EMPTY:
-- ROWS-NEXT:n
-- ROWS-NEXT:20
SELECT COUNT(*) < 5 AS few FROM t TABLESAMPLE 20 JOIN t AS u TABLESAMPLE 20 USING (a);
-- ROWS-EMPTY:
-- ROWS-NEXT:few
-- ROWS-NEXT:true

-- The rows are the same on every run, and keep their order.
FROM t USING SAMPLE 3;
-- ROWS-EMPTY:
-- ROWS-NEXT:a
-- ROWS-NEXT:263
-- ROWS-NEXT:271
-- ROWS-NEXT:838

-- The words are still names.
SELECT sample FROM t tablesample (sample) WHERE tablesample.sample = 1;
-- ROWS-EMPTY:
-- ROWS-NEXT:sample
-- ROWS-NEXT:1

FROM t USING SAMPLE 101%;
-- ROWS-NEXT:{{.*}}samples.sql:[[@LINE-1]]:21: bind error: a sample's percentage must be from 0 to 100
-- ROWS-NEXT:FROM t USING SAMPLE 101%;
-- ROWS-NEXT:                    ^~~
FROM t USING SAMPLE 1.5 ROWS;
-- ROWS-NEXT:{{.*}}samples.sql:[[@LINE-1]]:21: bind error: a sample's size must be a BIGINT, not DECIMAL(2,1)
-- ROWS-NEXT:FROM t USING SAMPLE 1.5 ROWS;
-- ROWS-NEXT:                    ^~~
