-- Some forms are other spellings of plain ones, and print as those.
-- RUN: qe-parse --emit text %s | %check

-- The standard's special calls.
SELECT EXTRACT(YEAR FROM d), SUBSTRING(s FROM 2 FOR 3), TRIM(LEADING 'x' FROM s), POSITION('a' IN s);
--      CHECK:SELECT date_part('year', d), substring(s, 2, 3), ltrim(s, 'x'), strpos(s, 'a');

-- FETCH, null-safe equality, and parameters by position.
SELECT a <=> ?, b IS UNKNOWN FROM t OFFSET ? ROWS FETCH FIRST 2 ROWS ONLY;
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT a IS NOT DISTINCT FROM $1, b IS NULL
-- CHECK-NEXT:FROM t
-- CHECK-NEXT:LIMIT 2
-- CHECK-NEXT:OFFSET $2;

-- Each pipe operator is a query over the one before.
FROM t |> WHERE a > 0 |> AGGREGATE SUM(a) AS total GROUP BY g |> LIMIT 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT g, SUM(a) AS total
-- CHECK-NEXT:FROM t
-- CHECK-NEXT:WHERE a > 0
-- CHECK-NEXT:GROUP BY 1
-- CHECK-NEXT:LIMIT 1;
