-- RUN: %exit 1 qe-parse --keep-going %s 2>&1 | %check

-- BETWEEN needs two bounds, and an offset its direction.
SELECT SUM(a) OVER (ROWS BETWEEN UNBOUNDED PRECEDING) FROM t;
--      CHECK:{{.*}}window_errors.sql:[[@LINE-1]]:53: parse error: expected AND, found ')'
-- CHECK-NEXT:SELECT SUM(a) OVER (ROWS BETWEEN UNBOUNDED PRECEDING) FROM t;
-- CHECK-NEXT:                                                    ^
SELECT SUM(a) OVER (ROWS 1) FROM t;
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:27: parse error: expected PRECEDING or FOLLOWING, found ')'
-- CHECK-NEXT:SELECT SUM(a) OVER (ROWS 1) FROM t;
-- CHECK-NEXT:                          ^

-- An exclusion is refused where it begins.
SELECT SUM(a) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW EXCLUDE PEERS) FROM t;
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:78: parse error: expected CURRENT ROW, GROUP, TIES or NO OTHERS, found 'PEERS'
-- CHECK-NEXT:SELECT SUM(a) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW EXCLUDE PEERS) FROM t;
-- CHECK-NEXT:                                                                             ^~~~~

-- PARTITION needs its BY, and comes before ORDER BY.
SELECT RANK() OVER (PARTITION a) FROM t;
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:31: parse error: expected BY, found 'a'
-- CHECK-NEXT:SELECT RANK() OVER (PARTITION a) FROM t;
-- CHECK-NEXT:                              ^
SELECT RANK() OVER (ORDER BY a PARTITION BY b) FROM t;
-- CHECK-NEXT:{{.*}}window_errors.sql:[[@LINE-1]]:32: parse error: expected ')', found 'PARTITION'
-- CHECK-NEXT:SELECT RANK() OVER (ORDER BY a PARTITION BY b) FROM t;
-- CHECK-NEXT:                               ^~~~~~~~~
