-- Lists, modes, percentiles and the aggregates that are made of others. Confirmed on DuckDB, except
-- for what it lacks, which was worked out from the definitions: IGNORE NULLS, WITHIN GROUP in
-- listagg, a count of two arguments, the approximate percentiles, and sums and means of intervals.
-- Where keys tie, DuckDB takes the first row, and it may show either of two equal zeros.
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)
-- RUN: %exit 1 qe-run --keep-going --verify %s > %t 2>&1
-- RUN: qe-parse %s > %t.tree
-- RUN: qe-parse --emit text %s | qe-parse | diff %t.tree -

CREATE TABLE t (k VARCHAR, y BIGINT, w VARCHAR, n BIGINT);
INSERT INTO t VALUES ('a', 10, 'x', 1), ('a', 9, 'y', 2), ('b', 10, NULL, 3), ('b', NULL, 'x', 4), ('b', 9, 'z', 7);

-- A list keeps NULLs, unless it is told not to.
SELECT array_agg(y) AS a, list(w ORDER BY n DESC) AS b, list(DISTINCT y ORDER BY y) AS c, list(y) FILTER (WHERE n > 2) AS d FROM t;
--      ROWS:a,b,c,d
-- ROWS-NEXT:"[10, 9, 10, NULL, 9]","[z, x, NULL, y, x]","[9, 10, NULL]","[10, NULL, 9]"
SELECT k, array_agg(w IGNORE NULLS) AS a, list([n, y]) AS b, list({'w': w}) AS c FROM t GROUP BY k ORDER BY k;
-- ROWS-EMPTY:
-- ROWS-NEXT:k,a,b,c
-- ROWS-NEXT:a,"[x, y]","{{\[\[}}1, 10], [2, 9]]","{{\[\{}}w: x}, {w: y}]"
-- ROWS-NEXT:b,"[x, z]","{{\[\[}}3, 10], [4, NULL], [7, 9]]","{{\[\{}}w: NULL}, {w: x}, {w: z}]"
SELECT string_agg(w) AS a, group_concat(n, '-') AS b, listagg(w, '' ORDER BY n DESC) AS c FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:a,b,c
-- ROWS-NEXT:"x,y,x,z",1-2-3-4-7,zxyx
SELECT listagg(w, '') WITHIN GROUP (ORDER BY n DESC) AS a FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:a
-- ROWS-NEXT:zxyx

SELECT count_if(y > 9) AS a, countif(w = 'q') AS b, approx_count_distinct(w) AS c, count(DISTINCT k, y) AS d FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:a,b,c,d
-- ROWS-NEXT:2,0,3,4
SELECT first(y ORDER BY n DESC) AS a, last(w) FILTER (WHERE n < 4) AS b, arbitrary(k) AS c FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:a,b,c
-- ROWS-NEXT:9,,a

-- A row with a NULL key never counts, and one with a NULL value only in the last two.
SELECT arg_min(w, n) AS a, argmin(n, w || k) AS b, min_by(w, y + n) AS c, arg_max(w, n % 4) AS d, argmax(y, n) AS e, max_by(w, y) AS f FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:a,b,c,d,e,f
-- ROWS-NEXT:x,1,x,z,9,x
SELECT arg_max_null(w, n) FILTER (WHERE n < 4) AS a, arg_min_null(y, n) FILTER (WHERE n > 3) AS b FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:a,b
-- ROWS-NEXT:,
SELECT arg_max(n, y) AS a, arg_min(n, y) AS b, arg_max(n, y ORDER BY n) AS c FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:a,b,c
-- ROWS-NEXT:3,2,1
SELECT max(n, 2) AS a, min(y, 9) AS b, arg_max(k, n, 2) AS c FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:a,b,c
-- ROWS-NEXT:"[7, 4]","[9, 9, 10, 10]","[b, b]"

-- Of values that tie, the mode is the smallest.
SELECT mode(w) AS a, mode(y) AS b, mode() WITHIN GROUP (ORDER BY y DESC) AS c, histogram(y) AS d, histogram(w) AS e FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:a,b,c,d,e
-- ROWS-NEXT:x,9,10,"{9: 2, 10: 2}","{x: 2, y: 1, z: 1}"

