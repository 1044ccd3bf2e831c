-- Whether a BIGINT sum overflows depends on the order of its steps, which each frame fixes.
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check
-- RUN: %exit 1 qe-run --verify --keep-going --format csv %s 2>&1 | grep -v ^verified: | %check

CREATE TABLE high (k BIGINT, v BIGINT);
CREATE TABLE low (k BIGINT, v BIGINT);
INSERT INTO high VALUES (1, 9223372036854775807), (1, 1), (1, -1);
INSERT INTO low VALUES (1, 1), (1, -9223372036854775808), (1, -1);

-- RANGE adds each set of peers from the smallest up. Here that fits, and input order does not.
SELECT SUM(v) OVER (ORDER BY k) AS s FROM high;
--      CHECK:s
-- CHECK-NEXT:9223372036854775807
-- CHECK-NEXT:9223372036854775807
-- CHECK-NEXT:9223372036854775807
SELECT SUM(v) OVER (ORDER BY k ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS s FROM high;
-- CHECK-NEXT:{{.*}}window_sums.sql:[[@LINE-1]]:8: runtime error: BIGINT overflow
-- CHECK-NEXT:SELECT SUM(v) OVER (ORDER BY k ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS s FROM high;
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
SELECT SUM(v) OVER () AS s FROM high;
-- CHECK-NEXT:{{.*}}window_sums.sql:[[@LINE-1]]:8: runtime error: BIGINT overflow
-- CHECK-NEXT:SELECT SUM(v) OVER () AS s FROM high;
-- CHECK-NEXT:       ^~~~~~~~~~~~~~

-- Here it is the other way round.
SELECT SUM(v) OVER (ORDER BY k) AS s FROM low;
-- CHECK-NEXT:{{.*}}window_sums.sql:[[@LINE-1]]:8: runtime error: BIGINT overflow
-- CHECK-NEXT:SELECT SUM(v) OVER (ORDER BY k) AS s FROM low;
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~
SELECT SUM(v) OVER (ORDER BY k ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS s FROM low;
-- CHECK-EMPTY:
-- CHECK-NEXT:s
-- CHECK-NEXT:1
-- CHECK-NEXT:-9223372036854775807
-- CHECK-NEXT:-9223372036854775808
SELECT SUM(v) OVER () AS s FROM low;
-- CHECK-EMPTY:
-- CHECK-NEXT:s
-- CHECK-NEXT:-9223372036854775808
-- CHECK-NEXT:-9223372036854775808
-- CHECK-NEXT:-9223372036854775808

-- A written RANGE sorts its one set of peers even without ORDER BY.
SELECT SUM(v) OVER (RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS s FROM low;
-- CHECK-NEXT:{{.*}}window_sums.sql:[[@LINE-1]]:8: runtime error: BIGINT overflow
-- CHECK-NEXT:SELECT SUM(v) OVER (RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS s FROM low;
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~

-- Between sets of peers, the key decides the order.
SELECT SUM(v) OVER (ORDER BY v DESC) AS s FROM high;
-- CHECK-NEXT:{{.*}}window_sums.sql:[[@LINE-1]]:8: runtime error: BIGINT overflow
-- CHECK-NEXT:SELECT SUM(v) OVER (ORDER BY v DESC) AS s FROM high;
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~
