-- RUN: %engines qe-run --format csv %s | %check
-- RUN: qe-run --verify %s > %t 2>&1
-- RUN: qe-run %s > %t.direct && qe-bind %s | qe-plan --from plan | qe-run --from plan | diff %t.direct -

CREATE TABLE t (g VARCHAR, a BIGINT);
INSERT INTO t VALUES ('x', 1), ('x', 2), ('x', 2), ('y', 5), ('y', NULL), (NULL, 7);

-- DISTINCT and FILTER belong to one call each. FILTER also keeps the argument from failing.
SELECT COUNT(DISTINCT a) AS kinds, SUM(DISTINCT a) AS s, SUM(12 / (a - 1)) FILTER (WHERE a > 1) AS safe, COUNT() AS all_rows, COUNT(g, a) AS pairs FROM t;
--      CHECK:kinds,s,safe,all_rows,pairs
-- CHECK-NEXT:4,15,29,6,4

-- ORDER BY orders what STRING_AGG and FIRST_VALUE see.
SELECT string_agg(g, '-' ORDER BY a DESC NULLS LAST) AS s, string_agg(DISTINCT g, '' ORDER BY g) AS d FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:s,d
-- CHECK-NEXT:y-x-x-x-y,xy
SELECT first_value(a ORDER BY a DESC) AS top, first_value(a ORDER BY a DESC) IGNORE NULLS AS known FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:top,known
-- CHECK-NEXT:,7

-- Percentiles interpolate.
SELECT median(a) AS m, percentile_cont(0.875) WITHIN GROUP (ORDER BY a) AS high,
       percentile_cont(0.875) WITHIN GROUP (ORDER BY a DESC) AS low FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:m,high,low
-- CHECK-NEXT:2.0,6.0,1.5

-- Statistics. A sample of one has no variance.
SELECT g, var_pop(a) AS p, round(stddev(a), 6) AS s, regr_slope(2 * a + 1, a) AS slope, regr_count(a, a) AS n
FROM t WHERE a <> 2 OR g = 'x' GROUP BY g HAVING g = 'y' OR g IS NULL ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,p,s,slope,n
-- CHECK-NEXT:y,0.0,,,1
-- CHECK-NEXT:,0.0,,,1
SELECT var_samp(a) AS v, corr(a, -a) AS c FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:v,c
-- CHECK-NEXT:6.3,-1.0

-- Logic and bits.
SELECT bool_and(a > 0) AS all_positive, bool_or(a > 9) AS any_large, bit_or(a) AS o, bit_xor(a) AS x FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:all_positive,any_large,o,x
-- CHECK-NEXT:true,false,7,3

-- A FILTER that reads the subquery's rows makes the call the subquery's own.
SELECT a, (SELECT SUM(t.a) FILTER (WHERE u.a = 2) FROM t u) AS twice FROM t WHERE a = 5;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,twice
-- CHECK-NEXT:5,10
