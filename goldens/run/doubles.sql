-- RUN: %engines qe-run %s | %check
-- RUN: %engines qe-run --plan bound %s | %check

CREATE TABLE t (id BIGINT, x DOUBLE);
INSERT INTO t VALUES
  (1, -0e0), (2, CAST('NaN' AS DOUBLE)), (3, 0e0), (4, CAST('inf' AS DOUBLE)), (5, NULL),
  (6, -CAST('NaN' AS DOUBLE)), (7, -1.5e0);

-- Arithmetic follows IEEE 754 and never raises.
SELECT 1e0 / 0 AS a, -1e0 / 0 AS b, 0e0 / 0 AS c, 1e308 * 10 AS d, 5.5e0 % 2 AS e;
--      CHECK:  a |    b |   c |   d |   e
-- CHECK-NEXT:----+------+-----+-----+----
-- CHECK-NEXT:inf | -inf | NaN | inf | 1.5
-- CHECK-NEXT:(1 row)

-- A value prints with the fewest digits that read back.
SELECT 0.1e0 + 0.2e0 AS a, 1e0 AS b, 1e21 AS c, 5e-324 AS d;
-- CHECK-EMPTY:
-- CHECK-NEXT:                  a |   b |     c |      d
-- CHECK-NEXT:--------------------+-----+-------+-------
-- CHECK-NEXT:0.30000000000000004 | 1.0 | 1e+21 | 5e-324
-- CHECK-NEXT:(1 row)

-- NaN sorts above every number and below NULL; the two zeros tie.
SELECT id, x FROM t ORDER BY x, id;
-- CHECK-EMPTY:
-- CHECK-NEXT:id |    x
-- CHECK-NEXT:---+-----
-- CHECK-NEXT: 7 | -1.5
-- CHECK-NEXT: 1 | -0.0
-- CHECK-NEXT: 3 |  0.0
-- CHECK-NEXT: 4 |  inf
-- CHECK-NEXT: 2 |  NaN
-- CHECK-NEXT: 6 |  NaN
-- CHECK-NEXT: 5 | NULL
-- CHECK-NEXT:(7 rows)

-- NaN equals itself, and -0.0 equals 0.0, in a comparison and as a join key.
SELECT id FROM t WHERE x = 0 OR x > 1e308 * 10;
-- CHECK-EMPTY:
-- CHECK-NEXT:id
-- CHECK-NEXT:--
-- CHECK-NEXT: 1
-- CHECK-NEXT: 2
-- CHECK-NEXT: 3
-- CHECK-NEXT: 6
-- CHECK-NEXT:(4 rows)
SELECT a.id, b.id FROM t a JOIN t b ON a.x = b.x AND a.id < b.id ORDER BY 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:a.id | b.id
-- CHECK-NEXT:-----+-----
-- CHECK-NEXT:   1 |    3
-- CHECK-NEXT:   2 |    6
-- CHECK-NEXT:(2 rows)

-- As a group, a distinct value, a minimum or a maximum, zero has no sign.
SELECT x, COUNT(*) FROM t GROUP BY x ORDER BY x;
-- CHECK-EMPTY:
-- CHECK-NEXT:   x | COUNT(*)
-- CHECK-NEXT:-----+---------
-- CHECK-NEXT:-1.5 |        1
-- CHECK-NEXT: 0.0 |        2
-- CHECK-NEXT: inf |        1
-- CHECK-NEXT: NaN |        2
-- CHECK-NEXT:NULL |        1
-- CHECK-NEXT:(5 rows)
SELECT DISTINCT x FROM t WHERE id = 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:  x
-- CHECK-NEXT:---
-- CHECK-NEXT:0.0
-- CHECK-NEXT:(1 row)
SELECT MIN(x), MAX(x) FROM t WHERE id = 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:MIN(x) | MAX(x)
-- CHECK-NEXT:-------+-------
-- CHECK-NEXT:   0.0 |    0.0
-- CHECK-NEXT:(1 row)

-- NaN is the maximum, and spreads through a sum.
SELECT MIN(x), MAX(x), SUM(x) FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:MIN(x) | MAX(x) | SUM(x)
-- CHECK-NEXT:-------+--------+-------
-- CHECK-NEXT:  -1.5 |    NaN |    NaN
-- CHECK-NEXT:(1 row)
