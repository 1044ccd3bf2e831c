-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)
-- RUN: %exit 1 qe-run --keep-going --verify %s > %t 2>&1
-- RUN: qe-parse %s > %t.tree
-- RUN: qe-parse --emit text %s | qe-parse | diff %t.tree -

-- A column widens to hold what the recursive part gives it.
WITH RECURSIVE r (n, x) AS (SELECT 0, 0.0 UNION ALL SELECT n + 1, x + 1.15 FROM r WHERE n < 2) FROM r;
--      ROWS:n,x
-- ROWS-NEXT:0,0.00
-- ROWS-NEXT:1,1.15
-- ROWS-NEXT:2,2.30
WITH RECURSIVE r (x) AS (SELECT 1 UNION ALL SELECT x / 2e0 FROM r WHERE x > 0.3) FROM r;
-- ROWS-EMPTY:
-- ROWS-NEXT:x
-- ROWS-NEXT:1.0
-- ROWS-NEXT:0.5
-- ROWS-NEXT:0.25
WITH RECURSIVE r (d) AS (
  SELECT DATE '2024-01-01' UNION ALL SELECT d + INTERVAL '18 hours' FROM r WHERE d < '2024-01-02') FROM r;
-- ROWS-EMPTY:
-- ROWS-NEXT:d
-- ROWS-NEXT:2024-01-01T00:00:00
-- ROWS-NEXT:2024-01-01T18:00:00
-- ROWS-NEXT:2024-01-02T12:00:00

-- A column follows another that it reads, and a NULL takes any type.
WITH RECURSIVE r (a, b, s) AS (SELECT 0, 0, NULL UNION ALL SELECT a + 0.5, a, 'x' FROM r WHERE a < 1) FROM r;
-- ROWS-EMPTY:
-- ROWS-NEXT:a,b,s
-- ROWS-NEXT:0.0,0.0,
-- ROWS-NEXT:0.5,0.0,x
-- ROWS-NEXT:1.0,0.5,x

-- A product gains digits in every round, so the error shows a cast that settles it.
WITH RECURSIVE r (x) AS (SELECT 100.00 UNION ALL SELECT x * 1.05 FROM r WHERE x < 110) FROM r;
-- ROWS-NEXT:{{.*}}recursive_types.sql:[[@LINE-1]]:57: bind error: column 'x' is DECIMAL(38,2) in the first round, and DECIMAL(38,4) in the next
-- ROWS-NEXT:WITH RECURSIVE r (x) AS (SELECT 100.00 UNION ALL SELECT x * 1.05 FROM r WHERE x < 110) FROM r;
-- ROWS-NEXT:                                                        ^~~~~~~~
-- ROWS-NEXT:write CAST(x * 1.05 AS DECIMAL(38,2)) here, or cast both parts to a type that suits both
WITH RECURSIVE r (x) AS (SELECT 100.00 UNION ALL SELECT CAST(x * 1.05 AS DECIMAL(38,2)) FROM r WHERE x < 110) FROM r;
-- ROWS-EMPTY:
-- ROWS-NEXT:x
-- ROWS-NEXT:100.00
-- ROWS-NEXT:105.00
-- ROWS-NEXT:110.25
WITH RECURSIVE r (x) AS (SELECT 1 UNION ALL SELECT x > 0 FROM r) FROM r;
-- ROWS-NEXT:{{.*}}recursive_types.sql:[[@LINE-1]]:52: bind error: column 'x' is BIGINT in the first round, and BOOLEAN in the next
-- ROWS-NEXT:WITH RECURSIVE r (x) AS (SELECT 1 UNION ALL SELECT x > 0 FROM r) FROM r;
-- ROWS-NEXT:                                                   ^~~~~
-- ROWS-NEXT:write CAST(x > 0 AS BIGINT) here, or cast both parts to a type that suits both
