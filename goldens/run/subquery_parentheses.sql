-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check

CREATE TABLE t (a BIGINT);
CREATE TABLE empty (a BIGINT);
INSERT INTO t VALUES (1), (2);

-- In two pairs of parentheses it is still a set. As a scalar it would be NULL, and keep no row.
SELECT a FROM t WHERE a NOT IN ((SELECT a FROM empty));
--      CHECK:a
-- CHECK-NEXT:1
-- CHECK-NEXT:2

-- The same goes for EXISTS.
SELECT a FROM t WHERE a IN ((SELECT a FROM t)) AND EXISTS ((SELECT a FROM t));
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:1
-- CHECK-NEXT:2

-- Beside another item it is a scalar.
SELECT a FROM t WHERE a IN ((SELECT MIN(a) FROM t), 5);
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:1

-- EXISTS takes nothing else.
SELECT a FROM t WHERE EXISTS ((1));
-- CHECK-NEXT:{{.*}}subquery_parentheses.sql:[[@LINE-1]]:32: parse error: expected SELECT, found '1'
-- CHECK-NEXT:SELECT a FROM t WHERE EXISTS ((1));
-- CHECK-NEXT:                               ^
