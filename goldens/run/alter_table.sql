-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)
-- RUN: %exit 1 qe-run --keep-going --verify %s > %t 2>&1
-- RUN: qe-parse %s > %t.tree
-- RUN: qe-parse --emit text %s | qe-parse | diff %t.tree -

CREATE TABLE t (a BIGINT CHECK (a > 0), id BIGINT PRIMARY KEY, s VARCHAR, CHECK (t.s <> 'x' OR id > 5));
INSERT INTO t VALUES (7, 1, '10'), (8, 2, NULL);
CREATE TABLE child (parent BIGINT REFERENCES t);
INSERT INTO child VALUES (2);
CREATE UNIQUE INDEX by_s ON t (s);

-- A new column has its default in every row, which must keep its constraints.
ALTER TABLE t ADD COLUMN n INTEGER NOT NULL DEFAULT 5 CHECK (n < 9);
ALTER TABLE t ADD day DATE;
ALTER TABLE t ADD COLUMN IF NOT EXISTS day VARCHAR;
ALTER TABLE t ADD COLUMN Day VARCHAR;
--      ROWS:{{.*}}alter_table.sql:[[@LINE-1]]:26: bind error: duplicate column 'Day'
-- ROWS-NEXT:ALTER TABLE t ADD COLUMN Day VARCHAR;
-- ROWS-NEXT:                         ^~~
ALTER TABLE t ADD COLUMN m BIGINT NOT NULL;
-- ROWS-NEXT:{{.*}}alter_table.sql:[[@LINE-1]]:13: runtime error: column 'm' cannot be NULL
-- ROWS-NEXT:ALTER TABLE t ADD COLUMN m BIGINT NOT NULL;
-- ROWS-NEXT:            ^
ALTER TABLE t ADD COLUMN m BIGINT UNIQUE DEFAULT 1;
-- ROWS-NEXT:{{.*}}alter_table.sql:[[@LINE-1]]:13: runtime error: table 't' already has a row with m = 1
-- ROWS-NEXT:ALTER TABLE t ADD COLUMN m BIGINT UNIQUE DEFAULT 1;
-- ROWS-NEXT:            ^
ALTER TABLE t ADD CHECK (a < 8);
-- ROWS-NEXT:{{.*}}alter_table.sql:[[@LINE-1]]:13: runtime error: CHECK (a < 8) of table 't' is false for a = 8
-- ROWS-NEXT:ALTER TABLE t ADD CHECK (a < 8);
-- ROWS-NEXT:            ^
FROM t;
-- ROWS-NEXT:a,id,s,n,day
-- ROWS-NEXT:7,1,10,5,
-- ROWS-NEXT:8,2,,5,

-- A column's own check is dropped with it. The other constraints still hold, and are in the way.
ALTER TABLE t DROP COLUMN a;
ALTER TABLE t DROP IF EXISTS a;
ALTER TABLE t DROP a;
-- ROWS-NEXT:{{.*}}alter_table.sql:[[@LINE-1]]:20: bind error: unknown column 'a'
-- ROWS-NEXT:ALTER TABLE t DROP a;
-- ROWS-NEXT:                   ^
ALTER TABLE t DROP id;
-- ROWS-NEXT:{{.*}}alter_table.sql:[[@LINE-1]]:20: bind error: column 'id' is part of a key or a unique index
-- ROWS-NEXT:ALTER TABLE t DROP id;
-- ROWS-NEXT:                   ^~
ALTER TABLE child DROP parent;
-- ROWS-NEXT:{{.*}}alter_table.sql:[[@LINE-1]]:24: bind error: a table needs a column
-- ROWS-NEXT:ALTER TABLE child DROP parent;
-- ROWS-NEXT:                       ^~~~~~
INSERT INTO t (id, s) VALUES (3, '10');
-- ROWS-NEXT:{{.*}}alter_table.sql:[[@LINE-1]]:30: runtime error: table 't' already has a row with s = '10'
-- ROWS-NEXT:INSERT INTO t (id, s) VALUES (3, '10');
-- ROWS-NEXT:                             ^~~~~~~~~
DROP INDEX by_s;
ALTER TABLE t DROP s;
-- ROWS-NEXT:{{.*}}alter_table.sql:[[@LINE-1]]:20: bind error: column 's' is part of CHECK (s <> 'x' OR id > 5)
-- ROWS-NEXT:ALTER TABLE t DROP s;
-- ROWS-NEXT:                   ^
INSERT INTO t (id, s) VALUES (3, '10');

-- Checks and foreign keys follow a new name.
ALTER TABLE t RENAME COLUMN id TO "the key";
ALTER TABLE t RENAME s TO n;
-- ROWS-NEXT:{{.*}}alter_table.sql:[[@LINE-1]]:27: bind error: duplicate column 'n'
-- ROWS-NEXT:ALTER TABLE t RENAME s TO n;
-- ROWS-NEXT:                          ^
ALTER TABLE t RENAME TO child;
-- ROWS-NEXT:{{.*}}alter_table.sql:[[@LINE-1]]:25: bind error: table 'child' already exists
-- ROWS-NEXT:ALTER TABLE t RENAME TO child;
-- ROWS-NEXT:                        ^~~~~
ALTER TABLE t RENAME TO u;
INSERT INTO u ("the key", s) VALUES (4, 'x');
-- ROWS-NEXT:{{.*}}alter_table.sql:[[@LINE-1]]:37: runtime error: CHECK (s <> 'x' OR "the key" > 5) of table 'u' is false for the key = 4 and s = 'x'
-- ROWS-NEXT:INSERT INTO u ("the key", s) VALUES (4, 'x');
-- ROWS-NEXT:                                    ^~~~~~~~
INSERT INTO child VALUES (4);
-- ROWS-NEXT:{{.*}}alter_table.sql:[[@LINE-1]]:26: runtime error: a row of 'child' needs a row of 'u' with the key = 4
-- ROWS-NEXT:INSERT INTO child VALUES (4);
-- ROWS-NEXT:                         ^~~
DELETE FROM u WHERE "the key" = 2;
-- ROWS-NEXT:{{.*}}alter_table.sql:[[@LINE-1]]:13: runtime error: a row of 'child' needs a row of 'u' with the key = 2
-- ROWS-NEXT:DELETE FROM u WHERE "the key" = 2;
-- ROWS-NEXT:            ^
DROP TABLE u;
-- ROWS-NEXT:{{.*}}alter_table.sql:[[@LINE-1]]:12: bind error: table 'child' has a foreign key to 'u'
-- ROWS-NEXT:DROP TABLE u;
-- ROWS-NEXT:           ^
-- ROWS-NEXT:drop 'child' first
SHOW TABLES;
-- ROWS-EMPTY:
-- ROWS-NEXT:table_name,table_type
-- ROWS-NEXT:child,BASE TABLE
-- ROWS-NEXT:u,BASE TABLE

