-- REQUIRES: parquet
-- RUN: %engines qe-run --format csv --table t=%S/data/floats.parquet %s | %check

-- pyarrow wrote the file. Its 32-bit weights are 0.1 and 0.7 in one row group, and 2.675 and
-- 12345.67 in another. Each prints as it was written.
SELECT weight FROM t;
--      CHECK:weight
-- CHECK-NEXT:0.1
-- CHECK-NEXT:0.7
-- CHECK-NEXT:2.675
-- CHECK-NEXT:12345.67

-- The float 0.1 is above 0.1, and the float 0.7 below 0.7. So a row group's bounds, unless they
-- were widened as its values are, would rule out both rows.
SELECT id FROM t WHERE weight = 0.1;
-- CHECK-EMPTY:
-- CHECK-NEXT:id
-- CHECK-NEXT:1
SELECT id FROM t WHERE weight >= 0.7 AND weight < 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:id
-- CHECK-NEXT:2
