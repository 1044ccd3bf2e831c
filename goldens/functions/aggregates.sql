-- Each aggregate, over groups that have no value, one value, equal values and ordinary ones.
-- docs/reference/test-tools.md says how the values were confirmed.
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | messages-only | %check
-- RUN: %exit 1 qe-run --keep-going --verify %s > %t 2>&1

-- Confirmed on DataFusion.
SELECT g, count(*), count(), count(x), count(DISTINCT x), approx_distinct(x), sum(x),
  sum(DISTINCT x), avg(x), mean(x), min(x), max(x), bit_and(x), bit_or(x), bit_xor(x),
  sum(x) FILTER (WHERE x > 3)
FROM (VALUES (1, NULL), (2, 5), (3, 3), (3, 3), (3, NULL), (4, 12), (4, -7), (4, 10),
  (4, NULL), (4, 6), (4, 10), (5, 0), (5, -1), (6, 1), (6, 2), (6, 4), (6, 8)) v (g, x) GROUP BY g ORDER BY g;
--      CHECK:g,COUNT(*),COUNT(),COUNT(x),COUNT(DISTINCT x),approx_distinct(x),SUM(x),SUM(DISTINCT x),AVG(x),mean(x),MIN(x),MAX(x),BIT_AND(x),BIT_OR(x),BIT_XOR(x),SUM(x) FILTER (WHERE x > 3)
-- CHECK-NEXT:1,1,1,0,0,0,,,,,,,,,,
-- CHECK-NEXT:2,1,1,1,1,1,5,5,5.0,5.0,5,5,5,5,5,5
-- CHECK-NEXT:3,3,3,2,1,1,6,3,3.0,3.0,3,3,3,3,0,
-- CHECK-NEXT:4,6,6,5,4,4,31,21,6.2,6.2,-7,12,0,-1,-13,38
-- CHECK-NEXT:5,2,2,2,2,2,-1,-1,-0.5,-0.5,-1,0,0,-1,-1,
-- CHECK-NEXT:6,4,4,4,4,4,15,15,3.75,3.75,1,8,0,15,15,12

