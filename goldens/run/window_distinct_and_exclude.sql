-- Confirmed on DuckDB, except that its mode takes the earliest of the values that tie.
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)
-- RUN: %exit 1 qe-run --keep-going --verify %s > %t 2>&1
-- RUN: qe-parse %s > %t.tree
-- RUN: qe-parse --emit text %s | qe-parse | diff %t.tree -

CREATE TABLE t (i BIGINT, k BIGINT, x BIGINT);
INSERT INTO t VALUES (1, 1, 5), (2, 1, 3), (3, 2, 5), (4, 3, NULL), (5, 3, 3), (6, 3, 8);

-- EXCLUDE takes the row, its peers or both out of the frame.
SELECT i, SUM(x) OVER (ORDER BY k RANGE BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING EXCLUDE CURRENT ROW) AS others,
  SUM(x) OVER (ORDER BY k RANGE UNBOUNDED PRECEDING EXCLUDE GROUP) AS earlier,
  COUNT(*) OVER (ORDER BY k GROUPS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE TIES) AS near,
  MAX(i) OVER (ORDER BY i ROWS CURRENT ROW EXCLUDE CURRENT ROW) AS nothing
FROM t ORDER BY i;
--      ROWS:i,others,earlier,near,nothing
-- ROWS-NEXT:1,19,,2,
-- ROWS-NEXT:2,21,,2,
-- ROWS-NEXT:3,19,8,6,
-- ROWS-NEXT:4,24,13,2,
-- ROWS-NEXT:5,21,13,2,
-- ROWS-NEXT:6,16,13,2,

-- EXCLUDE TIES does not put the row into a frame that lacks it.
SELECT i, list(i) OVER (ORDER BY k GROUPS BETWEEN 1 FOLLOWING AND 2 FOLLOWING EXCLUDE TIES) AS later FROM t ORDER BY i;
-- ROWS-EMPTY:
-- ROWS-NEXT:i,later
-- ROWS-NEXT:1,"[3, 4, 5, 6]"
-- ROWS-NEXT:2,"[3, 4, 5, 6]"
-- ROWS-NEXT:3,"[4, 5, 6]"
-- ROWS-NEXT:4,
-- ROWS-NEXT:5,
-- ROWS-NEXT:6,

-- The functions that need the rows themselves.
SELECT i, list(x) OVER w AS list, nth_value(x, 2) OVER w AS second, median(x) OVER w AS median, quantile_disc(x, 1) OVER w AS top,
  product(x) OVER w AS product, string_agg(x, '') OVER w AS text, arg_min(x, i) OVER w AS earliest
FROM t WINDOW w AS (ORDER BY i ROWS BETWEEN 1 PRECEDING AND 2 FOLLOWING EXCLUDE CURRENT ROW) ORDER BY i;
-- ROWS-EMPTY:
-- ROWS-NEXT:i,list,second,median,top,product,text,earliest
-- ROWS-NEXT:1,"[3, 5]",5,4.0,5,15.0,35,3
-- ROWS-NEXT:2,"[5, 5, NULL]",5,5.0,5,25.0,55,5
-- ROWS-NEXT:3,"[3, NULL, 3]",,3.0,3,9.0,33,3
-- ROWS-NEXT:4,"[5, 3, 8]",3,5.0,8,120.0,538,5
-- ROWS-NEXT:5,"[NULL, 8]",8,8.0,8,8.0,8,8
-- ROWS-NEXT:6,[3],,3.0,3,3.0,3,3
SELECT i, mode(x) OVER w AS mode, histogram(x) OVER w AS counts, product(x) OVER (ORDER BY i) AS product, mad(x) OVER w AS mad
FROM t WINDOW w AS (ORDER BY i ROWS 2 PRECEDING) ORDER BY i;
-- ROWS-EMPTY:
-- ROWS-NEXT:i,mode,counts,product,mad
-- ROWS-NEXT:1,5,{5: 1},5.0,0.0
-- ROWS-NEXT:2,3,"{3: 1, 5: 1}",15.0,1.0
-- ROWS-NEXT:3,5,"{3: 1, 5: 2}",75.0,0.0
-- ROWS-NEXT:4,3,"{3: 1, 5: 1}",75.0,1.0
-- ROWS-NEXT:5,3,"{3: 1, 5: 1}",225.0,1.0
-- ROWS-NEXT:6,3,"{3: 1, 8: 1}",1800.0,2.5

-- DISTINCT applies within each frame.
SELECT i, COUNT(DISTINCT x) OVER (PARTITION BY k > 1) AS whole, COUNT(DISTINCT x) OVER (ORDER BY i ROWS 2 PRECEDING) AS sliding,
  SUM(DISTINCT x) OVER (PARTITION BY i % 2 ORDER BY i) AS running, SUM(DISTINCT x) OVER (ORDER BY i ROWS 3 PRECEDING) AS recent,
  SUM(DISTINCT x) FILTER (WHERE i > 1) OVER (ORDER BY k RANGE UNBOUNDED PRECEDING EXCLUDE GROUP) AS earlier
FROM t ORDER BY i;
-- ROWS-EMPTY:
-- ROWS-NEXT:i,whole,sliding,running,recent,earlier
-- ROWS-NEXT:1,2,1,5,5,
-- ROWS-NEXT:2,2,2,3,8,
-- ROWS-NEXT:3,3,2,5,8,3
-- ROWS-NEXT:4,3,2,3,8,8
-- ROWS-NEXT:5,3,2,8,8,8
-- ROWS-NEXT:6,3,2,11,16,8

-- So does the call's own order.
SELECT i, list(DISTINCT x ORDER BY x DESC NULLS LAST) OVER (ORDER BY i) AS seen, string_agg(i, '' ORDER BY i DESC) OVER (PARTITION BY k) AS peers
FROM t ORDER BY i;
-- ROWS-EMPTY:
-- ROWS-NEXT:i,seen,peers
-- ROWS-NEXT:1,[5],21
-- ROWS-NEXT:2,"[5, 3]",21
-- ROWS-NEXT:3,"[5, 3]",3
-- ROWS-NEXT:4,"[5, 3, NULL]",654
-- ROWS-NEXT:5,"[5, 3, NULL]",654
-- ROWS-NEXT:6,"[8, 5, 3, NULL]",654

-- Longer frames.
SELECT SUM(seen) AS seen, SUM(others) AS others FROM (
  SELECT COUNT(DISTINCT value % 10) OVER (ORDER BY value) AS seen,
    SUM(1) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING EXCLUDE CURRENT ROW) AS others
  FROM range(100) AS r (value));
-- ROWS-EMPTY:
-- ROWS-NEXT:seen,others
-- ROWS-NEXT:955,9900

SELECT RANK(DISTINCT x) OVER () FROM t;
-- ROWS-NEXT:{{.*}}window_distinct_and_exclude.sql:[[@LINE-1]]:8: bind error: only an aggregate takes DISTINCT
-- ROWS-NEXT:SELECT RANK(DISTINCT x) OVER () FROM t;
-- ROWS-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~
SELECT LAG(x ORDER BY i) OVER () FROM t;
-- ROWS-NEXT:{{.*}}window_distinct_and_exclude.sql:[[@LINE-1]]:8: unsupported error: ORDER BY in the arguments of LAG is not supported
-- ROWS-NEXT:SELECT LAG(x ORDER BY i) OVER () FROM t;
-- ROWS-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~
