-- Every conversion is explicit in the plan.
-- RUN: qe-bind --no-header %s | %check

CREATE TABLE t (n INT, m DECIMAL(5,2), f DOUBLE, s VARCHAR, d DATE, ts TIMESTAMP);

-- BIGINT widens to DECIMAL, and both to DOUBLE.
SELECT n + m AS a, m * f AS b, n < f AS c FROM t;
--      CHECK:Project[a=CAST(col(t.n) AS DECIMAL(21,2)) + col(t.m), b=CAST(col(t.m) AS DOUBLE) * col(t.f), c=CAST(col(t.n) AS DOUBLE) < col(t.f)]
-- CHECK-NEXT:  Scan[t]

-- A literal is converted in place.
SELECT m > 1 AS a, f = 0.5 AS b, m IN (1, 2.125) AS c FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[a=col(t.m) > 1.00, b=col(t.f) = 0.5e0, c=CAST(col(t.m) AS DECIMAL(6,3)) IN (1.000, 2.125)]
-- CHECK-NEXT:  Scan[t]

-- A string literal may stand for a date, a timestamp or an interval.
SELECT d = '2024-01-01' AS a, d < '2024-01-01 12:00' AS b, ts + '1 day' AS c, d < ts AS e FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[a=col(t.d) = '2024-01-01'::DATE, b=CAST(col(t.d) AS TIMESTAMP) < '2024-01-01T12:00:00'::TIMESTAMP, c=col(t.ts) + '1 days'::INTERVAL, e=CAST(col(t.d) AS TIMESTAMP) < col(t.ts)]
-- CHECK-NEXT:  Scan[t]

-- NULL takes the type that its place needs.
SELECT s = NULL AS a, NOT NULL AS b, COALESCE(NULL, d) AS c FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[a=col(t.s) = NULL::VARCHAR, b=NOT NULL::BOOLEAN, c=coalesce(NULL::DATE, col(t.d))]
-- CHECK-NEXT:  Scan[t]

-- The branches of a CASE meet in one type, and an operand becomes comparisons.
SELECT CASE n WHEN 1 THEN m WHEN 2 THEN 0.125 END AS a FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[a=CASE WHEN col(t.n) = 1 THEN CAST(col(t.m) AS DECIMAL(6,3)) WHEN col(t.n) = 2 THEN 0.125::DECIMAL(6,3) ELSE NULL::DECIMAL(6,3) END]
-- CHECK-NEXT:  Scan[t]
