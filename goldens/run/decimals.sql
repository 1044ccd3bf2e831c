-- RUN: %exit 1 %engines qe-run --keep-going %s | %check
-- RUN: %exit 1 %engines qe-run --keep-going --plan bound %s | %check

CREATE TABLE t (price DECIMAL(10,2), rate DECIMAL(4,3), huge DECIMAL(38,0));
INSERT INTO t VALUES (19.99, 0.075, 99999999999999999999999999999999999999), (-0.05, 1, -1);

-- A number with a point is exact; one with an exponent is not.
SELECT 0.1 + 0.2 = 0.3 AS exact, 0.1e0 + 0.2e0 = 0.3e0 AS inexact;
--      CHECK:exact | inexact
-- CHECK-NEXT:------+--------
-- CHECK-NEXT:true  | false
-- CHECK-NEXT:(1 row)

-- A sum takes the larger scale, and a product the sum of the scales.
SELECT price + rate, price - 1, price * rate, price % 2, -price, abs(price) FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:price + rate | price - 1 | price * rate | price % 2 | -price | abs(price)
-- CHECK-NEXT:-------------+-----------+--------------+-----------+--------+-----------
-- CHECK-NEXT:      20.065 |     18.99 |      1.49925 |      1.99 | -19.99 |      19.99
-- CHECK-NEXT:       0.950 |     -1.05 |     -0.05000 |     -0.05 |   0.05 |       0.05
-- CHECK-NEXT:(2 rows)

-- A quotient and an average are DOUBLEs.
SELECT 0.3 / 0.1, 1.0 / 3, 1.0 / 0, AVG(price) FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:0.3 / 0.1 |            1.0 / 3 | 1.0 / 0 | AVG(price)
-- CHECK-NEXT:----------+--------------------+---------+-----------
-- CHECK-NEXT:      3.0 | 0.3333333333333333 |     inf |       9.97
-- CHECK-NEXT:(1 row)

-- A product may outgrow 64 bits.
SELECT price * 9223372036854775807 AS wide FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:                    wide
-- CHECK-NEXT:------------------------
-- CHECK-NEXT:184375207016726968381.93
-- CHECK-NEXT:  -461168601842738790.35
-- CHECK-NEXT:(2 rows)

-- A comparison holds even where the two scales have no common DECIMAL.
SELECT huge > rate, huge = -1.000, huge IN (0.5, -1) FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:huge > rate | huge = -1.000 | huge IN (0.5, -1)
-- CHECK-NEXT:------------+---------------+------------------
-- CHECK-NEXT:true        | false         | false
-- CHECK-NEXT:false       | true          | true
-- CHECK-NEXT:(2 rows)

-- A 39th digit is an error.
SELECT huge + 1 FROM t;
-- CHECK-NEXT:{{.*}}decimals.sql:[[@LINE-1]]:8: runtime error: DECIMAL(38,0) overflow
-- CHECK-NEXT:SELECT huge + 1 FROM t;
-- CHECK-NEXT:       ^~~~~~~~
