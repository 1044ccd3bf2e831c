-- RUN: %engines qe-run %s | %check
-- RUN: %engines qe-run --plan bound %s | %check

CREATE TABLE t (s VARCHAR);
INSERT INTO t VALUES ('it''s'), (''), ('naïve'), ('50%'), ('a_c'), ('abcabc'), (NULL);

-- length counts characters, and || with a NULL is NULL.
SELECT s, length(s), '<' || s || '>' AS wrapped FROM t;
--      CHECK:s      | length(s) | wrapped
-- CHECK-NEXT:-------+-----------+---------
-- CHECK-NEXT:it's   |         4 | <it's>
-- CHECK-NEXT:       |         0 | <>
-- CHECK-NEXT:naïve  |         5 | <naïve>
-- CHECK-NEXT:50%    |         3 | <50%>
-- CHECK-NEXT:a_c    |         3 | <a_c>
-- CHECK-NEXT:abcabc |         6 | <abcabc>
-- CHECK-NEXT:NULL   |      NULL | NULL
-- CHECK-NEXT:(7 rows)

-- In a pattern, % is any text and _ is one character. Letter case counts.
SELECT s, s LIKE '%' AS a, s LIKE 'na_ve' AS b, s LIKE '%b%c' AS c, s NOT LIKE 'A%' AS d FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:s      | a    | b     | c     | d
-- CHECK-NEXT:-------+------+-------+-------+-----
-- CHECK-NEXT:it's   | true | false | false | true
-- CHECK-NEXT:       | true | false | false | true
-- CHECK-NEXT:naïve  | true | true  | false | true
-- CHECK-NEXT:50%    | true | false | false | true
-- CHECK-NEXT:a_c    | true | false | false | true
-- CHECK-NEXT:abcabc | true | false | true  | true
-- CHECK-NEXT:NULL   | NULL | NULL  | NULL  | NULL
-- CHECK-NEXT:(7 rows)

-- A backslash makes the next character literal.
SELECT s FROM t WHERE s LIKE '%\%' OR s LIKE '_\__';
-- CHECK-EMPTY:
-- CHECK-NEXT:s
-- CHECK-NEXT:---
-- CHECK-NEXT:50%
-- CHECK-NEXT:a_c
-- CHECK-NEXT:(2 rows)

-- A pattern may be a column.
SELECT s FROM t WHERE 'abc' LIKE s;
-- CHECK-EMPTY:
-- CHECK-NEXT:s
-- CHECK-NEXT:---
-- CHECK-NEXT:a_c
-- CHECK-NEXT:(1 row)

-- Comparison is by bytes, with no padding.
SELECT 'a' < 'B', 'a' < 'a ', 'z' < 'é', MIN(s), MAX(s) FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:'a' < 'B' | 'a' < 'a ' | 'z' < 'é' | MIN(s) | MAX(s)
-- CHECK-NEXT:----------+------------+-----------+--------+-------
-- CHECK-NEXT:false     | true       | true      |        | naïve
-- CHECK-NEXT:(1 row)
