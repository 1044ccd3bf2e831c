-- Frames of many rows each. Work in proportion to their sizes would take minutes.
-- RUN: qe-run --engine vectorized --format csv %s | %check

-- Each frame but the first 100,000 has 100,001 rows, of which every other one passes the filter.
SELECT MIN(s) AS least, MAX(s) AS most FROM (
  SELECT SUM(1) FILTER (WHERE value % 2 = 0)
    OVER (ORDER BY value ROWS BETWEEN 100000 PRECEDING AND CURRENT ROW) AS s
  FROM range(300000)) w;
--      CHECK:least,most
-- CHECK-NEXT:1,50001

-- The least value of a frame that shrinks is its first.
SELECT COUNT(*) AS n FROM (
  SELECT value, MIN(value) OVER (ORDER BY value RANGE BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING) AS m
  FROM range(300000)) w WHERE m = value + 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:n
-- CHECK-NEXT:299999

-- The median of a frame that is whole on both sides is its own row.
SELECT COUNT(*) AS n FROM (
  SELECT value, MEDIAN(value) OVER (ORDER BY value GROUPS BETWEEN 50000 PRECEDING AND 50000 FOLLOWING) AS m
  FROM range(300000)) w WHERE m = value;
-- CHECK-EMPTY:
-- CHECK-NEXT:n
-- CHECK-NEXT:200000
