-- Amounts keep their cents through division and rounding.
-- RUN: %engines qe-run --format csv %s | %check
-- RUN: %engines qe-run --format csv --plan bound %s | %check

CREATE TABLE t (amount DECIMAL(8, 2));
INSERT INTO t VALUES (0.29), (-8.03), (16.65), (0.00);

-- Each half ends in a 5 that its DOUBLE lies just short of.
SELECT amount / 2 AS half, round(amount / 2, 2) AS rounded, trunc(amount / 1, 2) AS cut,
       CAST(amount / 2 AS DECIMAL(8, 2)) AS as_decimal, amount / -4 AS negated FROM t;
--      CHECK:half,rounded,cut,as_decimal,negated
-- CHECK-NEXT:0.145,0.15,0.29,0.15,-0.0725
-- CHECK-NEXT:-4.015,-4.02,-8.03,-4.02,2.0075
-- CHECK-NEXT:8.325,8.33,16.65,8.33,-4.1625
-- CHECK-NEXT:0.0,0.0,0.0,0.00,0.0

-- A DOUBLE is rounded by the digits that it prints with, at any place.
SELECT round(1.005e0, 2) AS a, round(1.0049999999999997e0, 2) AS b, trunc(4.35e0, 2) AS c,
       round(2.5e25, -25) AS d, trunc(-1299e0, -2) AS e;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e
-- CHECK-NEXT:1.01,1.0,4.35,3e+25,-1200.0

-- Operands of more than 53 bits are not rounded before they are divided.
SELECT 9007199254740993 / 3.000000000000000000000000000000 AS a, 18014398509481986 / 6.0 AS b;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b
-- CHECK-NEXT:3002399751580331.0,3002399751580331.0

-- An average and a median of decimals are the nearest DOUBLEs to the exact ones.
SELECT avg(x) AS mean, median(x) AS middle, round(median(x), 2) AS rounded
FROM (VALUES (0.01), (0.06)) v(x);
-- CHECK-EMPTY:
-- CHECK-NEXT:mean,middle,rounded
-- CHECK-NEXT:0.035,0.035,0.04