SELECT quantile(n, 0.4) AS a, quantile_disc(n, 0.41) AS b, quantile_disc(n, 0) AS c, quantile_disc(w, 1) AS d, quantile_disc(n, -0.4) AS e FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:a,b,c,d,e
-- ROWS-NEXT:2,3,1,z,4
SELECT percentile_disc(0.4) WITHIN GROUP (ORDER BY n DESC) AS a, percentile_disc(0) WITHIN GROUP (ORDER BY n DESC) AS b FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:a,b
-- ROWS-NEXT:4,7
SELECT quantile_disc(value, 0.07) AS a, quantile_disc(value, [0.25, 0.5]) AS b, quantile_cont(value, [0.25, 0.5]) AS c FROM range(1, 101) AS r (value);
-- ROWS-EMPTY:
-- ROWS-NEXT:a,b,c
-- ROWS-NEXT:7,"[25, 50]","[25.75, 50.5]"
SELECT approx_median(n) AS a, approx_quantile(n, 0.5) AS b, reservoir_quantile(n, 0.5, 100) AS c FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:a,b,c
-- ROWS-NEXT:3.0,3,3
SELECT approx_percentile_cont(0.9, 100) WITHIN GROUP (ORDER BY n) AS a, approx_percentile_cont(n, 0.25) AS b FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:a,b
-- ROWS-NEXT:5.800000000000001,2.0

-- These weights stand for the values 1, 1, 1 and 9.
SELECT approx_percentile_cont_with_weight(w, 0.75) WITHIN GROUP (ORDER BY v) AS a, approx_percentile_cont_with_weight(v, w / 4e0, 0.75) AS b
FROM (VALUES (9, 1), (1, 3), (5, 0), (7, NULL)) AS s (v, w);
-- ROWS-EMPTY:
-- ROWS-NEXT:a,b
-- ROWS-NEXT:3.0,3.0

SELECT product(n) AS a, product(DISTINCT y) AS b, round(geomean(n), 9) AS c, round(geometric_mean(y), 9) AS d, weighted_avg(y, n) AS e, wavg(n, y) AS f FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:a,b,c,d,e,f
-- ROWS-NEXT:168.0,90.0,2.786518023,9.486832981,9.307692307692308,3.1842105263157894
SELECT round(skewness(n), 9) AS a, round(kurtosis(n), 9) AS b, mad(n) AS c, round(entropy(w), 9) AS d, round(sem(n), 9) AS e FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:a,b,c,d,e
-- ROWS-NEXT:1.032658539,1.128515486,1.0,1.5,0.920869155
SELECT skewness(n) FILTER (WHERE n < 3) AS a, kurtosis(n) FILTER (WHERE n < 4) AS b, kurtosis(5) AS c FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:a,b,c
-- ROWS-NEXT:,,

SELECT list(n) AS a, count_if(n > 0) AS b, arg_max(n, n) AS c, mode(n) AS d, histogram(n) AS e, product(n) AS f, quantile(n, [0.5]) AS g, mad(n) AS h FROM t WHERE FALSE;
-- ROWS-EMPTY:
-- ROWS-NEXT:a,b,c,d,e,f,g,h
-- ROWS-NEXT:,,,,,,,

-- What is left of a mean's months goes to its days, and of those to its time.
SELECT sum(x) AS a, avg(x) AS b FROM (VALUES (INTERVAL '1 month'), (INTERVAL '1 day'), (NULL), (INTERVAL '3 seconds')) AS s (x);
-- ROWS-EMPTY:
-- ROWS-NEXT:a,b
-- ROWS-NEXT:1 mons 1 days 3 secs,10 days 8 hours 1 secs
SELECT median(x) AS a, quantile_disc(x, 0.5) AS b FROM (VALUES (INTERVAL '1 hour'), (INTERVAL '3 days')) AS s (x);
-- ROWS-EMPTY:
-- ROWS-NEXT:a,b
-- ROWS-NEXT:1 days 12 hours 30 mins,1 hours
SELECT avg(x) AS a, median(x) AS b, median(CAST(x AS TIMESTAMP)) AS c FROM (VALUES (DATE '2024-01-01'), (DATE '2024-01-04')) AS s (x);
-- ROWS-EMPTY:
-- ROWS-NEXT:a,b,c
-- ROWS-NEXT:2024-01-02T12:00:00,2024-01-02T12:00:00,2024-01-02T12:00:00
SELECT avg(x) AS a FROM (VALUES (TIME '10:00:00'), (TIME '11:00:01')) AS s (x);
-- ROWS-EMPTY:
-- ROWS-NEXT:a
-- ROWS-NEXT:10:30:00.500
SELECT avg(x) = TIMESTAMPTZ '2024-03-31 01:00:00Z' AS a FROM (VALUES (TIMESTAMPTZ '2024-03-31 00:00:00Z'), (TIMESTAMPTZ '2024-03-31 02:00:00Z')) AS s (x);
-- ROWS-EMPTY:
-- ROWS-NEXT:a
-- ROWS-NEXT:true
SELECT sum(INTERVAL '600000 years') AS a FROM t;
-- ROWS-NEXT:{{.*}}more_aggregates.sql:[[@LINE-1]]:8: runtime error: INTERVAL overflow
-- ROWS-NEXT:SELECT sum(INTERVAL '600000 years') AS a FROM t;
-- ROWS-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~

