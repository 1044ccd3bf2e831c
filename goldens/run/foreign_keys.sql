-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check

CREATE TABLE dept (site VARCHAR, id INT, PRIMARY KEY (site, id));
-- The columns may come in another order than the key's.
CREATE TABLE emp (id INT PRIMARY KEY, dept BIGINT, site VARCHAR, boss INT REFERENCES emp,
                  FOREIGN KEY (dept, site) REFERENCES dept (id, site) ON UPDATE CASCADE);
INSERT INTO dept VALUES ('north', 1), ('south', 2), ('south', 3);

-- A row may come before its parent, and a NULL in any column of the key excuses the row.
INSERT INTO emp VALUES (2, 1, 'north', 1), (1, 2, 'south', NULL), (3, 9, NULL, 3);

-- Each part of this key exists, but not the whole. The row before it is not kept.
INSERT INTO emp VALUES (4, 1, 'north', 1), (5, 1, 'south', 1);
--      CHECK:{{.*}}foreign_keys.sql:[[@LINE-1]]:44: runtime error: a row of 'emp' needs a row of 'dept' with site = 'south' and id = 1
-- CHECK-NEXT:INSERT INTO emp VALUES (4, 1, 'north', 1), (5, 1, 'south', 1);
-- CHECK-NEXT:                                           ^~~~~~~~~~~~~~~~~~

-- So it can be no parent either.
INSERT INTO emp VALUES (6, 1, 'north', 4);
-- CHECK-NEXT:{{.*}}foreign_keys.sql:[[@LINE-1]]:24: runtime error: a row of 'emp' needs a row of 'emp' with id = 4
-- CHECK-NEXT:INSERT INTO emp VALUES (6, 1, 'north', 4);
-- CHECK-NEXT:                       ^~~~~~~~~~~~~~~~~~

-- And it can be inserted again.
INSERT INTO emp VALUES (4, 1, 'north', 1);
SELECT id FROM emp;
-- CHECK-NEXT:id
-- CHECK-NEXT:2
-- CHECK-NEXT:1
-- CHECK-NEXT:3
-- CHECK-NEXT:4

-- A parent stays while a row needs it, but may go together with that row.
DELETE FROM dept WHERE site = 'south';
-- CHECK-NEXT:{{.*}}foreign_keys.sql:[[@LINE-1]]:13: runtime error: a row of 'emp' needs a row of 'dept' with site = 'south' and id = 2
-- CHECK-NEXT:DELETE FROM dept WHERE site = 'south';
-- CHECK-NEXT:            ^~~~
DELETE FROM emp WHERE id = 1;
-- CHECK-NEXT:{{.*}}foreign_keys.sql:[[@LINE-1]]:13: runtime error: a row of 'emp' needs a row of 'emp' with id = 1
-- CHECK-NEXT:DELETE FROM emp WHERE id = 1;
-- CHECK-NEXT:            ^~~
DELETE FROM dept WHERE id = 3;
DELETE FROM emp WHERE id <> 3;
DELETE FROM dept WHERE site = 'south';
INSERT INTO emp VALUES (7, 2, 'south', NULL);
-- CHECK-NEXT:{{.*}}foreign_keys.sql:[[@LINE-1]]:24: runtime error: a row of 'emp' needs a row of 'dept' with site = 'south' and id = 2
-- CHECK-NEXT:INSERT INTO emp VALUES (7, 2, 'south', NULL);
-- CHECK-NEXT:                       ^~~~~~~~~~~~~~~~~~~~~
SELECT * FROM dept;
-- CHECK-EMPTY:
-- CHECK-NEXT:site,id
-- CHECK-NEXT:north,1

DROP TABLE dept;
-- CHECK-NEXT:{{.*}}foreign_keys.sql:[[@LINE-1]]:12: bind error: table 'emp' has a foreign key to 'dept'
-- CHECK-NEXT:DROP TABLE dept;
-- CHECK-NEXT:           ^~~~
-- CHECK-NEXT:drop 'emp' first
CREATE OR REPLACE TABLE dept (a INT);
-- CHECK-NEXT:{{.*}}foreign_keys.sql:[[@LINE-1]]:25: bind error: table 'emp' has a foreign key to 'dept'
-- CHECK-NEXT:CREATE OR REPLACE TABLE dept (a INT);
-- CHECK-NEXT:                        ^~~~
-- CHECK-NEXT:drop 'emp' first
CREATE TABLE copied (site VARCHAR, id INT, FOREIGN KEY (site, id) REFERENCES dept) AS VALUES ('west', 1);
-- CHECK-NEXT:{{.*}}foreign_keys.sql:[[@LINE-1]]:94: runtime error: a row of 'copied' needs a row of 'dept' with site = 'west' and id = 1
-- CHECK-NEXT:CREATE TABLE copied (site VARCHAR, id INT, FOREIGN KEY (site, id) REFERENCES dept) AS VALUES ('west', 1);
-- CHECK-NEXT:                                                                                             ^~~~~~~~~~~
DROP TABLE dept, emp;

