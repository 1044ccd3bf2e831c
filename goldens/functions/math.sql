-- Powers, logarithms and angles. Results are rounded, since their last bits depend on the C
-- library.
-- docs/reference/test-tools.md says how the values were confirmed.
-- RUN: %engines qe-run --keep-going --format csv %s | messages-only | %check
-- RUN: qe-run --keep-going --verify %s > %t 2>&1

-- Confirmed on DataFusion; some of round(sqrt(x), 11) on DuckDB.
SELECT *, round(sqrt(x), 11), round(cbrt(x), 11), round(exp(x), 11), round(ln(x), 11),
  round(log2(x), 11), round(log10(x), 11), round(log(x), 11)
FROM (VALUES (2e0), (0.5e0), (1e0), (8e0), (0e0), (-1e0), (-8e0), ('inf'::DOUBLE),
  ('NaN'::DOUBLE), (NULL)) v (x);
--      CHECK:x,"round(sqrt(x), 11)","round(cbrt(x), 11)","round(exp(x), 11)","round(ln(x), 11)","round(log2(x), 11)","round(log10(x), 11)","round(log(x), 11)"
-- CHECK-NEXT:2.0,1.41421356237,1.25992104989,7.38905609893,0.69314718056,1.0,0.30102999566,0.30102999566
-- CHECK-NEXT:0.5,0.70710678119,0.79370052598,1.6487212707,-0.69314718056,-1.0,-0.30102999566,-0.30102999566
-- CHECK-NEXT:1.0,1.0,1.0,2.71828182846,0.0,0.0,0.0,0.0
-- CHECK-NEXT:8.0,2.82842712475,2.0,2980.95798704173,2.07944154168,3.0,0.90308998699,0.90308998699
-- CHECK-NEXT:0.0,0.0,0.0,1.0,-inf,-inf,-inf,-inf
-- CHECK-NEXT:-1.0,NaN,-1.0,0.36787944117,NaN,NaN,NaN,NaN
-- CHECK-NEXT:-8.0,NaN,-2.0,0.00033546263,NaN,NaN,NaN,NaN
-- CHECK-NEXT:inf,inf,inf,inf,inf,inf,inf,inf
-- CHECK-NEXT:NaN,NaN,NaN,NaN,NaN,NaN,NaN,NaN
-- CHECK-NEXT:,,,,,,,

-- Confirmed on DataFusion.
SELECT *, round(sin(x), 11), round(cos(x), 11), round(tan(x), 11), round(cot(x), 11),
  round(asin(x), 11), round(acos(x), 11), round(atan(x), 11), round(degrees(x), 11),
  round(radians(x), 11)
FROM (VALUES (0.5e0), (-0.5e0), (0e0), (1e0), (-1e0), (2e0), ('inf'::DOUBLE),
  ('NaN'::DOUBLE), (NULL)) v (x);
-- CHECK-EMPTY:
-- CHECK-NEXT:x,"round(sin(x), 11)","round(cos(x), 11)","round(tan(x), 11)","round(cot(x), 11)","round(asin(x), 11)","round(acos(x), 11)","round(atan(x), 11)","round(degrees(x), 11)","round(radians(x), 11)"
-- CHECK-NEXT:0.5,0.4794255386,0.87758256189,0.54630248984,1.83048772171,0.5235987756,1.0471975512,0.463647609,28.64788975654,0.00872664626
-- CHECK-NEXT:-0.5,-0.4794255386,0.87758256189,-0.54630248984,-1.83048772171,-0.5235987756,2.09439510239,-0.463647609,-28.64788975654,-0.00872664626
-- CHECK-NEXT:0.0,0.0,1.0,0.0,inf,0.0,1.57079632679,0.0,0.0,0.0
-- CHECK-NEXT:1.0,0.84147098481,0.54030230587,1.55740772465,0.64209261593,1.57079632679,0.0,0.7853981634,57.29577951308,0.01745329252
-- CHECK-NEXT:-1.0,-0.84147098481,0.54030230587,-1.55740772465,-0.64209261593,-1.57079632679,3.14159265359,-0.7853981634,-57.29577951308,-0.01745329252
-- CHECK-NEXT:2.0,0.90929742683,-0.41614683655,-2.18503986326,-0.45765755436,NaN,NaN,1.10714871779,114.59155902616,0.03490658504
-- CHECK-NEXT:inf,NaN,NaN,NaN,NaN,NaN,NaN,1.57079632679,inf,inf
-- CHECK-NEXT:NaN,NaN,NaN,NaN,NaN,NaN,NaN,NaN,NaN,NaN
-- CHECK-NEXT:,,,,,,,,,

-- Confirmed on DataFusion.
SELECT *, round(sinh(x), 11), round(cosh(x), 11), round(tanh(x), 11), round(asinh(x), 11),
  round(acosh(x), 11), round(atanh(x), 11)
FROM (VALUES (0.5e0), (-0.5e0), (0e0), (1e0), (-1e0), (2e0), ('inf'::DOUBLE),
  ('NaN'::DOUBLE), (NULL)) v (x);
