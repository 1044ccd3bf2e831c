-- The words of a window are keywords only inside one.
-- RUN: %engines qe-run --format csv %s | %check

CREATE TABLE partition (over BIGINT, partition BIGINT, rows BIGINT, range BIGINT, between BIGINT);
INSERT INTO partition VALUES (1, 7, 20, 3, 5), (2, 7, 10, 4, 6);

-- They name tables and columns.
SELECT over, partition.partition, rows, range, between FROM partition WHERE rows > range;
--      CHECK:over,partition.partition,rows,range,between
-- CHECK-NEXT:1,7,20,3,5
-- CHECK-NEXT:2,7,10,4,6

-- They are aliases, even right after a call.
SELECT COUNT(*) AS over, MIN(over.rows) rows, MAX(range.over) AS between
FROM partition AS over, partition range;
-- CHECK-EMPTY:
-- CHECK-NEXT:over,rows,between
-- CHECK-NEXT:4,10,2
SELECT COUNT(*) over FROM partition;
-- CHECK-EMPTY:
-- CHECK-NEXT:over
-- CHECK-NEXT:2

-- They are keys in a window too.
SELECT SUM(over) OVER (PARTITION BY partition ORDER BY rows, range
                       ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS range
FROM partition;
-- CHECK-EMPTY:
-- CHECK-NEXT:range
-- CHECK-NEXT:3
-- CHECK-NEXT:2
