-- RUN: %exit 1 qe-parse --keep-going %s 2>&1 | %check

-- A frame is refused at the first token that neither supported spelling has. Here, in its start.
SELECT SUM(a) OVER (ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) FROM t;
--      CHECK:{{.*}}window_errors.sql:[[@LINE-1]]:34: unsupported error: unsupported frame
-- CHECK-NEXT:SELECT SUM(a) OVER (ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) FROM t;
-- CHECK-NEXT:                                 ^
-- CHECK-NEXT:a frame is RANGE or ROWS, then BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
SELECT SUM(a) OVER (RANGE BETWEEN CURRENT ROW AND CURRENT ROW) FROM t;
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:35: unsupported error: unsupported frame
-- CHECK-NEXT:SELECT SUM(a) OVER (RANGE BETWEEN CURRENT ROW AND CURRENT ROW) FROM t;
-- CHECK-NEXT:                                  ^~~~~~~
-- CHECK-NEXT:a frame is RANGE or ROWS, then BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
SELECT SUM(a) OVER (ROWS BETWEEN UNBOUNDED FOLLOWING AND CURRENT ROW) FROM t;
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:44: unsupported error: unsupported frame
-- CHECK-NEXT:SELECT SUM(a) OVER (ROWS BETWEEN UNBOUNDED FOLLOWING AND CURRENT ROW) FROM t;
-- CHECK-NEXT:                                           ^~~~~~~~~
-- CHECK-NEXT:a frame is RANGE or ROWS, then BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW

-- Here, in its end.
SELECT SUM(a) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND 1 FOLLOWING) FROM t;
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:58: unsupported error: unsupported frame
-- CHECK-NEXT:SELECT SUM(a) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND 1 FOLLOWING) FROM t;
-- CHECK-NEXT:                                                         ^
-- CHECK-NEXT:a frame is RANGE or ROWS, then BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
SELECT SUM(a) OVER (RANGE BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) FROM t;
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:59: unsupported error: unsupported frame
-- CHECK-NEXT:SELECT SUM(a) OVER (RANGE BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) FROM t;
-- CHECK-NEXT:                                                          ^~~~~~~~~
-- CHECK-NEXT:a frame is RANGE or ROWS, then BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
SELECT SUM(a) OVER (ROWS BETWEEN UNBOUNDED PRECEDING) FROM t;
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:53: unsupported error: unsupported frame
-- CHECK-NEXT:SELECT SUM(a) OVER (ROWS BETWEEN UNBOUNDED PRECEDING) FROM t;
-- CHECK-NEXT:                                                    ^
-- CHECK-NEXT:a frame is RANGE or ROWS, then BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW

-- A shorthand, GROUPS and an exclusion are refused where they begin.
SELECT SUM(a) OVER (ORDER BY a ROWS UNBOUNDED PRECEDING) FROM t;
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:37: unsupported error: unsupported frame
-- CHECK-NEXT:SELECT SUM(a) OVER (ORDER BY a ROWS UNBOUNDED PRECEDING) FROM t;
-- CHECK-NEXT:                                    ^~~~~~~~~
-- CHECK-NEXT:a frame is RANGE or ROWS, then BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
SELECT SUM(a) OVER (ORDER BY a GROUPS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) FROM t;
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:32: unsupported error: unsupported frame
-- CHECK-NEXT:SELECT SUM(a) OVER (ORDER BY a GROUPS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) FROM t;
-- CHECK-NEXT:                               ^~~~~~
-- CHECK-NEXT:a frame is RANGE or ROWS, then BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
SELECT SUM(a) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW EXCLUDE TIES) FROM t;
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:70: unsupported error: unsupported frame
-- CHECK-NEXT:SELECT SUM(a) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW EXCLUDE TIES) FROM t;
-- CHECK-NEXT:                                                                     ^~~~~~~
-- CHECK-NEXT:a frame is RANGE or ROWS, then BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW

-- PARTITION needs its BY, and comes before ORDER BY.
SELECT RANK() OVER (PARTITION a) FROM t;
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:31: parse error: expected BY, found 'a'
-- CHECK-NEXT:SELECT RANK() OVER (PARTITION a) FROM t;
-- CHECK-NEXT:                              ^
SELECT RANK() OVER (ORDER BY a PARTITION BY b) FROM t;
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:32: parse error: expected ')', found 'PARTITION'
-- CHECK-NEXT:SELECT RANK() OVER (ORDER BY a PARTITION BY b) FROM t;
-- CHECK-NEXT:                               ^~~~~~~~~
