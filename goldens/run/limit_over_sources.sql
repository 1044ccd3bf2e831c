-- A LIMIT also stops UNION ALL, VALUES, a series and a recursion at the last row that it needs.
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --plan bound %s | %check

CREATE TABLE t (a BIGINT);
INSERT INTO t VALUES (1), (2), (0);

-- The second branch does not start if the first has enough rows.
SELECT a FROM t UNION ALL SELECT 1 / 0 LIMIT 3;
--      CHECK:a
-- CHECK-NEXT:1
-- CHECK-NEXT:2
-- CHECK-NEXT:0
SELECT a FROM t UNION ALL SELECT 1 / 0 LIMIT 4;
-- CHECK-NEXT:{{.*}}limit_over_sources.sql:[[@LINE-1]]:34: runtime error: division by zero
-- CHECK-NEXT:SELECT a FROM t UNION ALL SELECT 1 / 0 LIMIT 4;
-- CHECK-NEXT:                                 ^~~~~

-- Neither of these could be run to its end.
SELECT 6 / (4 - value) AS q FROM generate_series(1, 1000000000000) LIMIT 3;
-- CHECK-EMPTY:
-- CHECK-NEXT:q
-- CHECK-NEXT:2
-- CHECK-NEXT:3
-- CHECK-NEXT:6
WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT n FROM r WHERE n % 2 = 0 LIMIT 2;
-- CHECK-EMPTY:
-- CHECK-NEXT:n
-- CHECK-NEXT:2
-- CHECK-NEXT:4

-- The round that would fail is not needed, and then it is.
WITH RECURSIVE r(n) AS (SELECT 2 UNION ALL SELECT 2 / n - 1 FROM r) SELECT n FROM r LIMIT 2;
-- CHECK-EMPTY:
-- CHECK-NEXT:n
-- CHECK-NEXT:2
-- CHECK-NEXT:0
WITH RECURSIVE r(n) AS (SELECT 2 UNION ALL SELECT 2 / n - 1 FROM r) SELECT n FROM r LIMIT 3;
-- CHECK-NEXT:{{.*}}limit_over_sources.sql:[[@LINE-1]]:51: runtime error: division by zero
-- CHECK-NEXT:WITH RECURSIVE r(n) AS (SELECT 2 UNION ALL SELECT 2 / n - 1 FROM r) SELECT n FROM r LIMIT 3;
-- CHECK-NEXT:                                                  ^~~~~

-- A later row of VALUES is not computed.
SELECT column1 AS q FROM (VALUES (1), (1 / 0)) v LIMIT 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:q
-- CHECK-NEXT:1

-- EXCEPT is no stream: its right side runs whole.
SELECT a FROM t EXCEPT ALL SELECT 2 / a FROM t LIMIT 1;
-- CHECK-NEXT:{{.*}}limit_over_sources.sql:[[@LINE-1]]:35: runtime error: division by zero
-- CHECK-NEXT:SELECT a FROM t EXCEPT ALL SELECT 2 / a FROM t LIMIT 1;
-- CHECK-NEXT:                                  ^~~~~