-- A unique index is a key too, for as long as it is needed.
CREATE TABLE code (n DOUBLE, label VARCHAR);
CREATE TABLE no_key (n DOUBLE REFERENCES code (n));
-- CHECK-NEXT:{{.*}}foreign_keys.sql:[[@LINE-1]]:42: bind error: (n) is neither the PRIMARY KEY of 'code' nor UNIQUE there
-- CHECK-NEXT:CREATE TABLE no_key (n DOUBLE REFERENCES code (n));
-- CHECK-NEXT:                                         ^~~~
CREATE TABLE no_primary_key (n DOUBLE REFERENCES code);
-- CHECK-NEXT:{{.*}}foreign_keys.sql:[[@LINE-1]]:50: bind error: table 'code' has no PRIMARY KEY to refer to
-- CHECK-NEXT:CREATE TABLE no_primary_key (n DOUBLE REFERENCES code);
-- CHECK-NEXT:                                                 ^~~~
CREATE UNIQUE INDEX by_n ON code (n);
CREATE TABLE other_type (n BIGINT REFERENCES code (n));
-- CHECK-NEXT:{{.*}}foreign_keys.sql:[[@LINE-1]]:26: bind error: 'n' is BIGINT, and so cannot refer to DOUBLE 'n'
-- CHECK-NEXT:CREATE TABLE other_type (n BIGINT REFERENCES code (n));
-- CHECK-NEXT:                         ^
CREATE TABLE too_many (n DOUBLE, m DOUBLE, FOREIGN KEY (n, m) REFERENCES code (n));
-- CHECK-NEXT:{{.*}}foreign_keys.sql:[[@LINE-1]]:74: bind error: the foreign key has 2 columns, and refers to 1
-- CHECK-NEXT:CREATE TABLE too_many (n DOUBLE, m DOUBLE, FOREIGN KEY (n, m) REFERENCES code (n));
-- CHECK-NEXT:                                                                         ^~~~
CREATE TABLE coded (n DOUBLE REFERENCES code (n));
CREATE UNIQUE INDEX by_label ON code (label);
DROP INDEX by_label, by_n;
-- CHECK-NEXT:{{.*}}foreign_keys.sql:[[@LINE-1]]:1: bind error: a foreign key of table 'coded' needs the index on (n)
-- CHECK-NEXT:DROP INDEX by_label, by_n;
-- CHECK-NEXT:^

-- The two zeros are equal.
INSERT INTO code VALUES (0e0, 'zero');
INSERT INTO coded VALUES (-0e0);
SELECT COUNT(*) AS n FROM coded;
-- CHECK-EMPTY:
-- CHECK-NEXT:n
-- CHECK-NEXT:1

-- The DROP that failed has left both indexes.
INSERT INTO code VALUES (1e0, 'zero');
-- CHECK-NEXT:{{.*}}foreign_keys.sql:[[@LINE-1]]:25: runtime error: table 'code' already has a row with label = 'zero'
-- CHECK-NEXT:INSERT INTO code VALUES (1e0, 'zero');
-- CHECK-NEXT:                        ^~~~~~~~~~~~~

-- A table cannot refer to the one that it replaces, whatever the letter case.
CREATE TABLE t (id INT, PRIMARY KEY (id DESC));
INSERT INTO t VALUES (7);
CREATE OR REPLACE TABLE "T" (id INT PRIMARY KEY, p INT REFERENCES "t" (id) NOT DEFERRABLE) AS SELECT 1, 7;
-- CHECK-NEXT:{{.*}}foreign_keys.sql:[[@LINE-1]]:95: runtime error: a row of 'T' needs a row of 'T' with id = 7
-- CHECK-NEXT:CREATE OR REPLACE TABLE "T" (id INT PRIMARY KEY, p INT REFERENCES "t" (id) NOT DEFERRABLE) AS SELECT 1, 7;
-- CHECK-NEXT:                                                                                              ^~~~~~
