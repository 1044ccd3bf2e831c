-- Each query's rows depend on one decision of the binder.
-- RUN: %engines qe-run --format csv %s | grep . | %check

CREATE TABLE t (n BIGINT, x BIGINT, d DATE);
INSERT INTO t VALUES (1, 10, '2024-01-01'), (2, NULL, '2024-01-02'), (3, 30, '2024-01-04');
CREATE TABLE k (a BIGINT PRIMARY KEY, b BIGINT DEFAULT 7);
INSERT INTO k (b, a) VALUES (DEFAULT, 1), (8, 4);

-- NOT of a scalar subquery is an ordinary NOT, and NOT of the other kinds flips them.
SELECT NOT (SELECT n = 1) a, NOT NOT EXISTS (FROM k) b, NOT n > ALL (SELECT 1) c FROM t ORDER BY n;
--      CHECK:a,b,c
-- CHECK-NEXT:false,true,true
-- CHECK-NEXT:true,true,false
-- CHECK-NEXT:true,true,false

-- The largest BIGINT fits the unsigned type, even when it is a DECIMAL.
PREPARE widest (DECIMAL(19, 0)) AS SELECT CAST($1 AS BIGINT UNSIGNED) u;
EXECUTE widest (9223372036854775807);
-- CHECK-NEXT:u
-- CHECK-NEXT:9223372036854775807
SELECT TRY_CAST(9223372036854775808 AS BIGINT) a, TRY_CAST(9223372036854775808 AS INT UNSIGNED) b,
  TRY_CAST(9223372036854775808.5 AS BIGINT UNSIGNED) c, CAST(NULL AS TIMESTAMP) d,
  CAST('2024-01-01 00:00:00.123456789' AS DATE) e, +INTERVAL '1 day' f;
-- CHECK-NEXT:a,b,c,d,e,f
-- CHECK-NEXT:,,9223372036854775809,,2024-01-01,1 days

-- A shift's value and default take one type. Its offset may be 0, negative or NULL.
SELECT lag(n, 1, 0.5) OVER w a, lag(n, 0) OVER w b, lag(n, -1) OVER w c, lead(n, NULL) OVER w d,
  lag(x, 1, 0) OVER w e, lag(x, 1, 0) IGNORE NULLS OVER w f, lead(x, 2) IGNORE NULLS OVER w g,
  ntile(1) OVER w h FROM t WINDOW w AS (ORDER BY n) ORDER BY n;
-- CHECK-NEXT:a,b,c,d,e,f,g,h
-- CHECK-NEXT:0.5,1,2,,0,0,,1
-- CHECK-NEXT:1.0,2,3,,10,10,,1
-- CHECK-NEXT:2.0,3,,,,10,,1

-- A window inherits each part that it lacks, and a date's offset may be text or days.
SELECT sum(n) OVER (w ORDER BY n) a, sum(n) OVER (v ROWS CURRENT ROW) b,
  sum(n) OVER (ORDER BY d RANGE '1 day' PRECEDING) c, sum(n) OVER (ORDER BY d RANGE 2 PRECEDING) d,
  sum(n) OVER (ORDER BY n RANGE BETWEEN 1.5 PRECEDING AND 0.5 PRECEDING) e
FROM t WINDOW p AS (PARTITION BY n % 2), w AS (p ROWS 1 PRECEDING), v AS (ORDER BY n) ORDER BY n;
-- CHECK-NEXT:a,b,c,d,e
-- CHECK-NEXT:1,1,1,1,
-- CHECK-NEXT:2,2,3,3,1
-- CHECK-NEXT:4,3,3,5,2

-- These aggregates are at the edges of what they take.
SELECT percentile_cont(n, 0) a, percentile_cont(n, 1) b, count() c, count(n, x) d, regr_count(n, x) e,
  percentile_cont(0.25) WITHIN GROUP (ORDER BY n DESC) f, any_value(x ORDER BY n % 2, n) g,
  count(n, x) FILTER (WHERE n > 1) h, approx_distinct(n % 2) i, median(DISTINCT n % 2) j,
  string_agg(n, '-' ORDER BY n DESC) k FROM t;
