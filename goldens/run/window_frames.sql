-- RUN: %engines qe-run --format csv %s | %check

CREATE TABLE t (k BIGINT, a BIGINT, s VARCHAR);
INSERT INTO t VALUES (2, 10, 'b'), (1, NULL, NULL), (2, 1, 'B'), (NULL, 100, ''), (NULL, 200, 'c');

-- Without ORDER BY, each row gets its whole partition's result.
SELECT k, COUNT(*) OVER (PARTITION BY k) AS n, COUNT(a) OVER (PARTITION BY k) AS known,
       SUM(a) OVER (PARTITION BY k) AS total, MAX(s) OVER () AS last
FROM t;
--      CHECK:k,n,known,total,last
-- CHECK-NEXT:2,2,2,11,c
-- CHECK-NEXT:1,1,0,,c
-- CHECK-NEXT:2,2,2,11,c
-- CHECK-NEXT:,2,2,300,c
-- CHECK-NEXT:,2,2,300,c

-- With it, the frame runs through the row's last peer. A prefix of NULLs counts 0 and sums to NULL.
SELECT k, COUNT(a) OVER (ORDER BY k) AS known, SUM(a) OVER (ORDER BY k) AS total,
       MIN(s) OVER (ORDER BY k) AS first,
       SUM(a) OVER (ORDER BY k DESC RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS down
FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:k,known,total,first,down
-- CHECK-NEXT:2,2,11,B,311
-- CHECK-NEXT:1,0,,,311
-- CHECK-NEXT:2,2,11,B,311
-- CHECK-NEXT:,4,311,"",300
-- CHECK-NEXT:,4,311,"",300

-- ROWS stops at the row itself, and takes peers in input order.
SELECT k, SUM(a) OVER (ORDER BY k ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS total,
       MIN(s) OVER (ORDER BY k ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS first
FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:k,total,first
-- CHECK-NEXT:2,10,b
-- CHECK-NEXT:1,,
-- CHECK-NEXT:2,11,B
-- CHECK-NEXT:,111,""
-- CHECK-NEXT:,311,""

-- A frame without ORDER BY: to RANGE all rows are peers, and ROWS follows the input.
SELECT SUM(a) OVER (RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS by_range,
       SUM(a) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS by_rows
FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:by_range,by_rows
-- CHECK-NEXT:311,10
-- CHECK-NEXT:311,10
-- CHECK-NEXT:311,11
-- CHECK-NEXT:311,111
-- CHECK-NEXT:311,311

-- Unlike an aggregate, a window makes no row out of none.
SELECT COUNT(*) OVER () AS n FROM t WHERE k > 9;
-- CHECK-EMPTY:
-- CHECK-NEXT:n
