-- RUN: %engines qe-run %s | %check
-- RUN: %engines qe-run --plan bound %s | %check

CREATE TABLE l (k BIGINT, x VARCHAR);
CREATE TABLE r (k BIGINT, y VARCHAR);
CREATE TABLE nothing (k BIGINT);
INSERT INTO l VALUES (1, 'a'), (2, 'b'), (2, 'c'), (NULL, 'd'), (4, 'e');
INSERT INTO r VALUES (2, 'p'), (NULL, 'q'), (2, 'r'), (1, 's'), (5, 't');

-- Repeated keys multiply, and NULL keys match nothing.
SELECT x, y FROM l JOIN r ON l.k = r.k ORDER BY x, y;
--      CHECK:x | y
-- CHECK-NEXT:--+--
-- CHECK-NEXT:a | s
-- CHECK-NEXT:b | p
-- CHECK-NEXT:b | r
-- CHECK-NEXT:c | p
-- CHECK-NEXT:c | r
-- CHECK-NEXT:(5 rows)

-- A LEFT JOIN emits a row without a match once, also when only the rest of ON fails.
SELECT x, y FROM l LEFT JOIN r ON l.k = r.k AND y <> 's' AND x <> 'c' ORDER BY x, y;
-- CHECK-EMPTY:
-- CHECK-NEXT:x | y
-- CHECK-NEXT:--+-----
-- CHECK-NEXT:a | NULL
-- CHECK-NEXT:b | p
-- CHECK-NEXT:b | r
-- CHECK-NEXT:c | NULL
-- CHECK-NEXT:d | NULL
-- CHECK-NEXT:e | NULL
-- CHECK-NEXT:(6 rows)

-- A RIGHT JOIN preserves the right table and keeps the written column order.
SELECT * FROM l RIGHT JOIN r ON l.k = r.k AND x <> 'c' ORDER BY y;
-- CHECK-EMPTY:
-- CHECK-NEXT: l.k | x    |  r.k | y
-- CHECK-NEXT:-----+------+------+--
-- CHECK-NEXT:   2 | b    |    2 | p
-- CHECK-NEXT:NULL | NULL | NULL | q
-- CHECK-NEXT:   2 | b    |    2 | r
-- CHECK-NEXT:   1 | a    |    1 | s
-- CHECK-NEXT:NULL | NULL |    5 | t
-- CHECK-NEXT:(5 rows)

-- WHERE sees the extended rows.
SELECT x FROM l LEFT JOIN r ON l.k = r.k WHERE y IS NULL ORDER BY x;
-- CHECK-EMPTY:
-- CHECK-NEXT:x
-- CHECK-NEXT:-
-- CHECK-NEXT:d
-- CHECK-NEXT:e
-- CHECK-NEXT:(2 rows)

-- A join needs no equality.
SELECT x, y FROM l JOIN r ON l.k > r.k + 1 OR x = 'd' AND y = 'q' ORDER BY x, y;
-- CHECK-EMPTY:
-- CHECK-NEXT:x | y
-- CHECK-NEXT:--+--
-- CHECK-NEXT:d | q
-- CHECK-NEXT:e | p
-- CHECK-NEXT:e | r
-- CHECK-NEXT:e | s
-- CHECK-NEXT:(4 rows)

-- A table joins itself under two aliases.
SELECT a.x, b.x FROM l a, l b WHERE a.k = b.k AND a.x < b.x;
-- CHECK-EMPTY:
-- CHECK-NEXT:a.x | b.x
-- CHECK-NEXT:----+----
-- CHECK-NEXT:b   | c
-- CHECK-NEXT:(1 row)

-- A cross join makes every pair.
SELECT COUNT(*) FROM l CROSS JOIN r;
-- CHECK-EMPTY:
-- CHECK-NEXT:COUNT(*)
-- CHECK-NEXT:--------
-- CHECK-NEXT:      25
-- CHECK-NEXT:(1 row)

-- An empty side leaves only preserved rows.
SELECT COUNT(*), COUNT(nothing.k) FROM l LEFT JOIN nothing ON l.k = nothing.k;
-- CHECK-EMPTY:
-- CHECK-NEXT:COUNT(*) | COUNT(nothing.k)
-- CHECK-NEXT:---------+-----------------
-- CHECK-NEXT:       5 |                0
-- CHECK-NEXT:(1 row)
SELECT COUNT(*) FROM nothing LEFT JOIN l ON l.k = nothing.k;
-- CHECK-EMPTY:
-- CHECK-NEXT:COUNT(*)
-- CHECK-NEXT:--------
-- CHECK-NEXT:       0
-- CHECK-NEXT:(1 row)

-- The NULLs of one outer join are the keys of the next.
SELECT l.x, r.y, m.x FROM l LEFT JOIN r ON l.k = r.k AND y = 's' LEFT JOIN l m ON m.k = r.k + 3
ORDER BY 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:l.x | r.y  | m.x
-- CHECK-NEXT:----+------+-----
-- CHECK-NEXT:a   | s    | e
-- CHECK-NEXT:b   | NULL | NULL
-- CHECK-NEXT:c   | NULL | NULL
-- CHECK-NEXT:d   | NULL | NULL
-- CHECK-NEXT:e   | NULL | NULL
-- CHECK-NEXT:(5 rows)