-- A new type casts the values, or the expression after USING.
ALTER TABLE u ALTER COLUMN n TYPE DECIMAL(3,1);
ALTER TABLE u ALTER day SET DATA TYPE BIGINT USING CAST(s AS BIGINT) + 1;
ALTER TABLE u ALTER "the key" TYPE SMALLINT;
ALTER TABLE u ALTER "the key" TYPE DOUBLE;
-- ROWS-NEXT:{{.*}}alter_table.sql:[[@LINE-1]]:13: bind error: table 'child' has a foreign key to column 'the key'
-- ROWS-NEXT:ALTER TABLE u ALTER "the key" TYPE DOUBLE;
-- ROWS-NEXT:            ^
ALTER TABLE u ALTER "the key" TYPE BIGINT USING "the key" * 10;
-- ROWS-NEXT:{{.*}}alter_table.sql:[[@LINE-1]]:13: runtime error: a row of 'child' needs a row of 'u' with the key = 2
-- ROWS-NEXT:ALTER TABLE u ALTER "the key" TYPE BIGINT USING "the key" * 10;
-- ROWS-NEXT:            ^
ALTER TABLE u ALTER s TYPE BOOLEAN;
-- ROWS-NEXT:{{.*}}alter_table.sql:[[@LINE-1]]:21: bind error: CHECK (s <> 'x' OR "the key" > 5) does not fit the new type: cannot compare BOOLEAN and VARCHAR
-- ROWS-NEXT:ALTER TABLE u ALTER s TYPE BOOLEAN;
-- ROWS-NEXT:                    ^
ALTER TABLE u ALTER day TYPE TINYINT USING day * 100;
-- ROWS-NEXT:{{.*}}alter_table.sql:[[@LINE-1]]:44: runtime error: TINYINT overflow
-- ROWS-NEXT:ALTER TABLE u ALTER day TYPE TINYINT USING day * 100;
-- ROWS-NEXT:                                           ^~~~~~~~~

ALTER TABLE u ALTER s SET NOT NULL;
-- ROWS-NEXT:{{.*}}alter_table.sql:[[@LINE-1]]:13: runtime error: column 's' cannot be NULL
-- ROWS-NEXT:ALTER TABLE u ALTER s SET NOT NULL;
-- ROWS-NEXT:            ^
ALTER TABLE u ALTER s SET DEFAULT 'new';
ALTER TABLE u ALTER n DROP DEFAULT;
ALTER TABLE u ALTER n DROP NOT NULL;
ALTER TABLE u ALTER "the key" DROP NOT NULL;
-- ROWS-NEXT:{{.*}}alter_table.sql:[[@LINE-1]]:21: bind error: column 'the key' is part of the PRIMARY KEY
-- ROWS-NEXT:ALTER TABLE u ALTER "the key" DROP NOT NULL;
-- ROWS-NEXT:                    ^~~~~~~~~
INSERT INTO u ("the key") VALUES (9);
FROM u;
-- ROWS-EMPTY:
-- ROWS-NEXT:the key,s,n,day
-- ROWS-NEXT:1,10,5.0,11
-- ROWS-NEXT:2,,5.0,
-- ROWS-NEXT:3,10,5.0,11
-- ROWS-NEXT:9,new,,
DESCRIBE u;
-- ROWS-EMPTY:
-- ROWS-NEXT:column_name,data_type,is_nullable
-- ROWS-NEXT:the key,SMALLINT,NO
-- ROWS-NEXT:s,VARCHAR,YES
-- ROWS-NEXT:n,"DECIMAL(3,1)",YES
-- ROWS-NEXT:day,BIGINT,YES

-- Dropping an index leaves a primary key on the same columns.
CREATE TABLE k AS SELECT 1 AS a;
CREATE UNIQUE INDEX by_a ON k (a);
ALTER TABLE k ADD PRIMARY KEY (a);
DROP INDEX by_a;
INSERT INTO k VALUES (1);
-- ROWS-NEXT:{{.*}}alter_table.sql:[[@LINE-1]]:22: runtime error: table 'k' already has a row with a = 1
-- ROWS-NEXT:INSERT INTO k VALUES (1);
-- ROWS-NEXT:                     ^~~
ALTER TABLE k ADD COLUMN b BIGINT REFERENCES k;

ALTER TABLE IF EXISTS t DROP a;
ALTER TABLE t DROP a;
-- ROWS-NEXT:{{.*}}alter_table.sql:[[@LINE-1]]:13: bind error: unknown table 't'
-- ROWS-NEXT:ALTER TABLE t DROP a;
-- ROWS-NEXT:            ^
