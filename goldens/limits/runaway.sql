-- Each statement would run for hours or take terabytes. It is stopped, and the session goes on.
-- RUN: split-file %s %t
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --timeout 200ms %t/time.sql 2>&1 | grep -e error -e ^alive | %match(TIME)
-- RUN: %exit 1 qe-run --keep-going --format csv --memory-limit 100MB --temp-limit 50MB %t/memory.sql 2>&1 | grep -e error -e ^alive | %match(SPILL)
-- RUN: %exit 1 qe-run --keep-going --format csv --memory-limit 0.09765625G --engine interpreted %t/memory.sql 2>&1 | grep -e error -e ^alive | %match(MEMORY)
-- A sanitizer keeps freed memory, and is too slow for the statement that must finish.
-- REQUIRES: long

-- TIME-COUNT-8:{{.*}}time.sql:{{[1-8]}}:1: limit error: this statement ran past the timeout of 0.2 s
-- TIME-NEXT:alive with 3 rows

-- MEMORY-COUNT-7:{{.*}}memory.sql:{{[2-8]}}:1: limit error: this statement needs more than the memory limit of 100 MiB
-- MEMORY-NEXT:alive with 50001 rows

-- The vectorized engine spills what it can, until the limit on that stops it.
-- SPILL-COUNT-7:{{.*}}memory.sql:{{[2-8]}}:1: limit error: this statement needs more than the {{memory limit of 100 MiB|limit of 50 MiB in the temporary folder .*}}
-- SPILL-NEXT:alive with 50001 rows

---- time.sql
SELECT 1 FROM range(1000000000000) WHERE value % 2 = 2;
SELECT 1 FROM range(50000) a, range(50000) b, range(50000) c WHERE a.value + b.value + c.value < 0;
SELECT 1 FROM range(300000) a WHERE EXISTS (SELECT 1 FROM range(300000) b WHERE b.value + a.value < 0);
SELECT levenshtein(repeat('x', 1000000), repeat('y', 1000000));
SELECT repeat('a', 3000000) LIKE '%' || repeat('a_', 500000) || 'b%';
SELECT ltrim(repeat('a', 3000000), repeat('b', 3000000) || 'a');
SELECT regexp_count(repeat('a', 1000000), 'a*b|a');
CREATE TABLE t AS SELECT 1 AS a FROM range(1000000000000) WHERE value % 2 = 2;
CREATE TABLE t AS FROM range(3);
SELECT 'alive with ' || COUNT(*) || ' rows' AS s FROM t;

---- memory.sql
CREATE TABLE t AS SELECT -1 AS a;
SELECT * FROM range(1000000) a, range(1000000) b;
SELECT value, COUNT(*) FROM range(100000000000) GROUP BY value;
SELECT * FROM range(100000000000) ORDER BY value DESC;
SELECT repeat('x', 1000000) || value FROM range(1000000);
SELECT replace(repeat('a', 40000), 'a', repeat('b', 40000));
WITH RECURSIVE r(a) AS (SELECT 1 UNION ALL SELECT a FROM r, range(2)) SELECT COUNT(*) FROM r;
INSERT INTO t FROM range(100000000000);
INSERT INTO t SELECT DISTINCT value FROM range(50000);
SELECT 'alive with ' || COUNT(*) || ' rows' AS s FROM t;
