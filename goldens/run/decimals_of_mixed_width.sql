-- RUN: %engines qe-run --format csv %s | %check

-- The first INSERT's values fit 64 bits and the second's do not. Both are read as one column,
-- whether they stay two segments or, after the third INSERT, are merged.
CREATE TABLE t (d DECIMAL(38,2));
INSERT INTO t SELECT i * 1000000000000000.00 FROM generate_series(0, 9) AS g(i);
INSERT INTO t SELECT i * 1000000000000000.00 FROM generate_series(100, 101) AS g(i);
SELECT MIN(d) AS least, MAX(d) AS most, SUM(d) AS total FROM t;
--      CHECK:least,most,total
-- CHECK-NEXT:0.00,101000000000000000.00,246000000000000000.00

INSERT INTO t SELECT i * 1000000000000000.00 FROM generate_series(1, 4) AS g(i);
SELECT COUNT(DISTINCT d) AS n, SUM(d) AS total FROM t;
-- CHECK-EMPTY:
--  CHECK-NEXT:n,total
--  CHECK-NEXT:12,256000000000000000.00
