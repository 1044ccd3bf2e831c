-- RUN: %engines qe-run %s | %check
-- RUN: %engines qe-run --plan bound %s | %check

CREATE TABLE t (a BIGINT, s VARCHAR);
INSERT INTO t VALUES (2, 'x'), (NULL, ''), (2, 'x'), (NULL, NULL), (1, 'x'), (NULL, NULL), (2, 'X');

-- Whole rows are compared: NULL equals NULL, and differs from the empty string.
SELECT DISTINCT a, s FROM t ORDER BY a, s;
--      CHECK:   a | s
-- CHECK-NEXT:-----+-----
-- CHECK-NEXT:   1 | x
-- CHECK-NEXT:   2 | X
-- CHECK-NEXT:   2 | x
-- CHECK-NEXT:NULL | {{$}}
-- CHECK-NEXT:NULL | NULL
-- CHECK-NEXT:(5 rows)

-- DISTINCT applies to the computed values, and before LIMIT.
SELECT DISTINCT a > 0 AS positive FROM t ORDER BY 1 LIMIT 2;
-- CHECK-EMPTY:
-- CHECK-NEXT:positive
-- CHECK-NEXT:--------
-- CHECK-NEXT:true
-- CHECK-NEXT:NULL
-- CHECK-NEXT:(2 rows)

-- It applies after grouping.
SELECT DISTINCT COUNT(*) AS n FROM t GROUP BY a ORDER BY n;
-- CHECK-EMPTY:
-- CHECK-NEXT:n
-- CHECK-NEXT:-
-- CHECK-NEXT:1
-- CHECK-NEXT:3
-- CHECK-NEXT:(2 rows)
