SELECT t.a, u.m * 2 AS twice FROM t LEFT JOIN u ON t.a = u.a AND u.x > 0 WHERE b <> 0 AND 1 / b < 2 ORDER BY 2 DESC NULLS LAST LIMIT 3;
SELECT DISTINCT * FROM t x RIGHT JOIN t y ON x.s = y.s, u WHERE u.a = x.a OR y.b IS NULL;
