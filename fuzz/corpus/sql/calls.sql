SELECT s, GROUPING(s, a), string_agg(s, ',' ORDER BY b) FILTER (WHERE a > 1) FROM t GROUP BY CUBE (s, a);
SELECT LAG(b, 2, 0) IGNORE NULLS OVER w, NTILE(2) OVER w FROM t WINDOW w AS (ORDER BY a) QUALIFY random() < 2;
SELECT EXTRACT(YEAR FROM d), COUNT(*) OVER (ORDER BY d RANGE '1 day' PRECEDING), round(m, -1) FROM u;
SELECT concat_ws('-', s, a), TRIM(BOTH 'a' FROM s), s ILIKE 'A%' ESCAPE '!', greatest(a, b) FROM t;
