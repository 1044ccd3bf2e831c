-- RUN: %engines qe-run %s | %check
-- RUN: %engines qe-run --plan bound %s | %check

CREATE TABLE b (v BOOLEAN);
CREATE TABLE t (n BIGINT);
INSERT INTO b VALUES (FALSE), (TRUE), (NULL);
INSERT INTO t VALUES (1), (2), (NULL);

-- The truth tables.
SELECT p.v AS p, q.v AS q, p.v AND q.v AS conj, p.v OR q.v AS disj, NOT p.v AS neg, p.v = q.v AS eq
FROM b p, b q ORDER BY 1, 2;
--      CHECK:p     | q     | conj  | disj  | neg   | eq
-- CHECK-NEXT:------+-------+-------+-------+-------+------
-- CHECK-NEXT:false | false | false | false | true  | true
-- CHECK-NEXT:false | true  | false | true  | true  | false
-- CHECK-NEXT:false | NULL  | false | NULL  | true  | NULL
-- CHECK-NEXT:true  | false | false | true  | false | false
-- CHECK-NEXT:true  | true  | true  | true  | false | true
-- CHECK-NEXT:true  | NULL  | NULL  | true  | false | NULL
-- CHECK-NEXT:NULL  | false | false | NULL  | NULL  | NULL
-- CHECK-NEXT:NULL  | true  | NULL  | true  | NULL  | NULL
-- CHECK-NEXT:NULL  | NULL  | NULL  | NULL  | NULL  | NULL
-- CHECK-NEXT:(9 rows)

-- A comparison with NULL is NULL; a null test never is.
SELECT n, n = 1, n <> 1, n = NULL, n IS NULL, n IS NOT NULL FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:   n | n = 1 | n <> 1 | n = NULL | n IS NULL | n IS NOT NULL
-- CHECK-NEXT:-----+-------+--------+----------+-----------+--------------
-- CHECK-NEXT:   1 | true  | false  | NULL     | false     | true
-- CHECK-NEXT:   2 | false | true   | NULL     | false     | true
-- CHECK-NEXT:NULL | NULL  | NULL   | NULL     | true      | false
-- CHECK-NEXT:(3 rows)

-- A NULL in an IN list turns "no match" into NULL.
SELECT n, n IN (1, 3), n IN (1, NULL), n NOT IN (1, 3), n NOT IN (1, NULL) FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:   n | n IN (1, 3) | n IN (1, NULL) | n NOT IN (1, 3) | n NOT IN (1, NULL)
-- CHECK-NEXT:-----+-------------+----------------+-----------------+-------------------
-- CHECK-NEXT:   1 | true        | true           | false           | false
-- CHECK-NEXT:   2 | false       | NULL           | true            | NULL
-- CHECK-NEXT:NULL | NULL        | NULL           | NULL            | NULL
-- CHECK-NEXT:(3 rows)

-- One FALSE half decides a BETWEEN.
SELECT n, n BETWEEN 2 AND NULL AS inside, n NOT BETWEEN 2 AND NULL AS outside FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:   n | inside | outside
-- CHECK-NEXT:-----+--------+--------
-- CHECK-NEXT:   1 | false  | true
-- CHECK-NEXT:   2 | NULL   | NULL
-- CHECK-NEXT:NULL | NULL   | NULL
-- CHECK-NEXT:(3 rows)

-- WHERE keeps only TRUE, so a condition and its negation both drop the NULL.
SELECT n FROM t WHERE n = 1 OR NOT n = 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:n
-- CHECK-NEXT:-
-- CHECK-NEXT:1
-- CHECK-NEXT:2
-- CHECK-NEXT:(2 rows)

-- CASE takes NULL as not TRUE, and gives NULL without an ELSE.
SELECT CASE WHEN n > 1 THEN 'big' ELSE 'other' END AS searched,
       CASE n WHEN 1 THEN 'one' WHEN NULL THEN 'null' END AS simple,
       COALESCE(NULL, n, -1) AS filled
FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:searched | simple | filled
-- CHECK-NEXT:---------+--------+-------
-- CHECK-NEXT:other    | one    |      1
-- CHECK-NEXT:big      | NULL   |      2
-- CHECK-NEXT:other    | NULL   |     -1
-- CHECK-NEXT:(3 rows)
