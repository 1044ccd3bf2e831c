-- The check of an unnested subquery calls nothing volatile, which DuckDB bars from a window's order.
-- RUN: qe-plan --emit sql --dialect duckdb %s | %match

CREATE TABLE t (a BIGINT, b BIGINT);
INSERT INTO t VALUES (1, 1), (1, 2), (2, 3);

SELECT RANK() OVER (ORDER BY (SELECT b FROM t u WHERE u.a = t.b)) AS r FROM t;
-- CHECK:{{.*}}OVER (ORDER BY CASE WHEN CAST(CASE WHEN {{.*}} > 1 THEN 'a scalar subquery returned more than one row' {{.*}} AS BOOLEAN){{.*}}
