-- The fuzzer's tables have a dozen rows. These have enough for several segments, for hash tables
-- that grow, and for several levels of a radix sort. Each plan is held to the oracle.
-- REQUIRES: long
-- RUN: qe-run --verify --rules '' %s 2>&1 >/dev/null | %check

CREATE TABLE t (id BIGINT, run BIGINT, dense BIGINT, sparse BIGINT, real DOUBLE, word VARCHAR, line VARCHAR);
CREATE VIEW v AS SELECT value AS id, value / 5 AS run, value * 7919 % 20011 AS dense,
  NULLIF(value * 7919 % 97, 3) * 1000000007 AS sparse,
  (value * 7919 % 1013 - 500) * power(1.7e0, value % 90) AS real,
  NULLIF(chr(97 + value * 31 % 5), 'c') AS word,
  'a shared beginning ' || CAST(value * 7919 % 401 AS VARCHAR) || repeat('.x', value % 9) AS line
FROM generate_series(0, 1399);
INSERT INTO t SELECT * FROM v WHERE id < 1000;
INSERT INTO t SELECT * FROM v WHERE id >= 1000 AND id < 1300;
INSERT INTO t SELECT * FROM v WHERE id >= 1300;
CREATE TABLE u AS SELECT * FROM t WHERE id % 23 = 0 AND id > 1100;

-- Ranges that leave out a segment, cut one, and cover one.
SELECT id FROM t WHERE id >= 1100 AND run < 400 AND sparse > 5000000035;
--      CHECK:verified: plans=1 alternatives=1 paths=4

-- Dictionaries, with a NULL.
SELECT word, SUM(CASE WHEN word IN ('a', 'e') THEN 1 END) AS n FROM t WHERE word IS DISTINCT FROM 'b' GROUP BY word;
-- CHECK-NEXT:verified: plans=1 alternatives=1 paths=4

SELECT id FROM t WHERE line LIKE 'a%ing 1%.x.x%x' OR line LIKE '%7.x.x.x.x.x.x.x%';
-- CHECK-NEXT:verified: plans=1 alternatives=1 paths=4

-- Keys in runs, keys that turn out dense, and long strings.
SELECT run, COUNT(*), MIN(line), AVG(real) FROM t GROUP BY run;
-- CHECK-NEXT:verified: plans=1 alternatives=1 paths=4

SELECT dense % 9000 AS k, SUM(id) FROM t GROUP BY k;
-- CHECK-NEXT:verified: plans=1 alternatives=1 paths=4

SELECT line, word, COUNT(DISTINCT sparse) FROM t GROUP BY line, word;
-- CHECK-NEXT:verified: plans=1 alternatives=1 paths=4

SELECT SUM(real), AVG(real), SUM(1 / (real + 0.1e0)) FROM t;
-- CHECK-NEXT:verified: plans=1 alternatives=1 paths=4

-- Joins on dense, sparse and string keys, in both directions.
SELECT t.id, u.id FROM t JOIN u ON t.run = u.run;
-- CHECK-NEXT:verified: plans=1 alternatives=1 paths=4

SELECT t.id, u.id FROM u LEFT JOIN t ON t.sparse = u.sparse;
-- CHECK-NEXT:verified: plans=1 alternatives=1 paths=4

SELECT t.id, u.id FROM u JOIN t ON t.line = u.line;
-- CHECK-NEXT:verified: plans=1 alternatives=1 paths=4

SELECT id FROM t WHERE dense NOT IN (SELECT dense FROM t WHERE word = 'a');
-- CHECK-NEXT:verified: plans=1 alternatives=1 paths=4

-- Sorts, whose ties keep their order.
SELECT id FROM t ORDER BY line DESC, word NULLS FIRST;
-- CHECK-NEXT:verified: plans=1 alternatives=1 paths=4

SELECT id FROM t ORDER BY word, sparse DESC, real;
-- CHECK-NEXT:verified: plans=1 alternatives=1 paths=4

SELECT id FROM t ORDER BY sparse DESC NULLS LAST, line LIMIT 40;
-- CHECK-NEXT:verified: plans=1 alternatives=1 paths=4

SELECT RANK() OVER (PARTITION BY word ORDER BY sparse) AS r,
  MAX(real) OVER (PARTITION BY word ORDER BY dense ROWS BETWEEN 40 PRECEDING AND 3 FOLLOWING) AS m
FROM t WHERE id % 2 = 0;
-- CHECK-NEXT:verified: plans=1 alternatives=1 paths=4
