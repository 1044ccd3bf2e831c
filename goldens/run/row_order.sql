-- For one plan, the order of rows is defined even without ORDER BY.
-- RUN: %engines qe-run --plan bound %s | %check

CREATE TABLE l (k BIGINT, x VARCHAR);
CREATE TABLE r (k BIGINT, y VARCHAR);
INSERT INTO l VALUES (2, 'a'), (3, 'b'), (1, 'c'), (2, 'd'), (1, 'e');
INSERT INTO r VALUES (1, 'p'), (2, 'q'), (1, 'r');

-- A join follows its left input, and within a left row its right input.
SELECT x, y FROM l LEFT JOIN r ON l.k = r.k;
--      CHECK:x | y
-- CHECK-NEXT:--+-----
-- CHECK-NEXT:a | q
-- CHECK-NEXT:b | NULL
-- CHECK-NEXT:c | p
-- CHECK-NEXT:c | r
-- CHECK-NEXT:d | q
-- CHECK-NEXT:e | p
-- CHECK-NEXT:e | r
-- CHECK-NEXT:(7 rows)

-- Groups and distinct rows come in the order of their first row.
SELECT k, COUNT(*) FROM l GROUP BY k;
-- CHECK-EMPTY:
-- CHECK-NEXT:k | COUNT(*)
-- CHECK-NEXT:--+---------
-- CHECK-NEXT:2 |        2
-- CHECK-NEXT:3 |        1
-- CHECK-NEXT:1 |        2
-- CHECK-NEXT:(3 rows)
SELECT DISTINCT k FROM l;
-- CHECK-EMPTY:
-- CHECK-NEXT:k
-- CHECK-NEXT:-
-- CHECK-NEXT:2
-- CHECK-NEXT:3
-- CHECK-NEXT:1
-- CHECK-NEXT:(3 rows)

-- A sort is stable, in both directions and under a LIMIT.
SELECT k, x FROM l ORDER BY k;
-- CHECK-EMPTY:
-- CHECK-NEXT:k | x
-- CHECK-NEXT:--+--
-- CHECK-NEXT:1 | c
-- CHECK-NEXT:1 | e
-- CHECK-NEXT:2 | a
-- CHECK-NEXT:2 | d
-- CHECK-NEXT:3 | b
-- CHECK-NEXT:(5 rows)
SELECT k, x FROM l ORDER BY k DESC LIMIT 4;
-- CHECK-EMPTY:
-- CHECK-NEXT:k | x
-- CHECK-NEXT:--+--
-- CHECK-NEXT:3 | b
-- CHECK-NEXT:2 | a
-- CHECK-NEXT:2 | d
-- CHECK-NEXT:1 | c
-- CHECK-NEXT:(4 rows)
