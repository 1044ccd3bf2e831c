-- RUN: %exit 1 qe-run --keep-going --format csv %s 2>&1 | %check

-- A table from a query, and rows from the table itself.
CREATE TABLE t (id BIGINT PRIMARY KEY, name VARCHAR NOT NULL) AS VALUES (1, 'a'), (2, 'b');
INSERT INTO t SELECT id + 2, upper(name) FROM t;
DELETE FROM t WHERE id = (SELECT MIN(id) FROM t) OR NULL;
SELECT * FROM t;
--      CHECK:id,name
-- CHECK-NEXT:2,b
-- CHECK-NEXT:3,A
-- CHECK-NEXT:4,B

-- A statement that fails changes nothing: on a key, a NULL, or an error halfway.
INSERT INTO t SELECT id + 2, name FROM t;
-- CHECK-NEXT:{{.*}}statements.sql:[[@LINE-1]]:15: runtime error: table 't' already has a row with id = 4
-- CHECK-NEXT:INSERT INTO t SELECT id + 2, name FROM t;
-- CHECK-NEXT:              ^~~~~~
INSERT INTO t (id) SELECT 9;
-- CHECK-NEXT:{{.*}}statements.sql:[[@LINE-1]]:20: runtime error: column 'name' cannot be NULL
-- CHECK-NEXT:INSERT INTO t (id) SELECT 9;
-- CHECK-NEXT:                   ^~~~~~
DELETE FROM t WHERE 1 / (4 - id) >= 0;
-- CHECK-NEXT:{{.*}}statements.sql:[[@LINE-1]]:21: runtime error: division by zero
-- CHECK-NEXT:DELETE FROM t WHERE 1 / (4 - id) >= 0;
-- CHECK-NEXT:                    ^~~~~~~~~~~~
CREATE OR REPLACE TABLE t (id BIGINT UNIQUE) AS VALUES (1), (1);
-- CHECK-NEXT:{{.*}}statements.sql:[[@LINE-1]]:61: runtime error: table 't' already has a row with id = 1
-- CHECK-NEXT:CREATE OR REPLACE TABLE t (id BIGINT UNIQUE) AS VALUES (1), (1);
-- CHECK-NEXT:                                                            ^~~
SELECT COUNT(*) AS n, SUM(id) AS s FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:n,s
-- CHECK-NEXT:3,9

-- A key that was deleted is free again.
INSERT INTO t VALUES (1, 'b');

-- A unique index is a constraint until it is dropped.
CREATE UNIQUE INDEX names ON t (name);
-- CHECK-NEXT:{{.*}}statements.sql:[[@LINE-1]]:21: runtime error: table 't' already has a row with name = 'b'
-- CHECK-NEXT:CREATE UNIQUE INDEX names ON t (name);
-- CHECK-NEXT:                    ^~~~~
DELETE FROM t WHERE id = 1;
CREATE UNIQUE INDEX names ON t (name);
INSERT INTO t VALUES (5, 'b');
-- CHECK-NEXT:{{.*}}statements.sql:[[@LINE-1]]:22: runtime error: table 't' already has a row with name = 'b'
-- CHECK-NEXT:INSERT INTO t VALUES (5, 'b');
-- CHECK-NEXT:                     ^~~~~~~~
DROP INDEX names;
INSERT INTO t VALUES (5, 'b');

-- A view shows its tables as they are now. Its errors are shown where it is used.
CREATE VIEW v (ratio) AS SELECT 12 / id FROM t;
SELECT SUM(ratio) AS s FROM v;
-- CHECK-EMPTY:
-- CHECK-NEXT:s
-- CHECK-NEXT:15
INSERT INTO t VALUES (0, 'zero');
SELECT SUM(ratio) AS s FROM v;
-- CHECK-NEXT:{{.*}}statements.sql:[[@LINE-1]]:29: runtime error: division by zero
-- CHECK-NEXT:SELECT SUM(ratio) AS s FROM v;
-- CHECK-NEXT:                            ^
CREATE OR REPLACE VIEW v AS SELECT * FROM v;
-- CHECK-NEXT:{{.*}}statements.sql:[[@LINE-1]]:43: bind error: view 'v' would read itself
-- CHECK-NEXT:CREATE OR REPLACE VIEW v AS SELECT * FROM v;
-- CHECK-NEXT:                                          ^
DELETE FROM v;
-- CHECK-NEXT:{{.*}}statements.sql:[[@LINE-1]]:13: bind error: 'v' is a view, and holds no rows of its own
-- CHECK-NEXT:DELETE FROM v;
-- CHECK-NEXT:            ^
DROP TABLE v;
-- CHECK-NEXT:{{.*}}statements.sql:[[@LINE-1]]:12: bind error: 'v' is a view, not a table
-- CHECK-NEXT:DROP TABLE v;
-- CHECK-NEXT:           ^

-- IF NOT EXISTS and IF EXISTS leave things as they are.
CREATE TABLE IF NOT EXISTS t (other DATE);
DROP TABLE IF EXISTS missing;
DROP TABLE t;
SELECT * FROM v;
-- CHECK-NEXT:{{.*}}statements.sql:[[@LINE-1]]:15: bind error: unknown table 't'
-- CHECK-NEXT:SELECT * FROM v;
-- CHECK-NEXT:              ^

-- Text that a query selects may stand for a date. DELETE takes an alias.
CREATE TABLE days (day DATE CONSTRAINT once PRIMARY KEY) AS SELECT '2024-01-01';
INSERT INTO days SELECT '2024-01-02';
DELETE FROM days AS d WHERE EXISTS (SELECT 1 FROM days WHERE day > d.day);
SELECT * FROM days;
-- CHECK-EMPTY:
-- CHECK-NEXT:day
-- CHECK-NEXT:2024-01-02

-- A string literal is read as the type of its column, and must fit it.
CREATE TABLE typed (n TINYINT, x DOUBLE, m DECIMAL(3,1), b BOOLEAN);
INSERT INTO typed VALUES ('1', 'NaN', '1.25', 'true');
INSERT INTO typed SELECT '-2', '1e3', '7', 'f';
INSERT INTO typed (n) VALUES ('128');
-- CHECK-NEXT:{{.*}}statements.sql:[[@LINE-1]]:31: bind error: cannot read '128' as TINYINT
-- CHECK-NEXT:INSERT INTO typed (n) VALUES ('128');
-- CHECK-NEXT:                              ^~~~~
INSERT INTO typed (x) VALUES ('many');
-- CHECK-NEXT:{{.*}}statements.sql:[[@LINE-1]]:31: bind error: cannot read 'many' as DOUBLE
-- CHECK-NEXT:INSERT INTO typed (x) VALUES ('many');
-- CHECK-NEXT:                              ^~~~~~
SELECT * FROM typed;
-- CHECK-EMPTY:
-- CHECK-NEXT:n,x,m,b
-- CHECK-NEXT:1,NaN,1.3,true
-- CHECK-NEXT:-2,1000.0,7.0,false
