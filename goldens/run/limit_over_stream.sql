-- A LIMIT over scans, filters and projections reads only the rows that it needs.
-- RUN: %exit 1 %engines qe-run --keep-going %s | %check
-- RUN: %exit 1 %engines qe-run --keep-going --plan bound %s | %check

CREATE TABLE t (a BIGINT);
INSERT INTO t VALUES (1), (2), (5), (0), (10);

-- The zero comes after the last row that is needed.
SELECT 10 / a AS q FROM t LIMIT 3;
--      CHECK: q
-- CHECK-NEXT:--
-- CHECK-NEXT:10
-- CHECK-NEXT: 5
-- CHECK-NEXT: 2
-- CHECK-NEXT:(3 rows)
SELECT a FROM t WHERE 10 / a < 10 LIMIT 2;
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:-
-- CHECK-NEXT:2
-- CHECK-NEXT:5
-- CHECK-NEXT:(2 rows)
SELECT 1 / 0 AS q FROM t LIMIT 0;
-- CHECK-EMPTY:
-- CHECK-NEXT:q
-- CHECK-NEXT:-
-- CHECK-NEXT:(0 rows)

-- One more row reaches it.
SELECT 10 / a AS q FROM t LIMIT 4;
-- CHECK-NEXT:{{.*}}limit_over_stream.sql:[[@LINE-1]]:8: runtime error: division by zero
-- CHECK-NEXT:SELECT 10 / a AS q FROM t LIMIT 4;
-- CHECK-NEXT:       ^~~~~~

-- Rows that OFFSET skips are computed too.
SELECT 10 / a AS q FROM t LIMIT 1 OFFSET 4;
-- CHECK-NEXT:{{.*}}limit_over_stream.sql:[[@LINE-1]]:8: runtime error: division by zero
-- CHECK-NEXT:SELECT 10 / a AS q FROM t LIMIT 1 OFFSET 4;
-- CHECK-NEXT:       ^~~~~~

-- A sort, a DISTINCT or a join reads everything.
SELECT 10 / a AS q FROM t ORDER BY a DESC LIMIT 1;
-- CHECK-NEXT:{{.*}}limit_over_stream.sql:[[@LINE-1]]:8: runtime error: division by zero
-- CHECK-NEXT:SELECT 10 / a AS q FROM t ORDER BY a DESC LIMIT 1;
-- CHECK-NEXT:       ^~~~~~
SELECT DISTINCT 10 / a AS q FROM t LIMIT 1;
-- CHECK-NEXT:{{.*}}limit_over_stream.sql:[[@LINE-1]]:17: runtime error: division by zero
-- CHECK-NEXT:SELECT DISTINCT 10 / a AS q FROM t LIMIT 1;
-- CHECK-NEXT:                ^~~~~~
SELECT 10 / t.a AS q FROM t JOIN t u ON t.a = u.a LIMIT 1;
-- CHECK-NEXT:{{.*}}limit_over_stream.sql:[[@LINE-1]]:8: runtime error: division by zero
-- CHECK-NEXT:SELECT 10 / t.a AS q FROM t JOIN t u ON t.a = u.a LIMIT 1;
-- CHECK-NEXT:       ^~~~~~~~
