-- RUN: %exit 1 qe-run --keep-going --format csv %s 2>&1 | %check

CREATE TABLE t (a BIGINT);
CREATE TABLE u (b BIGINT);
INSERT INTO t VALUES (1), (3);
INSERT INTO u VALUES (0), (0);

-- WHERE has no aggregates of its own, so the outer column is a constant that is summed twice.
SELECT a FROM t WHERE (SELECT SUM(a) FROM u) = 6;
--      CHECK:a
-- CHECK-NEXT:3

-- Under HAVING the aggregate would be the outer query's, wherever it stands in the subquery.
SELECT COUNT(*) FROM t HAVING 1 < (SELECT MAX(a) FROM u);
-- CHECK-NEXT:{{.*}}outer_aggregates.sql:[[@LINE-1]]:43: unsupported error: an aggregate of only an outer query's columns is not supported
-- CHECK-NEXT:SELECT COUNT(*) FROM t HAVING 1 < (SELECT MAX(a) FROM u);
-- CHECK-NEXT:                                          ^~~~~~
SELECT COUNT(*) FROM t HAVING EXISTS (SELECT 1 FROM u WHERE b = MAX(a));
-- CHECK-NEXT:{{.*}}outer_aggregates.sql:[[@LINE-1]]:65: unsupported error: an aggregate of only an outer query's columns is not supported
-- CHECK-NEXT:SELECT COUNT(*) FROM t HAVING EXISTS (SELECT 1 FROM u WHERE b = MAX(a));
-- CHECK-NEXT:                                                                ^~~~~~

-- A window function is computed after every aggregate.
SELECT SUM(RANK() OVER ()) FROM t;
-- CHECK-NEXT:{{.*}}outer_aggregates.sql:[[@LINE-1]]:12: bind error: a window function is not allowed in an aggregate's argument
-- CHECK-NEXT:SELECT SUM(RANK() OVER ()) FROM t;
-- CHECK-NEXT:           ^~~~~~~~~~~~~~

-- A mistyped one gets a suggestion.
SELECT RNAK() OVER () FROM t;
-- CHECK-NEXT:{{.*}}outer_aggregates.sql:[[@LINE-1]]:8: unsupported error: window function rnak is not supported
-- CHECK-NEXT:SELECT RNAK() OVER () FROM t;
-- CHECK-NEXT:       ^~~~~~~~~~~~~~
-- CHECK-NEXT:did you mean 'rank'?
