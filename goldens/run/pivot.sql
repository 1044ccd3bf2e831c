-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)
-- RUN: %exit 1 qe-run --keep-going --verify %s > %t 2>&1
-- RUN: qe-parse %s > %t.tree
-- RUN: qe-parse --emit text %s | qe-parse | diff %t.tree -

CREATE TABLE t (k VARCHAR, y BIGINT, w VARCHAR, n BIGINT);
INSERT INTO t VALUES ('a', 10, 'x', 1), ('a', 9, 'y', 2), ('b', 10, NULL, 3), ('b', NULL, 'x', 4);

-- Each value but NULL becomes a column, in the order of their text.
PIVOT t ON y USING SUM(n) GROUP BY k ORDER BY k;
--      ROWS:k,10,9
-- ROWS-NEXT:a,1,2
-- ROWS-NEXT:b,3,
PIVOT t ON y, w USING SUM(n) GROUP BY k ORDER BY k;
-- ROWS-EMPTY:
-- ROWS-NEXT:k,10_x,10_y,9_x,9_y
-- ROWS-NEXT:a,1,,,2
-- ROWS-NEXT:b,,,,
PIVOT t ON y USING SUM(n), MAX(n) AS m GROUP BY k ORDER BY k;
-- ROWS-EMPTY:
-- ROWS-NEXT:k,10_SUM(n),10_m,9_SUM(n),9_m
-- ROWS-NEXT:a,1,1,2,2
-- ROWS-NEXT:b,3,3,,
PIVOT t ON upper(w) USING SUM(n) + COUNT(*) AS s GROUP BY k ORDER BY k DESC LIMIT 1;
-- ROWS-EMPTY:
-- ROWS-NEXT:k,X_s,Y_s
-- ROWS-NEXT:b,5,

-- By default it counts, and groups by the columns that it does not read. A repeated name is numbered.
PIVOT t ON w ORDER BY n;
-- ROWS-EMPTY:
-- ROWS-NEXT:k,y,n,x,y_1
-- ROWS-NEXT:a,10,1,1,0
-- ROWS-NEXT:a,9,2,0,1
-- ROWS-NEXT:b,10,3,0,0
-- ROWS-NEXT:b,,4,1,0
PIVOT t USING SUM(n) GROUP BY k ORDER BY k;
-- ROWS-EMPTY:
-- ROWS-NEXT:k,SUM(n)
-- ROWS-NEXT:a,3
-- ROWS-NEXT:b,7

-- IN gives the values, which may include NULL. A row with another value still has its group.
PIVOT t ON y IN (10 AS ten, '9', NULL) GROUP BY k ORDER BY k;
-- ROWS-EMPTY:
-- ROWS-NEXT:k,ten,9,NULL
-- ROWS-NEXT:a,1,1,0
-- ROWS-NEXT:b,1,0,1
PIVOT t ON w IN (y) USING SUM(6 / (n - 1)) GROUP BY k ORDER BY k;
-- ROWS-EMPTY:
-- ROWS-NEXT:k,y
-- ROWS-NEXT:a,6
-- ROWS-NEXT:b,
PIVOT t ON w IN (SELECT w FROM t WHERE w IS NOT NULL ORDER BY w DESC) USING SUM(n) GROUP BY k ORDER BY k;
-- ROWS-EMPTY:
-- ROWS-NEXT:k,y,x
-- ROWS-NEXT:a,2,1
-- ROWS-NEXT:b,,4

-- The standard's form follows a table.
FROM t PIVOT (SUM(n) FOR y IN (9, 10) w IN ('x', 'y') GROUP BY k) ORDER BY k;
-- ROWS-EMPTY:
-- ROWS-NEXT:k,9_x,9_y,10_x,10_y
-- ROWS-NEXT:a,,2,1,
-- ROWS-NEXT:b,,,,
SELECT p.* FROM t PIVOT (SUM(n) AS s, COUNT(*) AS c FOR (y, w) IN ((9, 'y'), (10, 'x') AS tx)) p ORDER BY k;
-- ROWS-EMPTY:
-- ROWS-NEXT:k,9_y_s,9_y_c,tx_s,tx_c
-- ROWS-NEXT:a,2,1,1,1
-- ROWS-NEXT:b,,0,,0

