-- RUN: %engines qe-run %s | %check
-- RUN: %engines qe-run --plan bound %s | %check

CREATE TABLE t (a BIGINT);
INSERT INTO t VALUES (5), (3), (1), (4), (2);

-- LIMIT takes a prefix, after OFFSET has dropped one.
SELECT a FROM t LIMIT 3;
--      CHECK:a
-- CHECK-NEXT:-
-- CHECK-NEXT:5
-- CHECK-NEXT:3
-- CHECK-NEXT:1
-- CHECK-NEXT:(3 rows)
SELECT a FROM t ORDER BY a LIMIT 2 OFFSET 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:-
-- CHECK-NEXT:2
-- CHECK-NEXT:3
-- CHECK-NEXT:(2 rows)
SELECT a FROM t OFFSET 3;
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:-
-- CHECK-NEXT:4
-- CHECK-NEXT:2
-- CHECK-NEXT:(2 rows)

-- Either may reach past the end.
SELECT a FROM t ORDER BY a LIMIT 9223372036854775807 OFFSET 4;
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:-
-- CHECK-NEXT:5
-- CHECK-NEXT:(1 row)
SELECT a FROM t LIMIT 1 OFFSET 5;
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:-
-- CHECK-NEXT:(0 rows)

-- LIMIT 0 drops even a global aggregate's row.
SELECT COUNT(*) FROM t LIMIT 0;
-- CHECK-EMPTY:
-- CHECK-NEXT:COUNT(*)
-- CHECK-NEXT:--------
-- CHECK-NEXT:(0 rows)
