-- REQUIRES: parquet
-- RUN: rm -rf %t && mkdir %t && cd %t
-- RUN: %engines qe-run --format csv %s | %match
-- RUN: qe-run --verify --format csv %s 2>/dev/null | %match

CREATE TABLE t (i BIGINT, d DECIMAL(5,2), w DECIMAL(38,1), f DOUBLE, s VARCHAR, b BOOLEAN, day DATE,
  ts TIMESTAMP, span INTERVAL);
INSERT INTO t VALUES
  (-1, -1.25, -1234567890123456789012345678901234567.8, -0e0, 'longer than twelve é', TRUE,
    '0001-01-01', '9999-12-31 23:59:59.999999', '2 days 3 hours'),
  (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
  (9223372036854775807, 999.99, 0.1, CAST('NaN' AS DOUBLE), '', FALSE, '2024-02-29', '1969-12-31', '0');

-- Every type comes back as it was.
COPY t TO 'all.parquet' (ROW_GROUP_SIZE 2, COMPRESSION zstd);
FROM 'all.parquet';
--      CHECK:i,d,w,f,s,b,day,ts,span
-- CHECK-NEXT:-1,-1.25,-1234567890123456789012345678901234567.8,-0.0,longer than twelve é,true,0001-01-01,9999-12-31T23:59:59.999999,2 days 3 hours
-- CHECK-NEXT:,,,,,,,,
-- CHECK-NEXT:9223372036854775807,999.99,0.1,NaN,"",false,2024-02-29,1969-12-31T00:00:00,0 secs

-- A file without rows keeps its columns.
COPY (SELECT i, s FROM t WHERE FALSE) TO 'none' (FORMAT parquet);
SELECT COUNT(*) AS n, MAX(s) AS s FROM read_parquet('none');
--      CHECK:n,s
-- CHECK-NEXT:0,

-- A glob's files match their columns by name.
COPY (SELECT 1 AS a, 'x' AS b) TO 'part-1.parquet';
COPY (SELECT 'y' AS b, 2 AS a) TO 'part-2.parquet' (COMPRESSION gzip);
FROM 'part-*.parquet';
--      CHECK:a,b
-- CHECK-NEXT:1,x
-- CHECK-NEXT:2,y

-- Other statements read Parquet too.
CREATE TABLE u AS SELECT a FROM 'part-*.parquet' WHERE b = 'y';
INSERT INTO u SELECT a * 10 FROM 'part-1.parquet';
SELECT SUM(a) AS total FROM u;
--      CHECK:total
-- CHECK-NEXT:12

-- Row groups of more than one segment, whose columns are read by one query after another.
COPY (SELECT n, n % 7 AS r FROM generate_series(1, 150000) AS g(n)) TO 'many.parquet';
SELECT SUM(n) AS total FROM 'many.parquet';
--      CHECK:total
-- CHECK-NEXT:11250075000
SELECT r FROM 'many.parquet' WHERE n IN (70001, 140002);
--      CHECK:r
-- CHECK-NEXT:1
-- CHECK-NEXT:2
