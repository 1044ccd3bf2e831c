-- RUN: %engines qe-run --format csv %s | %check
-- RUN: qe-run --verify %s > %t 2>&1
-- RUN: qe-run %s > %t.direct && qe-bind %s | qe-plan --from plan | qe-run --from plan | diff %t.direct -

CREATE TABLE l (k BIGINT, a VARCHAR);
INSERT INTO l VALUES (1, 'one'), (2, 'two'), (NULL, 'none');
CREATE TABLE r (k BIGINT, b VARCHAR);
INSERT INTO r VALUES (2, 'deux'), (2, 'zwei'), (3, 'trois'), (NULL, 'rien');

-- A FULL join keeps the unmatched rows of both sides.
SELECT a, b FROM l FULL JOIN r ON l.k = r.k ORDER BY a, b;
--      CHECK:a,b
-- CHECK-NEXT:none,
-- CHECK-NEXT:one,
-- CHECK-NEXT:two,deux
-- CHECK-NEXT:two,zwei
-- CHECK-NEXT:,rien
-- CHECK-NEXT:,trois

-- A column of USING is there once, with the value of a side that has a row.
SELECT * FROM l FULL JOIN r USING (k) ORDER BY a, b;
-- CHECK-EMPTY:
-- CHECK-NEXT:k,a,b
-- CHECK-NEXT:,none,
-- CHECK-NEXT:1,one,
-- CHECK-NEXT:2,two,deux
-- CHECK-NEXT:2,two,zwei
-- CHECK-NEXT:,,rien
-- CHECK-NEXT:3,,trois
SELECT k, l.k AS left_k, b FROM l NATURAL RIGHT JOIN r ORDER BY b;
-- CHECK-EMPTY:
-- CHECK-NEXT:k,left_k,b
-- CHECK-NEXT:2,2,deux
-- CHECK-NEXT:,,rien
-- CHECK-NEXT:3,,trois
-- CHECK-NEXT:2,2,zwei

-- Semi and anti joins give each row of one side at most once. Unlike NOT IN, NULL is no obstacle.
SELECT * FROM l SEMI JOIN r ON l.k = r.k;
-- CHECK-EMPTY:
-- CHECK-NEXT:k,a
-- CHECK-NEXT:2,two
SELECT * FROM l ANTI JOIN r USING (k) ORDER BY a;
-- CHECK-EMPTY:
-- CHECK-NEXT:k,a
-- CHECK-NEXT:,none
-- CHECK-NEXT:1,one
SELECT b FROM l RIGHT ANTI JOIN r ON l.k = r.k ORDER BY b;
-- CHECK-EMPTY:
-- CHECK-NEXT:b
-- CHECK-NEXT:rien
-- CHECK-NEXT:trois

-- NULL matches NULL under IS NOT DISTINCT FROM.
SELECT a, b FROM l JOIN r ON l.k IS NOT DISTINCT FROM r.k ORDER BY b;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b
-- CHECK-NEXT:two,deux
-- CHECK-NEXT:none,rien
-- CHECK-NEXT:two,zwei

-- Parentheses make the inner join first, so the left rows all stay.
SELECT l.a, r.b FROM l LEFT JOIN (r JOIN l m ON r.k = m.k) ON l.k = r.k ORDER BY 1, 2;
-- CHECK-EMPTY:
-- CHECK-NEXT:l.a,r.b
-- CHECK-NEXT:none,
-- CHECK-NEXT:one,
-- CHECK-NEXT:two,deux
-- CHECK-NEXT:two,zwei

-- A LATERAL subquery runs for each row. Its COUNT is 0 where nothing matches.
SELECT a, n FROM l, LATERAL (SELECT COUNT(*) AS n FROM r WHERE r.k = l.k) ORDER BY a;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,n
-- CHECK-NEXT:none,0
-- CHECK-NEXT:one,0
-- CHECK-NEXT:two,2

-- Under LEFT JOIN, ON applies after the subquery's own LIMIT.
SELECT a, b FROM l LEFT JOIN LATERAL (SELECT b FROM r WHERE r.k >= l.k ORDER BY b LIMIT 1) first ON a = 'two'
ORDER BY a;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b
-- CHECK-NEXT:none,
-- CHECK-NEXT:one,
-- CHECK-NEXT:two,deux
