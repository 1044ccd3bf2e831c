-- RUN: %engines qe-run --format csv %s | %check
-- RUN: qe-run --verify %s > %t 2>&1
-- RUN: qe-run %s > %t.direct && qe-bind %s | qe-plan --from plan | qe-run --from plan | diff %t.direct -

CREATE TABLE t (i BIGINT, k BIGINT, v BIGINT);
INSERT INTO t VALUES (1, 1, 10), (2, 2, NULL), (3, 2, 30), (4, 4, NULL), (5, 7, 50);

-- ROWS counts rows, RANGE values, and GROUPS sets of peers.
SELECT i, SUM(v) OVER (ORDER BY i ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING) AS by_rows,
       SUM(v) OVER (ORDER BY k RANGE BETWEEN 1 PRECEDING AND 2 FOLLOWING) AS by_range,
       SUM(v) OVER (ORDER BY k GROUPS BETWEEN 1 FOLLOWING AND 2 FOLLOWING) AS by_groups
FROM t ORDER BY i;
--      CHECK:i,by_rows,by_range,by_groups
-- CHECK-NEXT:1,10,40,30
-- CHECK-NEXT:2,40,40,50
-- CHECK-NEXT:3,30,40,50
-- CHECK-NEXT:4,80,,50
-- CHECK-NEXT:5,50,50,

-- The default of LAG is for a missing row, not a NULL value. IGNORE NULLS counts only values.
SELECT i, LAG(v, 1, -1) OVER w AS lag, LAG(v IGNORE NULLS) OVER w AS known, LEAD(v, 2 IGNORE NULLS) OVER w AS lead
FROM t WINDOW w AS (ORDER BY i) ORDER BY i;
-- CHECK-EMPTY:
-- CHECK-NEXT:i,lag,known,lead
-- CHECK-NEXT:1,-1,,50
-- CHECK-NEXT:2,10,10,50
-- CHECK-NEXT:3,,10,
-- CHECK-NEXT:4,30,30,
-- CHECK-NEXT:5,,30,

-- The positional functions see the frame, which by default ends at the current row.
SELECT i, LAST_VALUE(v IGNORE NULLS) OVER w AS filled, NTH_VALUE(v, 3) OVER w AS third,
       COUNT(*) FILTER (WHERE k = 2) OVER (w ROWS UNBOUNDED PRECEDING) AS twos
FROM t WINDOW w AS (ORDER BY i) ORDER BY i;
-- CHECK-EMPTY:
-- CHECK-NEXT:i,filled,third,twos
-- CHECK-NEXT:1,10,,0
-- CHECK-NEXT:2,10,,1
-- CHECK-NEXT:3,30,30,2
-- CHECK-NEXT:4,30,30,2
-- CHECK-NEXT:5,50,30,2

-- The distributions. The first tiles are the larger.
SELECT i, PERCENT_RANK() OVER (ORDER BY k) AS p, CUME_DIST() OVER (ORDER BY k) AS c, NTILE(3) OVER (ORDER BY i) AS tile
FROM t ORDER BY i;
-- CHECK-EMPTY:
-- CHECK-NEXT:i,p,c,tile
-- CHECK-NEXT:1,0.0,0.2,1
-- CHECK-NEXT:2,0.25,0.6,1
-- CHECK-NEXT:3,0.25,0.6,2
-- CHECK-NEXT:4,0.75,0.8,2
-- CHECK-NEXT:5,1.0,1.0,3

-- A range of dates is measured in intervals.
SELECT i, COUNT(*) OVER (ORDER BY DATE '2024-01-01' + CAST(k AS INT) RANGE INTERVAL '2 days' PRECEDING) AS n FROM t ORDER BY i;
-- CHECK-EMPTY:
-- CHECK-NEXT:i,n
-- CHECK-NEXT:1,1
-- CHECK-NEXT:2,3
-- CHECK-NEXT:3,3
-- CHECK-NEXT:4,3
-- CHECK-NEXT:5,1

-- QUALIFY filters after the windows, and DISTINCT ON keeps each key's first row.
SELECT i, RANK() OVER (ORDER BY k) AS place FROM t QUALIFY place = 2 ORDER BY i;
-- CHECK-EMPTY:
-- CHECK-NEXT:i,place
-- CHECK-NEXT:2,2
-- CHECK-NEXT:3,2
SELECT DISTINCT ON (k) k, i FROM t ORDER BY k, i DESC;
-- CHECK-EMPTY:
-- CHECK-NEXT:k,i
-- CHECK-NEXT:1,1
-- CHECK-NEXT:2,3
-- CHECK-NEXT:4,4
-- CHECK-NEXT:7,5
