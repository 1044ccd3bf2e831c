-- The vectorized engine does some work ahead of its place in the plan, which must not show.
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --rules '' %s | %check
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --disable-rule MergeAdjacentFiltersRule %s | %check

CREATE TABLE t AS SELECT CASE WHEN i > 1 THEN 'a' END AS s, i AS k FROM generate_series(1, 9) g(i);
CREATE TABLE b AS SELECT k, 1000000000000 + k AS x FROM t WHERE k <= 5;

-- The dictionary has an entry for NULL, though the filter proves that no row does.
SELECT SUM(CASE WHEN s IN ('a', 'b', 'c', 'd', 'e') THEN 1 END) AS n FROM t WHERE s <> 'z';
--      CHECK:n
-- CHECK-NEXT:8

-- Two filters run as one, so the upper one meets NULLs too.
SELECT COUNT(*) AS n
FROM (SELECT x FROM (SELECT x FROM t LEFT JOIN b ON t.k = b.k LIMIT 100) z WHERE x <> 5) q
WHERE x IN (1000000000001, 1000000000002, 1000000000003, 1000000000004, 1000000000007);
-- CHECK-EMPTY:
-- CHECK-NEXT:n
-- CHECK-NEXT:4

-- The first row's error comes before the second's, though that lies further down.
CREATE TABLE l AS SELECT * FROM (VALUES (1, '1'), (2, 'x')) v(k, s);
SELECT 1 / (q.k - 1), v FROM (SELECT k, CAST(s AS BIGINT) AS v FROM l) q LEFT JOIN t ON q.k = t.k;
-- CHECK-NEXT:{{.*}}early_evaluation.sql:[[@LINE-1]]:8: runtime error: division by zero
-- CHECK-NEXT:SELECT 1 / (q.k - 1), v FROM (SELECT k, CAST(s AS BIGINT) AS v FROM l) q LEFT JOIN t ON q.k = t.k;
-- CHECK-NEXT:       ^~~~~~~~~~~~~