-- It stands wherever a query can, and a view finds its values at each use.
WITH u AS (SELECT w, n FROM t), p AS (PIVOT u ON w USING SUM(n)) SELECT x + y AS total FROM p;
-- ROWS-EMPTY:
-- ROWS-NEXT:total
-- ROWS-NEXT:7
CREATE TABLE u AS SELECT w, n FROM t;
CREATE VIEW v AS PIVOT u ON w USING SUM(n);
INSERT INTO u VALUES ('z', 7);
FROM v;
-- ROWS-EMPTY:
-- ROWS-NEXT:x,y,z
-- ROWS-NEXT:5,2,7
SELECT x FROM (PIVOT (SELECT w, n FROM t WHERE n > 1) ON w USING MIN(n));
-- ROWS-EMPTY:
-- ROWS-NEXT:x
-- ROWS-NEXT:4

-- Without rows there are no values.
PIVOT (FROM t WHERE FALSE) ON w USING SUM(n) GROUP BY k;
-- ROWS-EMPTY:
-- ROWS-NEXT:k
PIVOT (SELECT w FROM t WHERE FALSE) ON w;
-- ROWS-NEXT:{{.*}}pivot.sql:[[@LINE-1]]:1: bind error: this PIVOT has no columns
-- ROWS-NEXT:PIVOT (SELECT w FROM t WHERE FALSE) ON w;
-- ROWS-NEXT:^~~~~

-- The words are still names.
CREATE TABLE pivot AS SELECT 1 AS pivot, 2 AS unpivot, 3 AS summarize;
SELECT (pivot) AS a, (unpivot BETWEEN 1 AND 2) AS b, summarize FROM (pivot p JOIN t ON n = pivot);
-- ROWS-EMPTY:
-- ROWS-NEXT:a,b,summarize
-- ROWS-NEXT:1,true,3
SELECT pivot.a FROM t pivot (a, b) WHERE b = 9;
-- ROWS-EMPTY:
-- ROWS-NEXT:pivot.a
-- ROWS-NEXT:a

-- The values of a correlated table must be listed.
SELECT (SELECT x FROM (PIVOT (SELECT w FROM u WHERE u.n = t.n) ON w)) FROM t;
-- ROWS-NEXT:{{.*}}pivot.sql:[[@LINE-1]]:67: bind error: the values of this key cannot be found before the query runs
-- ROWS-NEXT:SELECT (SELECT x FROM (PIVOT (SELECT w FROM u WHERE u.n = t.n) ON w)) FROM t;
-- ROWS-NEXT:                                                                  ^
-- ROWS-NEXT:list them, as in ON year IN (2023, 2024)
SELECT n, (SELECT x FROM (PIVOT (SELECT w FROM u WHERE u.n = t.n) ON w IN ('x'))) AS x FROM t ORDER BY n;
-- ROWS-EMPTY:
-- ROWS-NEXT:n,x
-- ROWS-NEXT:1,1
-- ROWS-NEXT:2,0
-- ROWS-NEXT:3,0
-- ROWS-NEXT:4,1

PIVOT t ON w USING n;
-- ROWS-NEXT:{{.*}}pivot.sql:[[@LINE-1]]:20: bind error: PIVOT's USING needs an aggregate, and may read columns only inside one
-- ROWS-NEXT:PIVOT t ON w USING n;
-- ROWS-NEXT:                   ^
PIVOT t ON w USING SUM(n) GROUP BY z;
-- ROWS-NEXT:{{.*}}pivot.sql:[[@LINE-1]]:36: bind error: unknown column 'z'
-- ROWS-NEXT:PIVOT t ON w USING SUM(n) GROUP BY z;
-- ROWS-NEXT:                                   ^
PIVOT t ON y IN ('ten');
-- ROWS-NEXT:{{.*}}pivot.sql:[[@LINE-1]]:18: bind error: cannot read 'ten' as BIGINT
-- ROWS-NEXT:PIVOT t ON y IN ('ten');
-- ROWS-NEXT:                 ^~~~~
PIVOT t ON (y, w) IN ((1, 'x', 2));
-- ROWS-NEXT:{{.*}}pivot.sql:[[@LINE-1]]:23: bind error: expected 2 values, found 3
-- ROWS-NEXT:PIVOT t ON (y, w) IN ((1, 'x', 2));
-- ROWS-NEXT:                      ^~~~~~~~~~~
PIVOT t ON SUM(y);
-- ROWS-NEXT:{{.*}}pivot.sql:[[@LINE-1]]:12: bind error: an aggregate is not allowed in PIVOT's ON
-- ROWS-NEXT:PIVOT t ON SUM(y);
-- ROWS-NEXT:           ^~~~~~
PIVOT range(10001) ON value;
-- ROWS-NEXT:{{.*}}pivot.sql:[[@LINE-1]]:1: limit error: a PIVOT may make at most 10000 columns
-- ROWS-NEXT:PIVOT range(10001) ON value;
-- ROWS-NEXT:^~~~~

