SELECT CASE a WHEN 1 THEN s || 'x' ELSE COALESCE(s, 'it''s') END, -a % 3, abs(b), s LIKE 'a%', NOT a BETWEEN 1 AND 2.5 FROM t;
SELECT CAST(m AS TINYINT), x::DECIMAL(10,3), d - DATE '2024-01-01', a NOT IN (1, NULL) AS "q" FROM u; -- c
