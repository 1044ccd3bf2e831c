-- RUN: %engines qe-run --format csv %s | %check
-- RUN: %engines qe-run --format csv --plan bound %s | %check

CREATE TABLE t (a BIGINT, b BIGINT);
INSERT INTO t VALUES (NULL, NULL);

-- EXISTS asks only for a row, of any width and even all NULL.
SELECT EXISTS (SELECT a, b FROM t) AS yes, NOT EXISTS (SELECT * FROM t) AS no;
--      CHECK:yes,no
-- CHECK-NEXT:true,false

-- An unknown WHERE or LIMIT 0 leaves none.
SELECT EXISTS (SELECT 1 FROM t WHERE a = b) AS unknown, NOT EXISTS (SELECT 1 FROM t LIMIT 0) AS cut;
-- CHECK-EMPTY:
-- CHECK-NEXT:unknown,cut
-- CHECK-NEXT:false,true

-- A global aggregate has a row even over none, unless HAVING drops it.
SELECT EXISTS (SELECT MAX(a) FROM t WHERE FALSE) AS kept,
       EXISTS (SELECT MAX(a) FROM t HAVING MAX(a) > 0) AS dropped;
-- CHECK-EMPTY:
-- CHECK-NEXT:kept,dropped
-- CHECK-NEXT:true,false

-- Its outputs need no distinct names.
SELECT COUNT(*) AS n FROM t WHERE EXISTS (SELECT a, a FROM t);
-- CHECK-EMPTY:
-- CHECK-NEXT:n
-- CHECK-NEXT:1