-- UNPIVOT leaves out NULLs, unless it is told to include them.
UNPIVOT t ON y, n ORDER BY ALL;
-- ROWS-EMPTY:
-- ROWS-NEXT:k,w,name,value
-- ROWS-NEXT:a,x,n,1
-- ROWS-NEXT:a,x,y,10
-- ROWS-NEXT:a,y,n,2
-- ROWS-NEXT:a,y,y,9
-- ROWS-NEXT:b,x,n,4
-- ROWS-NEXT:b,,n,3
-- ROWS-NEXT:b,,y,10
FROM t UNPIVOT INCLUDE NULLS (v FOR c IN (y AS 'year', n)) u WHERE u.k = 'b' AND w = 'x' ORDER BY c;
-- ROWS-EMPTY:
-- ROWS-NEXT:k,w,c,v
-- ROWS-NEXT:b,x,n,4
-- ROWS-NEXT:b,x,year,
UNPIVOT (FROM t WHERE n = 1) ON COLUMNS(*)::VARCHAR INTO NAME c VALUE v ORDER BY c;
-- ROWS-EMPTY:
-- ROWS-NEXT:c,v
-- ROWS-NEXT:k,a
-- ROWS-NEXT:n,1
-- ROWS-NEXT:w,x
-- ROWS-NEXT:y,10
UNPIVOT (FROM t WHERE n > 2) ON (y, k), (n, w) AS other INTO NAME c VALUE i, s ORDER BY i;
-- ROWS-EMPTY:
-- ROWS-NEXT:c,i,s
-- ROWS-NEXT:other,4,x
-- ROWS-NEXT:y_k,10,b
FROM (SELECT 1 AS a, 2.5 AS b, NULL AS c) UNPIVOT (v FOR name IN (a, b, c)) ORDER BY v;
-- ROWS-EMPTY:
-- ROWS-NEXT:name,v
-- ROWS-NEXT:a,1.0
-- ROWS-NEXT:b,2.5
UNPIVOT t ON y, w;
-- ROWS-NEXT:{{.*}}pivot.sql:[[@LINE-1]]:1: bind error: UNPIVOT cannot mix BIGINT and VARCHAR
-- ROWS-NEXT:UNPIVOT t ON y, w;
-- ROWS-NEXT:^~~~~~~
UNPIVOT t ON (y, n);
-- ROWS-NEXT:{{.*}}pivot.sql:[[@LINE-1]]:14: bind error: UNPIVOT names 1 value columns, and this has 2
-- ROWS-NEXT:UNPIVOT t ON (y, n);
-- ROWS-NEXT:             ^~~~~~

-- SUMMARIZE has a row for each column.
SUMMARIZE t;
-- ROWS-EMPTY:
-- ROWS-NEXT:column_name,column_type,min,max,approx_unique,avg,std,q25,q50,q75,count,null_percentage
-- ROWS-NEXT:k,VARCHAR,a,b,2,,,,,,4,0.00
-- ROWS-NEXT:y,BIGINT,9,10,2,9.666666666666666,0.5773502691896257,9,10,10,4,25.00
-- ROWS-NEXT:w,VARCHAR,x,y,2,,,,,,4,25.00
-- ROWS-NEXT:n,BIGINT,1,4,4,2.5,1.2909944487358056,1,2,3,4,0.00
SELECT column_name, min, count, null_percentage FROM (SUMMARIZE SELECT y FROM t WHERE FALSE);
-- ROWS-EMPTY:
-- ROWS-NEXT:column_name,min,count,null_percentage
-- ROWS-NEXT:y,,0,