-- Confirmed on DataFusion.
SELECT g, sum(x), avg(x)
FROM (VALUES (1, 9223372036854775806), (1, 1), (2, -9223372036854775807), (2, -1)) v (g, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,SUM(x),AVG(x)
-- CHECK-NEXT:1,9223372036854775807,4.611686018427388e+18
-- CHECK-NEXT:2,-9223372036854775808,-4.611686018427388e+18

-- Confirmed on DataFusion.
SELECT g, avg(x)
FROM (VALUES (4, 9223372036854775807), (4, 1), (5, -9223372036854775808), (5, -1)) v (g, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,AVG(x)
-- CHECK-NEXT:4,4.611686018427388e+18
-- CHECK-NEXT:5,-4.611686018427388e+18

-- Confirmed on DataFusion.
SELECT g, sum(x)
FROM (VALUES (3, 9223372036854775807), (3, -9223372036854775808)) v (g, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,SUM(x)
-- CHECK-NEXT:3,-1

-- Confirmed on PostgreSQL. qe differs from DataFusion on purpose.
SELECT g, avg(x)
FROM (VALUES (3, 9223372036854775807), (3, -9223372036854775808)) v (g, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,AVG(x)
-- CHECK-NEXT:3,-0.5

-- An error on PostgreSQL too. qe differs from DataFusion on purpose.
SELECT sum(x) FROM (VALUES (4, 9223372036854775807), (4, 1)) v (g, x);
-- CHECK-NEXT:runtime error: BIGINT overflow
SELECT sum(x) FROM (VALUES (5, -9223372036854775808), (5, -1)) v (g, x);
-- CHECK-NEXT:runtime error: BIGINT overflow

-- Confirmed on DataFusion.
SELECT g, sum(x), avg(x), min(x), max(x), median(x)
FROM (VALUES (1, NULL::DECIMAL(6,2)), (2, 1.25), (4, -1.10), (4, 0.05), (4, NULL)) v (g, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,SUM(x),AVG(x),MIN(x),MAX(x),median(x)
-- CHECK-NEXT:1,,,,,
-- CHECK-NEXT:2,1.25,1.25,1.25,1.25,1.25
-- CHECK-NEXT:4,-1.05,-0.525,-1.10,0.05,-0.525

-- Confirmed on DataFusion.
SELECT g, sum(x), min(x), max(x), median(x)
FROM (VALUES (3, 9999.99::DECIMAL(6,2)), (3, 9999.99), (3, 0.02), (5, 0.10), (5, 0.20),
  (5, 0.40)) v (g, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,SUM(x),MIN(x),MAX(x),median(x)
-- CHECK-NEXT:3,20000.00,0.02,9999.99,9999.99
-- CHECK-NEXT:5,0.70,0.10,0.40,0.2

-- Confirmed on PostgreSQL. qe differs from DataFusion on purpose.
SELECT g, avg(x)
FROM (VALUES (3, 9999.99::DECIMAL(6,2)), (3, 9999.99), (3, 0.02), (5, 0.10), (5, 0.20),
  (5, 0.40)) v (g, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,AVG(x)
-- CHECK-NEXT:3,6666.666666666667
-- CHECK-NEXT:5,0.23333333333333334

-- Confirmed on DataFusion; some of avg(x) on PostgreSQL.
SELECT g, sum(x), avg(x)
FROM (VALUES (1, 99999999999999999999999999999999999998::DECIMAL(38,0)),
  (1, 1::DECIMAL(38,0)), (2, 99999999999999999999999999999999999999::DECIMAL(38,0)),
  (2, 99999999999999999999999999999999999999::DECIMAL(38,0)),
  (2, (-99999999999999999999999999999999999999)::DECIMAL(38,0))) v (g, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,SUM(x),AVG(x)
-- CHECK-NEXT:1,99999999999999999999999999999999999999,5e+37
-- CHECK-NEXT:2,99999999999999999999999999999999999999,3.3333333333333333e+37

-- Confirmed on PostgreSQL.
SELECT g, avg(x)
FROM (VALUES (3, 99999999999999999999999999999999999999::DECIMAL(38,0)),
  (3, 1::DECIMAL(38,0))) v (g, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,AVG(x)
-- CHECK-NEXT:3,5e+37

-- An error on PostgreSQL too. qe differs from DataFusion on purpose.
SELECT sum(x)
FROM (VALUES (3, 99999999999999999999999999999999999999::DECIMAL(38,0)),
  (3, 1::DECIMAL(38,0))) v (g, x);
-- CHECK-NEXT:runtime error: DECIMAL(38,0) overflow

-- Confirmed on DataFusion.
SELECT g, sum(x), avg(x), min(x), max(x)
FROM (VALUES (1, NULL), (2, 1.5e0), (2, -0.25e0), (2, 8e0), (5, 5e-324), (5, 5e-324),
  (6, -1e20), (6, -3e0), (6, 1e-20), (7, 'inf'::DOUBLE), (7, 1e0), (8, '-inf'::DOUBLE),
  (8, 1e0), (9, 'inf'::DOUBLE), (9, '-inf'::DOUBLE), (10, 'NaN'::DOUBLE), (10, 1e0),
  (11, 1e0), (11, -1e0), (12, 9007199254740992e0), (12, 1e0), (13, 9007199254740992e0),
  (13, 1e0), (13, 1e-30), (14, 9007199254740994e0), (14, 1e0)) v (g, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,SUM(x),AVG(x),MIN(x),MAX(x)
-- CHECK-NEXT:1,,,,
-- CHECK-NEXT:2,9.25,3.0833333333333335,-0.25,8.0
-- CHECK-NEXT:5,1e-323,5e-324,5e-324,5e-324
-- CHECK-NEXT:6,-1e+20,-3.333333333333333e+19,-1e+20,1e-20
-- CHECK-NEXT:7,inf,inf,1.0,inf
-- CHECK-NEXT:8,-inf,-inf,-inf,1.0
-- CHECK-NEXT:9,NaN,NaN,-inf,inf
-- CHECK-NEXT:10,NaN,NaN,1.0,NaN
-- CHECK-NEXT:11,0.0,0.0,-1.0,1.0
-- CHECK-NEXT:12,9007199254740992.0,4503599627370496.0,1.0,9007199254740992.0
-- CHECK-NEXT:13,9007199254740994.0,3002399751580331.0,1e-30,9007199254740992.0
-- CHECK-NEXT:14,9007199254740996.0,4503599627370498.0,1.0,9007199254740994.0

-- Confirmed on DataFusion.
SELECT g, avg(x), min(x), max(x)
FROM (VALUES (3, 1e100), (3, 1e0), (3, -1e100)) v (g, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,AVG(x),MIN(x),MAX(x)
-- CHECK-NEXT:3,0.3333333333333333,-1e+100,1e+100

-- Confirmed on DataFusion.
SELECT g, min(x), max(x)
FROM (VALUES (4, 1e308), (4, 1e308), (4, -1e308)) v (g, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,MIN(x),MAX(x)
-- CHECK-NEXT:4,-1e+308,1e+308

-- Confirmed on PostgreSQL. qe differs from DataFusion on purpose.
SELECT g, sum(x) FROM (VALUES (3, 1e100), (3, 1e0), (3, -1e100)) v (g, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,SUM(x)
-- CHECK-NEXT:3,1.0

-- Confirmed on PostgreSQL. qe differs from DataFusion on purpose.
SELECT g, sum(x), avg(x)
FROM (VALUES (4, 1e308), (4, 1e308), (4, -1e308)) v (g, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,SUM(x),AVG(x)
-- CHECK-NEXT:4,1e+308,3.333333333333333e+307

-- Confirmed on DataFusion.
SELECT g, min(x), max(x), string_agg(x, '-' ORDER BY x), string_agg(x, '' ORDER BY x DESC),
  string_agg(x, NULL ORDER BY x)
FROM (VALUES (1, NULL), (2, ''), (3, 'b'), (3, 'a'), (3, NULL), (3, 'é'), (3, 'B'),
  (4, 'a long shared prefix 2'), (4, 'a long shared prefix 1')) v (g, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,MIN(x),MAX(x),"STRING_AGG(x, '-' ORDER BY x)","STRING_AGG(x, '' ORDER BY x DESC)","STRING_AGG(x, NULL ORDER BY x)"
-- CHECK-NEXT:1,,,,,
-- CHECK-NEXT:2,"","","","",""
-- CHECK-NEXT:3,B,é,B-a-b-é,ébaB,Babé
-- CHECK-NEXT:4,a long shared prefix 1,a long shared prefix 2,a long shared prefix 1-a long shared prefix 2,a long shared prefix 2a long shared prefix 1,a long shared prefix 1a long shared prefix 2

-- Confirmed on DataFusion.
SELECT g, min(x), max(x)
FROM (VALUES (1, NULL), (2, DATE '2024-02-29'), (2, DATE '1969-12-31'),
  (2, DATE '2000-01-01')) v (g, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,MIN(x),MAX(x)
-- CHECK-NEXT:1,,
-- CHECK-NEXT:2,1969-12-31,2024-02-29

-- Confirmed on DataFusion; some of every(p) on PostgreSQL.
SELECT g, bool_and(p), every(p), bool_or(p), min(p), max(p)
FROM (VALUES (1, NULL), (2, TRUE), (3, FALSE), (4, TRUE), (4, FALSE), (5, TRUE), (5, NULL),
  (5, TRUE), (6, FALSE), (6, NULL)) v (g, p) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,BOOL_AND(p),every(p),BOOL_OR(p),MIN(p),MAX(p)
-- CHECK-NEXT:1,,,,,
-- CHECK-NEXT:2,true,true,true,true,true
-- CHECK-NEXT:3,false,false,false,false,false
-- CHECK-NEXT:4,false,false,true,false,true
-- CHECK-NEXT:5,true,true,true,true,true
-- CHECK-NEXT:6,false,false,false,false,false

-- Confirmed on DataFusion; some of variance(x) on PostgreSQL.
SELECT g, var_samp(x), var(x), variance(x), var_sample(x), var_pop(x), var_population(x),
  stddev_samp(x), stddev(x), stddev_pop(x)
FROM (VALUES (1, NULL), (2, 5e0), (3, 3e0), (3, 3e0), (4, 1e0), (4, 2e0), (5, 2e0),
  (5, 4e0), (5, 4e0), (5, NULL), (5, 4e0), (5, 5e0), (5, 5e0), (5, 7e0), (5, 9e0),
  (6, -1.5e0), (6, 0.25e0), (6, 8e0), (7, 1000000001e0), (7, 1000000002e0),
  (7, 1000000003e0)) v (g, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,VAR_SAMP(x),var(x),variance(x),var_sample(x),VAR_POP(x),var_population(x),STDDEV_SAMP(x),stddev(x),STDDEV_POP(x)
-- CHECK-NEXT:1,,,,,,,,,
-- CHECK-NEXT:2,,,,,0.0,0.0,,,0.0
-- CHECK-NEXT:3,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0
-- CHECK-NEXT:4,0.5,0.5,0.5,0.5,0.25,0.25,0.7071067811865476,0.7071067811865476,0.5
-- CHECK-NEXT:5,4.571428571428571,4.571428571428571,4.571428571428571,4.571428571428571,4.0,4.0,2.138089935299395,2.138089935299395,2.0
-- CHECK-NEXT:6,25.5625,25.5625,25.5625,25.5625,17.041666666666668,17.041666666666668,5.055937104039171,5.055937104039171,4.128155358833612
-- CHECK-NEXT:7,1.0,1.0,1.0,1.0,0.6666666666666666,0.6666666666666666,1.0,1.0,0.816496580927726

-- Confirmed on DataFusion.
SELECT g, median(x), percentile_cont(x, 0), percentile_cont(x, 1), quantile_cont(x, 0.25),
  percentile_cont(0.9) WITHIN GROUP (ORDER BY x),
  percentile_cont(0.25) WITHIN GROUP (ORDER BY x DESC)
FROM (VALUES (1, NULL), (2, 5e0), (3, 3e0), (3, 3e0), (4, 1e0), (4, 2e0), (6, -1.5e0),
  (6, 0.25e0), (6, 8e0), (7, 1000000001e0), (7, 1000000002e0), (7, 1000000003e0), (8, 10e0),
  (8, 40e0), (8, 20e0), (8, 30e0), (9, 0.1e0), (9, 0.2e0), (10, 1e300), (10, 3e300),
  (11, 0.123456789012345e0), (11, 1e0)) v (g, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,median(x),"PERCENTILE_CONT(x, 0)","PERCENTILE_CONT(x, 1)","quantile_cont(x, 0.25)",PERCENTILE_CONT(0.9) WITHIN GROUP (ORDER BY x),PERCENTILE_CONT(0.25) WITHIN GROUP (ORDER BY x DESC)
-- CHECK-NEXT:1,,,,,,
-- CHECK-NEXT:2,5.0,5.0,5.0,5.0,5.0,5.0
-- CHECK-NEXT:3,3.0,3.0,3.0,3.0,3.0,3.0
-- CHECK-NEXT:4,1.5,1.0,2.0,1.25,1.9,1.75
-- CHECK-NEXT:6,0.25,-1.5,8.0,-0.625,6.45,4.125
-- CHECK-NEXT:7,1000000002.0,1000000001.0,1000000003.0,1000000001.5,1000000002.8,1000000002.5
-- CHECK-NEXT:8,25.0,10.0,40.0,17.5,37.0,32.5
-- CHECK-NEXT:9,0.15,0.1,0.2,0.125,0.19,0.175
-- CHECK-NEXT:10,2e+300,1e+300,3e+300,1.5e+300,2.8e+300,2.5e+300
-- CHECK-NEXT:11,0.5617283945061725,0.123456789012345,1.0,0.3425925917592587,0.9123456789012345,0.7808641972530863

-- Confirmed on DataFusion.
SELECT g, median(x), percentile_cont(x, 0), percentile_cont(x, 1), quantile_cont(x, 0.25),
  percentile_cont(0.25) WITHIN GROUP (ORDER BY x DESC)
FROM (VALUES (5, 2e0), (5, 4e0), (5, 4e0), (5, NULL), (5, 4e0), (5, 5e0), (5, 5e0),
  (5, 7e0), (5, 9e0)) v (g, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,median(x),"PERCENTILE_CONT(x, 0)","PERCENTILE_CONT(x, 1)","quantile_cont(x, 0.25)",PERCENTILE_CONT(0.25) WITHIN GROUP (ORDER BY x DESC)
-- CHECK-NEXT:5,4.5,2.0,9.0,4.0,5.5

-- Confirmed on PostgreSQL. qe differs from DataFusion on purpose.
SELECT g, percentile_cont(0.9) WITHIN GROUP (ORDER BY x)
FROM (VALUES (5, 2e0), (5, 4e0), (5, 4e0), (5, NULL), (5, 4e0), (5, 5e0), (5, 5e0),
  (5, 7e0), (5, 9e0)) v (g, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,PERCENTILE_CONT(0.9) WITHIN GROUP (ORDER BY x)
-- CHECK-NEXT:5,7.6

-- Confirmed on DataFusion.
SELECT g, covar_samp(y, x), covar(y, x), covar_pop(y, x), corr(y, x), count(y, x),
  regr_count(y, x)
FROM (VALUES (1, NULL, 1e0), (1, 1e0, NULL), (2, 2e0, 3e0), (3, 1e0, 5e0), (3, 2e0, 5e0),
  (4, 5e0, 1e0), (4, 5e0, 2e0), (5, 3e0, 1e0), (5, 5e0, 2e0), (5, 7e0, 3e0), (6, 1e0, 1e0),
  (6, 4e0, 2e0), (6, NULL, 9e0), (6, 2e0, 4e0), (6, 9e0, NULL), (6, -3e0, 8.5e0)) v (g, y, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,"COVAR_SAMP(y, x)","covar(y, x)","COVAR_POP(y, x)","CORR(y, x)","COUNT(y, x)","regr_count(y, x)"
-- CHECK-NEXT:1,,,,,0,0
-- CHECK-NEXT:2,,,0.0,,1,1
-- CHECK-NEXT:3,0.0,0.0,0.0,,2,2
-- CHECK-NEXT:4,0.0,0.0,0.0,,2,2
-- CHECK-NEXT:5,2.0,2.0,1.3333333333333333,1.0,3,3
-- CHECK-NEXT:6,-8.0,-8.0,-6.0,-0.8170286739010645,4,4

-- Confirmed on DataFusion.
SELECT g, regr_slope(y, x), regr_intercept(y, x), regr_r2(y, x), regr_avgx(y, x),
  regr_avgy(y, x), regr_sxx(y, x), regr_syy(y, x), regr_sxy(y, x)
FROM (VALUES (1, NULL, 1e0), (1, 1e0, NULL), (2, 2e0, 3e0), (3, 1e0, 5e0), (3, 2e0, 5e0),
  (5, 3e0, 1e0), (5, 5e0, 2e0), (5, 7e0, 3e0), (6, 1e0, 1e0), (6, 4e0, 2e0), (6, NULL, 9e0),
  (6, 2e0, 4e0), (6, 9e0, NULL), (6, -3e0, 8.5e0)) v (g, y, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,"REGR_SLOPE(y, x)","REGR_INTERCEPT(y, x)","REGR_R2(y, x)","REGR_AVGX(y, x)","REGR_AVGY(y, x)","REGR_SXX(y, x)","REGR_SYY(y, x)","REGR_SXY(y, x)"
-- CHECK-NEXT:1,,,,,,,,
-- CHECK-NEXT:2,,,,3.0,2.0,0.0,0.0,0.0
-- CHECK-NEXT:3,,,,5.0,1.5,0.0,0.5,0.0
-- CHECK-NEXT:5,2.0,1.0,1.0,2.0,5.0,2.0,8.0,4.0
-- CHECK-NEXT:6,-0.7231638418079096,3.8022598870056497,0.6675358539765319,3.875,1.0,33.1875,26.0,-24.0

-- Confirmed on DataFusion.
SELECT g, regr_slope(y, x), regr_intercept(y, x), regr_avgx(y, x), regr_avgy(y, x),
  regr_sxx(y, x), regr_syy(y, x), regr_sxy(y, x)
FROM (VALUES (4, 5e0, 1e0), (4, 5e0, 2e0)) v (g, y, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,"REGR_SLOPE(y, x)","REGR_INTERCEPT(y, x)","REGR_AVGX(y, x)","REGR_AVGY(y, x)","REGR_SXX(y, x)","REGR_SYY(y, x)","REGR_SXY(y, x)"
-- CHECK-NEXT:4,0.0,5.0,1.5,5.0,0.5,0.0,0.0

-- Confirmed on PostgreSQL. qe differs from DataFusion on purpose.
SELECT g, regr_r2(y, x)
FROM (VALUES (4, 5e0, 1e0), (4, 5e0, 2e0)) v (g, y, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,"REGR_R2(y, x)"
-- CHECK-NEXT:4,1.0

-- Confirmed on DataFusion.
SELECT g, first_value(x ORDER BY k), last_value(x ORDER BY k),
  first_value(x ORDER BY k DESC), first_value(x ORDER BY k) IGNORE NULLS,
  last_value(x ORDER BY k) IGNORE NULLS, any_value(x ORDER BY k),
  nth_value(x, 1 ORDER BY k), nth_value(x, 3 ORDER BY k), nth_value(x, 4 ORDER BY k),
  nth_value(x, -1 ORDER BY k), nth_value(x, -3 ORDER BY k), nth_value(x, -4 ORDER BY k)
FROM (VALUES (1, 1, NULL), (2, 1, 'a'), (4, 1, NULL), (4, 2, 'b'), (4, 3, 'c'), (4, 4, NULL)) v (g, k, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,FIRST_VALUE(x ORDER BY k),LAST_VALUE(x ORDER BY k),FIRST_VALUE(x ORDER BY k DESC),FIRST_VALUE(x ORDER BY k) IGNORE NULLS,LAST_VALUE(x ORDER BY k) IGNORE NULLS,any_value(x ORDER BY k),"NTH_VALUE(x, 1 ORDER BY k)","NTH_VALUE(x, 3 ORDER BY k)","NTH_VALUE(x, 4 ORDER BY k)","NTH_VALUE(x, -1 ORDER BY k)","NTH_VALUE(x, -3 ORDER BY k)","NTH_VALUE(x, -4 ORDER BY k)"
-- CHECK-NEXT:1,,,,,,,,,,,,
-- CHECK-NEXT:2,a,a,a,a,a,a,a,,,a,,
-- CHECK-NEXT:4,,,,b,c,b,,c,,,b,

-- Confirmed on DataFusion.
SELECT g, first_value(x ORDER BY k), last_value(x ORDER BY k),
  first_value(x ORDER BY k DESC), first_value(x ORDER BY k) IGNORE NULLS,
  last_value(x ORDER BY k) IGNORE NULLS, nth_value(x, 1 ORDER BY k),
  nth_value(x, 3 ORDER BY k), nth_value(x, 4 ORDER BY k), nth_value(x, -1 ORDER BY k),
  nth_value(x, -3 ORDER BY k), nth_value(x, -4 ORDER BY k)
FROM (VALUES (3, 2, 'b'), (3, 3, 'c'), (3, 1, 'a')) v (g, k, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,FIRST_VALUE(x ORDER BY k),LAST_VALUE(x ORDER BY k),FIRST_VALUE(x ORDER BY k DESC),FIRST_VALUE(x ORDER BY k) IGNORE NULLS,LAST_VALUE(x ORDER BY k) IGNORE NULLS,"NTH_VALUE(x, 1 ORDER BY k)","NTH_VALUE(x, 3 ORDER BY k)","NTH_VALUE(x, 4 ORDER BY k)","NTH_VALUE(x, -1 ORDER BY k)","NTH_VALUE(x, -3 ORDER BY k)","NTH_VALUE(x, -4 ORDER BY k)"
-- CHECK-NEXT:3,a,c,c,a,c,a,c,,c,a,

-- Confirmed on DuckDB. qe differs from DataFusion on purpose.
SELECT g, any_value(x ORDER BY k)
FROM (VALUES (3, 2, 'b'), (3, 3, 'c'), (3, 1, 'a')) v (g, k, x) GROUP BY g ORDER BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,any_value(x ORDER BY k)
-- CHECK-NEXT:3,a
