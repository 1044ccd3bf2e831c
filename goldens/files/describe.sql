-- RUN: %engines qe-run --format csv %s | %check
-- RUN: qe-parse --emit text %s | qe-run --format csv | %check
-- RUN: qe-bind %s | qe-run --from plan --format csv | %check

-- No table yet.
SHOW TABLES;
--      CHECK:table_name,table_type

CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR);
CREATE VIEW v AS SELECT id + 0.5 AS half FROM t;

SHOW TABLES;
-- CHECK-EMPTY:
-- CHECK-NEXT:table_name,table_type
-- CHECK-NEXT:t,BASE TABLE
-- CHECK-NEXT:v,VIEW

-- A table shows its declared types and constraints.
DESCRIBE t;
-- CHECK-EMPTY:
-- CHECK-NEXT:column_name,data_type,is_nullable
-- CHECK-NEXT:id,INTEGER,NO
-- CHECK-NEXT:name,VARCHAR,YES

DESCRIBE v;
-- CHECK-EMPTY:
-- CHECK-NEXT:column_name,data_type,is_nullable
-- CHECK-NEXT:half,"DECIMAL(21,1)",YES

-- A file shows what was inferred.
DESCRIBE 'goldens/data/sales.csv';
-- CHECK-EMPTY:
-- CHECK-NEXT:column_name,data_type,is_nullable
-- CHECK-NEXT:id,BIGINT,YES
-- CHECK-NEXT:day,DATE,YES
-- CHECK-NEXT:region,VARCHAR,YES
-- CHECK-NEXT:product,VARCHAR,YES
-- CHECK-NEXT:quantity,BIGINT,YES
-- CHECK-NEXT:amount,"DECIMAL(18,2)",YES

-- A query is not run.
DESCRIBE SELECT 1 / 0 AS boom, name FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:column_name,data_type,is_nullable
-- CHECK-NEXT:boom,BIGINT,YES
-- CHECK-NEXT:name,VARCHAR,YES

-- In parentheses, each is a table.
SELECT column_name FROM (DESCRIBE read_csv('goldens/data/sales.csv', types = {id: VARCHAR})) AS d
WHERE d.data_type = 'VARCHAR' ORDER BY 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:column_name
-- CHECK-NEXT:id
-- CHECK-NEXT:product
-- CHECK-NEXT:region

SELECT COUNT(*) FROM (SHOW TABLES);
-- CHECK-EMPTY:
-- CHECK-NEXT:COUNT(*)
-- CHECK-NEXT:2
