-- RUN: %exit 1 %engines qe-run --keep-going %s | %check
-- RUN: %exit 1 %engines qe-run --keep-going --plan bound %s | %check

CREATE TABLE t (x BIGINT, unknown BOOLEAN);
CREATE TABLE nothing (x BIGINT);
INSERT INTO t VALUES (2, TRUE), (0, NULL);

-- In WHERE, a FALSE conjunct masks another's error, in either order.
SELECT x FROM t WHERE x <> 0 AND 4 / x > 1;
--      CHECK:x
-- CHECK-NEXT:-
-- CHECK-NEXT:2
-- CHECK-NEXT:(1 row)
SELECT x FROM t WHERE 4 / x > 1 AND x <> 0;
-- CHECK-EMPTY:
-- CHECK-NEXT:x
-- CHECK-NEXT:-
-- CHECK-NEXT:2
-- CHECK-NEXT:(1 row)

-- There, a NULL conjunct does too.
SELECT x FROM t WHERE 4 / x > 1 AND unknown;
-- CHECK-EMPTY:
-- CHECK-NEXT:x
-- CHECK-NEXT:-
-- CHECK-NEXT:2
-- CHECK-NEXT:(1 row)

-- Elsewhere only FALSE masks under AND, and only TRUE under OR.
SELECT 4 / x > 1 AND x <> 0 AS conj, 4 / x > 9 OR x = 0 AS disj FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:conj  | disj
-- CHECK-NEXT:------+------
-- CHECK-NEXT:true  | false
-- CHECK-NEXT:false | true
-- CHECK-NEXT:(2 rows)
SELECT 4 / x > 1 AND unknown FROM t;
-- CHECK-NEXT:{{.*}}error_masking.sql:[[@LINE-1]]:8: runtime error: division by zero
-- CHECK-NEXT:SELECT 4 / x > 1 AND unknown FROM t;
-- CHECK-NEXT:       ^~~~~
SELECT x FROM t WHERE 4 / x > 1 OR unknown;
-- CHECK-NEXT:{{.*}}error_masking.sql:[[@LINE-1]]:23: runtime error: division by zero
-- CHECK-NEXT:SELECT x FROM t WHERE 4 / x > 1 OR unknown;
-- CHECK-NEXT:                      ^~~~~

-- CASE and COALESCE raise only from the branch that they take.
SELECT CASE WHEN x = 0 THEN -1 ELSE 4 / x END AS a, COALESCE(x, 1 / 0) AS b FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT: a | b
-- CHECK-NEXT:---+--
-- CHECK-NEXT: 2 | 2
-- CHECK-NEXT:-1 | 0
-- CHECK-NEXT:(2 rows)
SELECT CASE WHEN x = 0 THEN 4 / x END FROM t;
-- CHECK-NEXT:{{.*}}error_masking.sql:[[@LINE-1]]:29: runtime error: division by zero
-- CHECK-NEXT:SELECT CASE WHEN x = 0 THEN 4 / x END FROM t;
-- CHECK-NEXT:                            ^~~~~

-- A NULL operand, a null test and a count hide nothing.
SELECT NULL + 4 / x FROM t;
-- CHECK-NEXT:{{.*}}error_masking.sql:[[@LINE-1]]:15: runtime error: division by zero
-- CHECK-NEXT:SELECT NULL + 4 / x FROM t;
-- CHECK-NEXT:              ^~~~~
SELECT 4 / x IS NULL FROM t;
-- CHECK-NEXT:{{.*}}error_masking.sql:[[@LINE-1]]:8: runtime error: division by zero
-- CHECK-NEXT:SELECT 4 / x IS NULL FROM t;
-- CHECK-NEXT:       ^~~~~
SELECT COUNT(4 / x) FROM t;
-- CHECK-NEXT:{{.*}}error_masking.sql:[[@LINE-1]]:14: runtime error: division by zero
-- CHECK-NEXT:SELECT COUNT(4 / x) FROM t;
-- CHECK-NEXT:             ^~~~~

-- A join key that fails raises, unless another conjunct rejects the pair.
SELECT a.x FROM t a JOIN t b ON 4 / a.x = b.x;
-- CHECK-NEXT:{{.*}}error_masking.sql:[[@LINE-1]]:33: runtime error: division by zero
-- CHECK-NEXT:SELECT a.x FROM t a JOIN t b ON 4 / a.x = b.x;
-- CHECK-NEXT:                                ^~~~~~~
SELECT a.x FROM t a JOIN t b ON 4 / a.x = b.x AND a.x > b.x - 1 AND b.x > 0;
-- CHECK-EMPTY:
-- CHECK-NEXT:a.x
-- CHECK-NEXT:---
-- CHECK-NEXT:  2
-- CHECK-NEXT:(1 row)

-- With an empty side there is no pair to fail on.
SELECT t.x FROM t JOIN nothing ON 4 / t.x = nothing.x;
-- CHECK-EMPTY:
-- CHECK-NEXT:t.x
-- CHECK-NEXT:---
-- CHECK-NEXT:(0 rows)