-- Equal values count as one, also inside a list.
SELECT count(DISTINCT x) AS a, min(x) AS b, mode(x) AS c, list(DISTINCT x) AS d, first(x) AS e FROM (VALUES ([-0e0]), ([0e0])) AS s (x);
-- ROWS-EMPTY:
-- ROWS-NEXT:a,b,c,d,e
-- ROWS-NEXT:1,[0.0],[0.0],{{\[\[}}0.0]],[-0.0]
SELECT count(DISTINCT x) AS a FROM (VALUES (INTERVAL '1 day'), (INTERVAL '24 hours')) AS s (x);
-- ROWS-EMPTY:
-- ROWS-NEXT:a
-- ROWS-NEXT:1
SELECT min({'y': y, 'w': w}) AS a, max([n]) AS b, max(CAST(w AS BLOB)) AS c, count([y]) AS d, last([w]) AS e FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:a,b,c,d,e
-- ROWS-NEXT:"{y: 9, w: y}",[7],z,5,[z]

SELECT max(n, y) FROM t;
-- ROWS-NEXT:{{.*}}more_aggregates.sql:[[@LINE-1]]:15: bind error: the last argument of MAX is a number of values, and must be a positive constant
-- ROWS-NEXT:SELECT max(n, y) FROM t;
-- ROWS-NEXT:              ^
-- ROWS-NEXT:greatest and least compare their arguments
SELECT quantile(n, 2) FROM t;
-- ROWS-NEXT:{{.*}}more_aggregates.sql:[[@LINE-1]]:20: bind error: a percentile must be from 0 to 1
-- ROWS-NEXT:SELECT quantile(n, 2) FROM t;
-- ROWS-NEXT:                   ^
SELECT quantile(n, n) FROM t;
-- ROWS-NEXT:{{.*}}more_aggregates.sql:[[@LINE-1]]:20: unsupported error: PERCENTILE_DISC with a second argument that is not constant is not supported
-- ROWS-NEXT:SELECT quantile(n, n) FROM t;
-- ROWS-NEXT:                   ^
SELECT count_if(n) FROM t;
-- ROWS-NEXT:{{.*}}more_aggregates.sql:[[@LINE-1]]:8: bind error: COUNT_IF needs a BOOLEAN, not BIGINT
-- ROWS-NEXT:SELECT count_if(n) FROM t;
-- ROWS-NEXT:       ^~~~~~~~~~~
SELECT product(w) FROM t;
-- ROWS-NEXT:{{.*}}more_aggregates.sql:[[@LINE-1]]:8: bind error: PRODUCT needs a number, not VARCHAR
-- ROWS-NEXT:SELECT product(w) FROM t;
-- ROWS-NEXT:       ^~~~~~~~~~
SELECT mode() FROM t;
-- ROWS-NEXT:{{.*}}more_aggregates.sql:[[@LINE-1]]:8: bind error: MODE takes one argument
-- ROWS-NEXT:SELECT mode() FROM t;
-- ROWS-NEXT:       ^~~~~~
SELECT sum(n) WITHIN GROUP (ORDER BY n) FROM t;
-- ROWS-NEXT:{{.*}}more_aggregates.sql:[[@LINE-1]]:8: bind error: SUM takes no WITHIN GROUP
-- ROWS-NEXT:SELECT sum(n) WITHIN GROUP (ORDER BY n) FROM t;
-- ROWS-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