-- CHECK-NEXT:a,b,c,d,e,f,g,h,i,j,k
-- CHECK-NEXT:1.0,3.0,3,2,2,2.5,10,1,2,0.5,3-2-1

-- An aggregate belongs to the subquery if any of its parts reads the subquery's columns.
SELECT (SELECT sum(n) FILTER (WHERE a = 1) FROM k) p, (SELECT covar_pop(n, a) FROM k) q,
  (SELECT first_value(n ORDER BY a) FROM k) r, (SELECT sum(n + a) FROM k) s FROM t WHERE n = 2;
-- CHECK-NEXT:p,q,r,s
-- CHECK-NEXT:2,0.0,2,9

-- A key decides its table's columns through a subquery too, and an alias yields to a column.
SELECT y FROM (SELECT a x, b y FROM k) GROUP BY x ORDER BY y;
-- CHECK-NEXT:y
-- CHECK-NEXT:7
-- CHECK-NEXT:8
SELECT n % 2 AS n, count(*) c FROM t GROUP BY n ORDER BY 1;
-- CHECK-NEXT:n,c
-- CHECK-NEXT:0,1
-- CHECK-NEXT:1,1
-- CHECK-NEXT:1,1
SELECT (SELECT a AS n FROM k GROUP BY n HAVING n = 4) v FROM t WHERE n = 1;
-- CHECK-NEXT:v
-- CHECK-NEXT:4
SELECT 5 c, n % 2 p, count(*) s, rank() OVER (ORDER BY n % 2) r FROM t GROUP BY ALL ORDER BY p;
-- CHECK-NEXT:c,p,s,r
-- CHECK-NEXT:5,0,1,1
-- CHECK-NEXT:5,1,2,2
SELECT 1 c, n > 0 p, grouping(c, p) g, count(*) FILTER (WHERE n > 1) s FROM t GROUP BY CUBE (c, p) ORDER BY g;
-- CHECK-NEXT:c,p,g,s
-- CHECK-NEXT:1,true,0,2
-- CHECK-NEXT:1,,1,2
-- CHECK-NEXT:,true,2,2
-- CHECK-NEXT:,,3,2
SELECT n FROM t GROUP BY n HAVING n IN (SELECT a FROM k WHERE a = n);
-- CHECK-NEXT:n
-- CHECK-NEXT:1
SELECT t.n, n AS m FROM t ORDER BY n DESC LIMIT NULL OFFSET 2;
-- CHECK-NEXT:t.n,m
-- CHECK-NEXT:1,1

-- A merged column keeps its place, and a LATERAL subquery sees across a comma.
SELECT *, r.a ra FROM (SELECT x, n a FROM t) l FULL JOIN k r USING (a) ORDER BY 1, 2;
-- CHECK-NEXT:x,a,b,ra
-- CHECK-NEXT:10,1,7,1
-- CHECK-NEXT:30,3,,
-- CHECK-NEXT:,2,,
-- CHECK-NEXT:,4,8,4
SELECT * FROM k JOIN k l USING (a, b) NATURAL JOIN (SELECT 4 "A") ORDER BY a;
-- CHECK-NEXT:a,b
-- CHECK-NEXT:4,8
SELECT n, value FROM t, k JOIN LATERAL (SELECT n - 1 AS value) ON value = a ORDER BY 1, 2;
-- CHECK-NEXT:n,value
-- CHECK-NEXT:2,1
SELECT n, y FROM t LEFT JOIN LATERAL (SELECT n + 1 y UNION SELECT 0) ON y > n + n - 1 ORDER BY 1, 2;
-- CHECK-NEXT:n,y
-- CHECK-NEXT:1,2
-- CHECK-NEXT:2,
-- CHECK-NEXT:3,

