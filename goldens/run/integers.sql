-- RUN: %exit 1 %engines qe-run --keep-going %s | %check
-- RUN: %exit 1 %engines qe-run --keep-going --plan bound %s | %check

CREATE TABLE t (lo BIGINT, hi BIGINT, small TINYINT);
INSERT INTO t VALUES (-9223372036854775808, 9223372036854775807, 127);

-- Division truncates, and a remainder has the dividend's sign.
SELECT 7 / 2, -7 / 2, 7 % -2, -7 % 2, abs(-7), 2 + 3 * 4;
--      CHECK:7 / 2 | -7 / 2 | 7 % -2 | -7 % 2 | abs(-7) | 2 + 3 * 4
-- CHECK-NEXT:------+--------+--------+--------+---------+----------
-- CHECK-NEXT:    3 |     -3 |      1 |     -1 |       7 |        14
-- CHECK-NEXT:(1 row)

-- Results at the very ends of the range are fine.
SELECT lo + hi, -hi - 1, lo % -1 FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:lo + hi |              -hi - 1 | lo % -1
-- CHECK-NEXT:--------+----------------------+--------
-- CHECK-NEXT:     -1 | -9223372036854775808 |       0
-- CHECK-NEXT:(1 row)

-- A narrow column computes as BIGINT.
SELECT small * small FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:small * small
-- CHECK-NEXT:-------------
-- CHECK-NEXT:        16129
-- CHECK-NEXT:(1 row)

-- One step further is an error, never a wrap.
SELECT hi + 1 FROM t;
-- CHECK-NEXT:{{.*}}integers.sql:[[@LINE-1]]:8: runtime error: BIGINT overflow
-- CHECK-NEXT:SELECT hi + 1 FROM t;
-- CHECK-NEXT:       ^~~~~~
SELECT lo - 1 FROM t;
-- CHECK-NEXT:{{.*}}integers.sql:[[@LINE-1]]:8: runtime error: BIGINT overflow
-- CHECK-NEXT:SELECT lo - 1 FROM t;
-- CHECK-NEXT:       ^~~~~~
SELECT hi * 2 FROM t;
-- CHECK-NEXT:{{.*}}integers.sql:[[@LINE-1]]:8: runtime error: BIGINT overflow
-- CHECK-NEXT:SELECT hi * 2 FROM t;
-- CHECK-NEXT:       ^~~~~~
SELECT -lo FROM t;
-- CHECK-NEXT:{{.*}}integers.sql:[[@LINE-1]]:8: runtime error: BIGINT overflow
-- CHECK-NEXT:SELECT -lo FROM t;
-- CHECK-NEXT:       ^~~
SELECT abs(lo) FROM t;
-- CHECK-NEXT:{{.*}}integers.sql:[[@LINE-1]]:8: runtime error: BIGINT overflow
-- CHECK-NEXT:SELECT abs(lo) FROM t;
-- CHECK-NEXT:       ^~~~~~~
SELECT lo / -1 FROM t;
-- CHECK-NEXT:{{.*}}integers.sql:[[@LINE-1]]:8: runtime error: BIGINT overflow
-- CHECK-NEXT:SELECT lo / -1 FROM t;
-- CHECK-NEXT:       ^~~~~~~

-- So is division by zero, unless the dividend is NULL.
SELECT hi / 0 FROM t;
-- CHECK-NEXT:{{.*}}integers.sql:[[@LINE-1]]:8: runtime error: division by zero
-- CHECK-NEXT:SELECT hi / 0 FROM t;
-- CHECK-NEXT:       ^~~~~~
SELECT hi % 0 FROM t;
-- CHECK-NEXT:{{.*}}integers.sql:[[@LINE-1]]:8: runtime error: division by zero
-- CHECK-NEXT:SELECT hi % 0 FROM t;
-- CHECK-NEXT:       ^~~~~~
SELECT NULL / 0;
-- CHECK-EMPTY:
-- CHECK-NEXT:NULL / 0
-- CHECK-NEXT:--------
-- CHECK-NEXT:    NULL
-- CHECK-NEXT:(1 row)
