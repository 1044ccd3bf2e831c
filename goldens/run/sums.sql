-- RUN: %exit 1 %engines qe-run --keep-going %s | %check
-- RUN: %exit 1 %engines qe-run --keep-going --plan bound %s | %check

CREATE TABLE f (g BIGINT, x DOUBLE);
INSERT INTO f VALUES
  (1, 1e100), (1, 1e0), (1, -1e100),
  (2, 1.5e308), (2, 1.5e308), (2, -1.5e308),
  (3, 9007199254740992e0), (3, 1e0), (3, 1e0),
  (4, 1.5e308), (4, 1.5e308);

-- A sum of DOUBLEs is exact, and rounded once. Adding in turn would give 0, inf and 2^53 for the
-- first three groups. An average divides the exact sum, even one that no DOUBLE holds.
SELECT g, SUM(x), AVG(x) FROM f GROUP BY g;
--      CHECK:g |             SUM(x) |             AVG(x)
-- CHECK-NEXT:--+--------------------+-------------------
-- CHECK-NEXT:1 |                1.0 | 0.3333333333333333
-- CHECK-NEXT:2 |           1.5e+308 |             5e+307
-- CHECK-NEXT:3 | 9007199254740994.0 | 3002399751580331.5
-- CHECK-NEXT:4 |                inf |           1.5e+308
-- CHECK-NEXT:(4 rows)

CREATE TABLE d (x DECIMAL(38,0));
INSERT INTO d VALUES (99999999999999999999999999999999999999);
INSERT INTO d VALUES (99999999999999999999999999999999999999);
INSERT INTO d VALUES (-99999999999999999999999999999999999999);

-- A sum of DECIMALs checks only its total.
SELECT SUM(x) FROM d;
-- CHECK-EMPTY:
-- CHECK-NEXT:                                SUM(x)
-- CHECK-NEXT:--------------------------------------
-- CHECK-NEXT:99999999999999999999999999999999999999
-- CHECK-NEXT:(1 row)
SELECT SUM(x) FROM d WHERE x > 0;
-- CHECK-NEXT:{{.*}}sums.sql:[[@LINE-1]]:8: runtime error: DECIMAL(38,0) overflow
-- CHECK-NEXT:SELECT SUM(x) FROM d WHERE x > 0;
-- CHECK-NEXT:       ^~~~~~

CREATE TABLE n (id BIGINT, x BIGINT);
INSERT INTO n VALUES (1, -1), (2, 9223372036854775807), (3, 1), (4, -1);

-- A sum of BIGINTs checks every step, in input order: both of these totals would fit.
SELECT SUM(x) FROM n WHERE id <> 4;
-- CHECK-EMPTY:
-- CHECK-NEXT:             SUM(x)
-- CHECK-NEXT:-------------------
-- CHECK-NEXT:9223372036854775807
-- CHECK-NEXT:(1 row)
SELECT SUM(x) FROM n WHERE id <> 1;
-- CHECK-NEXT:{{.*}}sums.sql:[[@LINE-1]]:8: runtime error: BIGINT overflow
-- CHECK-NEXT:SELECT SUM(x) FROM n WHERE id <> 1;
-- CHECK-NEXT:       ^~~~~~

-- An average of BIGINTs cannot overflow.
SELECT AVG(x) FROM n WHERE x > 0;
-- CHECK-EMPTY:
-- CHECK-NEXT:               AVG(x)
-- CHECK-NEXT:---------------------
-- CHECK-NEXT:4.611686018427388e+18
-- CHECK-NEXT:(1 row)