-- CHECK-EMPTY:
-- CHECK-NEXT:x,"round(sinh(x), 11)","round(cosh(x), 11)","round(tanh(x), 11)","round(asinh(x), 11)","round(acosh(x), 11)","round(atanh(x), 11)"
-- CHECK-NEXT:0.5,0.52109530549,1.12762596521,0.46211715726,0.48121182506,NaN,0.54930614433
-- CHECK-NEXT:-0.5,-0.52109530549,1.12762596521,-0.46211715726,-0.48121182506,NaN,-0.54930614433
-- CHECK-NEXT:0.0,0.0,1.0,0.0,0.0,NaN,0.0
-- CHECK-NEXT:1.0,1.17520119364,1.54308063482,0.76159415596,0.88137358702,0.0,inf
-- CHECK-NEXT:-1.0,-1.17520119364,1.54308063482,-0.76159415596,-0.88137358702,NaN,-inf
-- CHECK-NEXT:2.0,3.62686040785,3.76219569108,0.96402758008,1.44363547518,1.31695789692,NaN
-- CHECK-NEXT:inf,inf,inf,1.0,inf,inf,NaN
-- CHECK-NEXT:NaN,NaN,NaN,NaN,NaN,NaN,NaN
-- CHECK-NEXT:,,,,,,

-- Confirmed on DataFusion; some of round(power(x, y), 11) on DuckDB.
SELECT *, round(power(x, y), 11), round(pow(y, x), 11), round(log(x, y), 11),
  round(atan2(x, y), 11)
FROM (VALUES (2e0, 3e0), (10e0, 1000e0), (9e0, 0.5e0), (2e0, -2e0), (-2e0, 3e0),
  (-8e0, 0.5e0), (0e0, 0e0), (1e0, 5e0), (-1e0, -1e0), (0e0, -1e0), (NULL, 3e0), (2e0, NULL)) v (x, y);
-- CHECK-EMPTY:
-- CHECK-NEXT:x,y,"round(power(x, y), 11)","round(pow(y, x), 11)","round(log(x, y), 11)","round(atan2(x, y), 11)"
-- CHECK-NEXT:2.0,3.0,8.0,9.0,1.58496250072,0.58800260355
-- CHECK-NEXT:10.0,1000.0,inf,1e+30,3.0,0.00999966669
-- CHECK-NEXT:9.0,0.5,3.0,0.001953125,-0.31546487679,1.51529782155
-- CHECK-NEXT:2.0,-2.0,0.25,4.0,NaN,2.35619449019
-- CHECK-NEXT:-2.0,3.0,-8.0,0.11111111111,NaN,-0.58800260355
-- CHECK-NEXT:-8.0,0.5,NaN,256.0,NaN,-1.5083775168
-- CHECK-NEXT:0.0,0.0,1.0,1.0,NaN,0.0
-- CHECK-NEXT:1.0,5.0,1.0,5.0,inf,0.19739555985
-- CHECK-NEXT:-1.0,-1.0,-1.0,-1.0,NaN,-2.35619449019
-- CHECK-NEXT:0.0,-1.0,inf,1.0,NaN,3.14159265359
-- CHECK-NEXT:,3.0,,,,
-- CHECK-NEXT:2.0,,,,,

-- Confirmed on DataFusion.
SELECT *, signum(x), isnan(x), iszero(x), nanvl(x, y), pi()
FROM (VALUES (2.5e0, 7e0), (0.5e0, 7e0), (-0.5e0, 7e0), (0e0, 7e0), (-0.0e0, 7e0),
  (5e-324, 7e0), ('-inf'::DOUBLE, 7e0), ('NaN'::DOUBLE, 7e0), ('NaN'::DOUBLE, NULL),
  (NULL, 7e0), (2.5e0, NULL)) v (x, y);
-- CHECK-EMPTY:
-- CHECK-NEXT:x,y,signum(x),isnan(x),iszero(x),"nanvl(x, y)",pi()
-- CHECK-NEXT:2.5,7.0,1.0,false,false,2.5,3.141592653589793
-- CHECK-NEXT:0.5,7.0,1.0,false,false,0.5,3.141592653589793
-- CHECK-NEXT:-0.5,7.0,-1.0,false,false,-0.5,3.141592653589793
-- CHECK-NEXT:0.0,7.0,0.0,false,true,0.0,3.141592653589793
-- CHECK-NEXT:-0.0,7.0,0.0,false,true,-0.0,3.141592653589793
-- CHECK-NEXT:5e-324,7.0,1.0,false,false,5e-324,3.141592653589793
-- CHECK-NEXT:-inf,7.0,-1.0,false,false,-inf,3.141592653589793
-- CHECK-NEXT:NaN,7.0,NaN,true,false,7.0,3.141592653589793
-- CHECK-NEXT:NaN,,NaN,true,false,,3.141592653589793
-- CHECK-NEXT:,7.0,,,,,3.141592653589793
-- CHECK-NEXT:2.5,,1.0,false,false,2.5,3.141592653589793

-- Confirmed on DataFusion.
SELECT *, sqrt(n), sqrt(d), signum(n), signum(d), iszero(d), power(n, 2),
  random() >= 0 AND random() < 1, rand() < 1
FROM (VALUES (4, 2.25::DECIMAL(4,2)), (0, 0), (9, 0.01), (NULL, 2.25), (4, NULL)) v (n, d);
-- CHECK-EMPTY:
-- CHECK-NEXT:n,d,sqrt(n),sqrt(d),signum(n),signum(d),iszero(d),"power(n, 2)",random() >= 0 AND random() < 1,rand() < 1
-- CHECK-NEXT:4,2.25,2.0,1.5,1.0,1.0,false,16.0,true,true
-- CHECK-NEXT:0,0.00,0.0,0.0,0.0,0.0,true,0.0,true,true
-- CHECK-NEXT:9,0.01,3.0,0.1,1.0,1.0,false,81.0,true,true
-- CHECK-NEXT:,2.25,,1.5,,1.0,false,,true,true
-- CHECK-NEXT:4,,2.0,,1.0,,,16.0,true,true
