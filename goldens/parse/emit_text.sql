-- The formatted text parses to the same tree, and formats to itself.
-- RUN: qe-parse --emit text %s | %check
-- RUN: qe-parse %s > %t.tree
-- RUN: qe-parse --emit text %s > %t.sql
-- RUN: qe-parse %t.sql | diff %t.tree -
-- RUN: qe-parse --emit text %t.sql | diff %t.sql -

-- Clauses get a line each.
select distinct a x, t.* from t left join 'u.csv' u on t.k=u.k, v where a in(1,2) group by 1
having count(*)>1 order by x desc nulls first limit 1 offset 2;
--      CHECK:SELECT DISTINCT a AS x, t.*
-- CHECK-NEXT:FROM t
-- CHECK-NEXT:  LEFT JOIN 'u.csv' AS u ON t.k = u.k, v
-- CHECK-NEXT:WHERE a IN (1, 2)
-- CHECK-NEXT:GROUP BY 1
-- CHECK-NEXT:HAVING COUNT(*) > 1
-- CHECK-NEXT:ORDER BY x DESC NULLS FIRST
-- CHECK-NEXT:LIMIT 1
-- CHECK-NEXT:OFFSET 2;

-- Only the parentheses that matter stay.
SELECT ((a)) + (b * c), (a + b) * c, a - (b - c), (a OR b) AND c, NOT (a AND b), (NOT a) IS NULL;
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT a + b * c, (a + b) * c, a - (b - c), (a OR b) AND c, NOT (a AND b), (NOT a) IS NULL;

-- Two minus signs never meet to start a comment.
SELECT - -1, -(-a), a - -1, (-1)::VARCHAR;
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT -(-1), -(-a), a - -1, CAST(-1 AS VARCHAR);

-- Quotes survive.
SELECT "from", "a""b", 'c''d', CASE a WHEN 1 THEN b NOT LIKE 'x%' END, INTERVAL '1' YEAR;
-- CHECK-EMPTY:
-- CHECK-NEXT:SELECT "from", "a""b", 'c''d', CASE a WHEN 1 THEN b NOT LIKE 'x%' END, INTERVAL '1 year';

-- So do definitions and rows.
create table "T t" (a int primary key, b decimal(5,2) not null, unique (a, b));
-- CHECK-EMPTY:
-- CHECK-NEXT:CREATE TABLE "T t" (
-- CHECK-NEXT:  a INTEGER,
-- CHECK-NEXT:  b DECIMAL(5,2) NOT NULL,
-- CHECK-NEXT:  PRIMARY KEY (a),
-- CHECK-NEXT:  UNIQUE (a, b)
-- CHECK-NEXT:);
insert into "T t" (a) values (1), (null);
-- CHECK-EMPTY:
-- CHECK-NEXT:INSERT INTO "T t" (a) VALUES
-- CHECK-NEXT:  (1),
-- CHECK-NEXT:  (NULL);
