-- RUN: %engines qe-run --format csv %s | %check
-- RUN: qe-parse --emit text %s | qe-run --format csv | %check
-- RUN: qe-bind %s | qe-run --from plan --format csv | %check

-- No table yet.
SHOW TABLES;

CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR);
CREATE VIEW v AS SELECT id + 0.5 AS half FROM t;

SHOW TABLES;

-- A table shows its declared types and constraints.
DESCRIBE t;

DESCRIBE v;

-- A file shows what was inferred.
DESCRIBE 'goldens/data/sales.csv';

-- A query is not run.
DESCRIBE SELECT 1 / 0 AS boom, name FROM t;

-- In parentheses, each is a table.
SELECT column_name FROM (DESCRIBE read_csv('goldens/data/sales.csv', types = {id: VARCHAR})) AS d
WHERE d.data_type = 'VARCHAR' ORDER BY 1;

SELECT COUNT(*) FROM (SHOW TABLES);
