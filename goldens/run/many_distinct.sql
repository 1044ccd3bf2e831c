-- A thread drops the DISTINCT arguments that it has seen, and stops looking once a million rows
-- were mostly new. The counts are the same either way.
-- RUN: qe-run --engine vectorized --format csv --threads 1 %s | %check
-- RUN: qe-run --engine vectorized --format csv --threads 3 %s | %check

SELECT COUNT(DISTINCT value % 1100000) AS many, SUM(DISTINCT value % 5) AS few FROM range(1500000);
--      CHECK:many,few
-- CHECK-NEXT:1100000,10

-- A row that one call has seen may be new to another, or in another group.
SELECT value % 2 AS k, COUNT(DISTINCT value % 3) AS a, COUNT(DISTINCT value % 10) FILTER (WHERE value > 99990) AS b
FROM range(100000) GROUP BY k;
-- CHECK-EMPTY:
-- CHECK-NEXT:k,a,b
-- CHECK-NEXT:0,3,4
-- CHECK-NEXT:1,3,5
