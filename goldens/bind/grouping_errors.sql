-- RUN: %exit 1 qe-bind --keep-going %s 2>&1 | %check

CREATE TABLE t (a BIGINT, b BIGINT);

-- Above a grouping, a column is a key or stands inside an aggregate.
SELECT b FROM t GROUP BY a;
--      CHECK:{{.*}}grouping_errors.sql:[[@LINE-1]]:8: bind error: column 't.b' must be in GROUP BY or inside an aggregate
-- CHECK-NEXT:SELECT b FROM t GROUP BY a;
-- CHECK-NEXT:       ^
SELECT a, COUNT(*) FROM t;
-- CHECK-NEXT:{{.*}}grouping_errors.sql:[[@LINE-1]]:8: bind error: column 't.a' must be in GROUP BY or inside an aggregate
-- CHECK-NEXT:SELECT a, COUNT(*) FROM t;
-- CHECK-NEXT:       ^
SELECT a FROM t GROUP BY a ORDER BY b;
-- CHECK-NEXT:{{.*}}grouping_errors.sql:[[@LINE-1]]:37: bind error: column 't.b' must be in GROUP BY or inside an aggregate
-- CHECK-NEXT:SELECT a FROM t GROUP BY a ORDER BY b;
-- CHECK-NEXT:                                    ^
SELECT 1 FROM t HAVING a > 0;
-- CHECK-NEXT:{{.*}}grouping_errors.sql:[[@LINE-1]]:24: bind error: column 't.a' must be in GROUP BY or inside an aggregate
-- CHECK-NEXT:SELECT 1 FROM t HAVING a > 0;
-- CHECK-NEXT:                       ^

-- Aggregates stand only above it.
SELECT a FROM t WHERE SUM(b) > 0;
-- CHECK-NEXT:{{.*}}grouping_errors.sql:[[@LINE-1]]:23: bind error: an aggregate is not allowed in WHERE
-- CHECK-NEXT:SELECT a FROM t WHERE SUM(b) > 0;
-- CHECK-NEXT:                      ^~~~~~
SELECT SUM(MAX(a)) FROM t;
-- CHECK-NEXT:{{.*}}grouping_errors.sql:[[@LINE-1]]:12: bind error: an aggregate is not allowed in an aggregate's argument
-- CHECK-NEXT:SELECT SUM(MAX(a)) FROM t;
-- CHECK-NEXT:           ^~~~~~
SELECT COUNT(*) FROM t GROUP BY 1;
-- CHECK-NEXT:{{.*}}grouping_errors.sql:[[@LINE-1]]:33: bind error: an aggregate is not allowed in GROUP BY
-- CHECK-NEXT:SELECT COUNT(*) FROM t GROUP BY 1;
-- CHECK-NEXT:                                ^

-- Only COUNT takes a star.
SELECT SUM(*) FROM t;
-- CHECK-NEXT:{{.*}}grouping_errors.sql:[[@LINE-1]]:12: bind error: * stands only in a select list or COUNT(*)
-- CHECK-NEXT:SELECT SUM(*) FROM t;
-- CHECK-NEXT:           ^

-- A sort key must exist, and survive DISTINCT.
SELECT a FROM t ORDER BY 2;
-- CHECK-NEXT:{{.*}}grouping_errors.sql:[[@LINE-1]]:26: bind error: position 2 is not in the select list
-- CHECK-NEXT:SELECT a FROM t ORDER BY 2;
-- CHECK-NEXT:                         ^
SELECT DISTINCT a FROM t ORDER BY b;
-- CHECK-NEXT:{{.*}}grouping_errors.sql:[[@LINE-1]]:35: bind error: with SELECT DISTINCT, an ORDER BY key must be in the select list
-- CHECK-NEXT:SELECT DISTINCT a FROM t ORDER BY b;
-- CHECK-NEXT:                                  ^