-- A series of months keeps or drops its stop, in either direction.
FROM range(DATE '2024-03-31', DATE '2024-01-31', INTERVAL '-1 month') ORDER BY 1;
-- CHECK-NEXT:value
-- CHECK-NEXT:2024-02-29T00:00:00
-- CHECK-NEXT:2024-03-31T00:00:00
FROM generate_series(DATE '2023-12-31', DATE '2024-01-31', INTERVAL '1 month') ORDER BY 1;
-- CHECK-NEXT:value
-- CHECK-NEXT:2023-12-31T00:00:00
-- CHECK-NEXT:2024-01-31T00:00:00
SELECT count(*) c FROM range(1, 5, NULL);
-- CHECK-NEXT:c
-- CHECK-NEXT:0

-- A run of UNIONs ends where its options change.
SELECT 1 a UNION SELECT 1 UNION ALL SELECT 1;
-- CHECK-NEXT:a
-- CHECK-NEXT:1
-- CHECK-NEXT:1
SELECT 1 a UNION ALL SELECT 1 UNION ALL BY NAME SELECT 2 b ORDER BY a;
-- CHECK-NEXT:a,b
-- CHECK-NEXT:1,
-- CHECK-NEXT:1,
-- CHECK-NEXT:,2
SELECT 1 a UNION SELECT 2 EXCEPT SELECT 1 EXCEPT SELECT 3;
-- CHECK-NEXT:a
-- CHECK-NEXT:2
SELECT d FROM t WHERE n = 1 UNION SELECT '2024-02-02' ORDER BY 1;
-- CHECK-NEXT:d
-- CHECK-NEXT:2024-01-01
-- CHECK-NEXT:2024-02-02
SELECT coalesce(a, 'text') a, coalesce((SELECT NULL), 'text') b FROM (SELECT NULL a UNION SELECT NULL);
-- CHECK-NEXT:a,b
-- CHECK-NEXT:text,text

-- A named query hides a table only after its definition, and never inside a view.
CREATE VIEW v AS SELECT max(a) m FROM k;
WITH k AS (SELECT a + 1 a FROM k) SELECT m, max(a) a FROM v, k GROUP BY m;
-- CHECK-NEXT:m,a
-- CHECK-NEXT:4,5
WITH RECURSIVE k AS (SELECT max(a) a FROM k) FROM k;
-- CHECK-NEXT:a
-- CHECK-NEXT:4
WITH RECURSIVE w (x) AS (SELECT 9.5 UNION SELECT x + 1 FROM w WHERE x < 10) FROM w ORDER BY x;
-- CHECK-NEXT:x
-- CHECK-NEXT:9.5
-- CHECK-NEXT:10.5
SELECT (WITH w AS (SELECT n y) SELECT (SELECT y FROM w) + y FROM w) z FROM t ORDER BY z;
-- CHECK-NEXT:z
-- CHECK-NEXT:2
-- CHECK-NEXT:4
-- CHECK-NEXT:6

-- These operators are spellings of functions.
SELECT 'a' ~~ 'A' a, 'a' ~~* 'A' b, 'a' !~~ 'A' c, 'a' !~~* 'A' d, 'a' ~ 'A' e, 'a' ~* 'A' f,
  'a' !~ 'A' g, 1 || 'a' h, 'a' LIKE 'a' ESCAPE NULL i, 1 NOT IN () j, greatest(1) k,
  regexp_like('a', 'a', NULL) l, to_unixtime(DATE '1970-01-02', '%Y') m;
-- CHECK-NEXT:a,b,c,d,e,f,g,h,i,j,k,l,m
-- CHECK-NEXT:false,true,true,false,false,true,true,1a,,true,1,true,86400
SELECT to_timestamp_millis(1) a, to_timestamp_micros(1) b;
-- CHECK-NEXT:a,b
-- CHECK-NEXT:1970-01-01T00:00:00.001,1970-01-01T00:00:00.000001

-- No row is number 0, from either end.
SELECT nth_value(x, 0 ORDER BY n) a, nth_value(x, -1 ORDER BY n) b, nth_value(x, NULL ORDER BY n) c FROM t;
-- CHECK-NEXT:a,b,c
-- CHECK-NEXT:,30,
