-- RUN: %engines qe-run %s | %check
-- RUN: %engines qe-run --plan bound %s | %check

CREATE TABLE t (id BIGINT, n BIGINT, s VARCHAR);
INSERT INTO t VALUES (1, 2, 'b'), (2, NULL, 'é'), (3, -1, 'B'), (4, 2, ''), (5, 0, NULL), (6, 2, 'ab');

-- NULL is the largest value: last going up, first going down.
SELECT id, n FROM t ORDER BY n, id DESC;
--      CHECK:id |    n
-- CHECK-NEXT:---+-----
-- CHECK-NEXT: 3 |   -1
-- CHECK-NEXT: 5 |    0
-- CHECK-NEXT: 6 |    2
-- CHECK-NEXT: 4 |    2
-- CHECK-NEXT: 1 |    2
-- CHECK-NEXT: 2 | NULL
-- CHECK-NEXT:(6 rows)
SELECT id, n FROM t ORDER BY n DESC, id;
-- CHECK-EMPTY:
-- CHECK-NEXT:id |    n
-- CHECK-NEXT:---+-----
-- CHECK-NEXT: 2 | NULL
-- CHECK-NEXT: 1 |    2
-- CHECK-NEXT: 4 |    2
-- CHECK-NEXT: 6 |    2
-- CHECK-NEXT: 5 |    0
-- CHECK-NEXT: 3 |   -1
-- CHECK-NEXT:(6 rows)

-- NULLS FIRST and NULLS LAST override that.
SELECT id, n FROM t ORDER BY n NULLS FIRST, id LIMIT 2;
-- CHECK-EMPTY:
-- CHECK-NEXT:id |    n
-- CHECK-NEXT:---+-----
-- CHECK-NEXT: 2 | NULL
-- CHECK-NEXT: 3 |   -1
-- CHECK-NEXT:(2 rows)
SELECT id, n FROM t ORDER BY n DESC NULLS LAST, id LIMIT 2;
-- CHECK-EMPTY:
-- CHECK-NEXT:id | n
-- CHECK-NEXT:---+--
-- CHECK-NEXT: 1 | 2
-- CHECK-NEXT: 4 | 2
-- CHECK-NEXT:(2 rows)

-- Strings sort by their bytes.
SELECT s FROM t ORDER BY s;
-- CHECK-EMPTY:
-- CHECK-NEXT:s
-- CHECK-NEXT:----
-- CHECK-EMPTY:
-- CHECK-NEXT:B
-- CHECK-NEXT:ab
-- CHECK-NEXT:b
-- CHECK-NEXT:é
-- CHECK-NEXT:NULL
-- CHECK-NEXT:(6 rows)

-- An output name wins over a column of the same name.
SELECT -id AS id FROM t ORDER BY id LIMIT 2;
-- CHECK-EMPTY:
-- CHECK-NEXT:id
-- CHECK-NEXT:--
-- CHECK-NEXT:-6
-- CHECK-NEXT:-5
-- CHECK-NEXT:(2 rows)

-- A key need not be selected.
SELECT id FROM t ORDER BY length(s) DESC NULLS LAST, n * n LIMIT 3;
-- CHECK-EMPTY:
-- CHECK-NEXT:id
-- CHECK-NEXT:--
-- CHECK-NEXT: 6
-- CHECK-NEXT: 3
-- CHECK-NEXT: 1
-- CHECK-NEXT:(3 rows)
