-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)
-- RUN: %exit 1 qe-run --keep-going --verify %s > %t 2>&1
-- RUN: qe-parse %s > %t.tree
-- RUN: qe-parse --emit text %s | qe-parse | diff %t.tree -

CREATE TABLE t (id BIGINT PRIMARY KEY, s VARCHAR NOT NULL DEFAULT 'none', n SMALLINT CHECK (n < 100), d DECIMAL(5,2));
INSERT INTO t VALUES (3, 'c', 30, 1.5), (1, 'a', 10, NULL), (2, 'b', NULL, 2.25);

-- Rows keep their places, and every value is computed from the old row.
UPDATE t SET s = upper(s), n = id, id = n WHERE n > 5;
FROM t;
--      ROWS:id,s,n,d
-- ROWS-NEXT:30,C,3,1.50
-- ROWS-NEXT:10,A,1,
-- ROWS-NEXT:2,b,,2.25
UPDATE t AS u SET (s, d) = (DEFAULT, u.id / 8e0), n = NULL WHERE u.id <= 10;
FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:id,s,n,d
-- ROWS-NEXT:30,C,3,1.50
-- ROWS-NEXT:10,none,,1.25
-- ROWS-NEXT:2,none,,0.25

-- A subquery sees the table as it was, and SET runs only on the rows that WHERE keeps.
UPDATE t SET n = (SELECT COUNT(*) FROM t AS u WHERE u.id < t.id) + 8 / (id - 2) WHERE id IN (SELECT id FROM t WHERE id > 2);
SELECT id, n FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:id,n
-- ROWS-NEXT:30,2
-- ROWS-NEXT:10,2
-- ROWS-NEXT:2,

-- Keys are checked at the end of the statement, so they may trade places.
UPDATE t SET id = 12 - id WHERE id < 30;

-- An UPDATE that fails changes nothing.
UPDATE t SET id = 1;
-- ROWS-NEXT:{{.*}}update.sql:[[@LINE-1]]:8: runtime error: table 't' already has a row with id = 1
-- ROWS-NEXT:UPDATE t SET id = 1;
-- ROWS-NEXT:       ^
UPDATE t SET s = NULL WHERE id = 2;
-- ROWS-NEXT:{{.*}}update.sql:[[@LINE-1]]:8: runtime error: column 's' cannot be NULL
-- ROWS-NEXT:UPDATE t SET s = NULL WHERE id = 2;
-- ROWS-NEXT:       ^
UPDATE t SET n = n * 50;
-- ROWS-NEXT:{{.*}}update.sql:[[@LINE-1]]:8: runtime error: CHECK (n < 100) of table 't' is false for n = 100
-- ROWS-NEXT:UPDATE t SET n = n * 50;
-- ROWS-NEXT:       ^
UPDATE t SET n = 40000;
-- ROWS-NEXT:{{.*}}update.sql:[[@LINE-1]]:18: runtime error: SMALLINT overflow
-- ROWS-NEXT:UPDATE t SET n = 40000;
-- ROWS-NEXT:                 ^~~~~
UPDATE t SET d = 1 / (id - 2);
-- ROWS-NEXT:{{.*}}update.sql:[[@LINE-1]]:18: runtime error: division by zero
-- ROWS-NEXT:UPDATE t SET d = 1 / (id - 2);
-- ROWS-NEXT:                 ^~~~~~~~~~~~
FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:id,s,n,d
-- ROWS-NEXT:30,C,2,1.50
-- ROWS-NEXT:2,none,2,1.25
-- ROWS-NEXT:10,none,,0.25
INSERT INTO t (id) VALUES (10);
-- ROWS-NEXT:{{.*}}update.sql:[[@LINE-1]]:27: runtime error: table 't' already has a row with id = 10
-- ROWS-NEXT:INSERT INTO t (id) VALUES (10);
-- ROWS-NEXT:                          ^~~~

-- FROM joins other tables. Several matches must agree.
CREATE TABLE prices AS FROM (VALUES (2, 7.5), (10, 1), (10, 1), (99, 0)) AS v (id, price);
UPDATE t SET d = price FROM prices WHERE prices.id = t.id;
SELECT id, d FROM t;
-- ROWS-EMPTY:
-- ROWS-NEXT:id,d
-- ROWS-NEXT:30,1.50
-- ROWS-NEXT:2,7.50
-- ROWS-NEXT:10,1.00
UPDATE t SET d = price FROM prices WHERE prices.id <= t.id;
-- ROWS-NEXT:{{.*}}update.sql:[[@LINE-1]]:8: runtime error: FROM gives row 1 of the table more than one new value
-- ROWS-NEXT:UPDATE t SET d = price FROM prices WHERE prices.id <= t.id;
-- ROWS-NEXT:       ^
-- ROWS-NEXT:make WHERE match one row of FROM, or aggregate its rows first
UPDATE t SET d = 0 FROM t;
-- ROWS-NEXT:{{.*}}update.sql:[[@LINE-1]]:25: bind error: duplicate table binding 't'
-- ROWS-NEXT:UPDATE t SET d = 0 FROM t;
-- ROWS-NEXT:                        ^
-- ROWS-NEXT:FROM lists only the other tables; give this one another name with AS

-- A foreign key holds from both sides, whatever its ON UPDATE says.
CREATE TABLE child (id BIGINT UNIQUE, parent BIGINT REFERENCES t ON UPDATE CASCADE, boss BIGINT REFERENCES child (id));
INSERT INTO child VALUES (1, 2, NULL), (2, 10, 1);
UPDATE child SET parent = 3;
-- ROWS-NEXT:{{.*}}update.sql:[[@LINE-1]]:8: runtime error: a row of 'child' needs a row of 't' with id = 3
-- ROWS-NEXT:UPDATE child SET parent = 3;
-- ROWS-NEXT:       ^~~~~
UPDATE t SET id = 3 WHERE id = 2;
-- ROWS-NEXT:{{.*}}update.sql:[[@LINE-1]]:8: runtime error: a row of 'child' needs a row of 't' with id = 2
-- ROWS-NEXT:UPDATE t SET id = 3 WHERE id = 2;
-- ROWS-NEXT:       ^
UPDATE child SET boss = 5;
-- ROWS-NEXT:{{.*}}update.sql:[[@LINE-1]]:8: runtime error: a row of 'child' needs a row of 'child' with id = 5
-- ROWS-NEXT:UPDATE child SET boss = 5;
-- ROWS-NEXT:       ^~~~~
UPDATE child SET id = id + 1;
-- ROWS-NEXT:{{.*}}update.sql:[[@LINE-1]]:8: runtime error: a row of 'child' needs a row of 'child' with id = 1
-- ROWS-NEXT:UPDATE child SET id = id + 1;
-- ROWS-NEXT:       ^~~~~
UPDATE t SET id = 31 WHERE id = 30;
UPDATE child SET id = id + 10, boss = boss + 10, parent = 31;
FROM child;
-- ROWS-EMPTY:
-- ROWS-NEXT:id,parent,boss
-- ROWS-NEXT:11,31,
-- ROWS-NEXT:12,31,11

-- A few rows, and many rows of a table of several segments.
CREATE TABLE big AS SELECT value AS id, value % 7 AS n, 'text that is not short' AS s FROM range(140000);
UPDATE big SET n = NULL, s = s || '!' WHERE id = 135000;
UPDATE big SET n = n + 10 WHERE id >= 70000 AND id % 2 = 1;
SELECT COUNT(n) AS known, SUM(n) AS total, MIN(id) FILTER (WHERE n >= 10) AS first, MAX(s) AS s FROM big;
-- ROWS-EMPTY:
-- ROWS-NEXT:known,total,first,s
-- ROWS-NEXT:139999,769995,70001,text that is not short!
SELECT id, n FROM big WHERE id BETWEEN 134999 AND 135001;
-- ROWS-EMPTY:
-- ROWS-NEXT:id,n
-- ROWS-NEXT:134999,14
-- ROWS-NEXT:135000,
-- ROWS-NEXT:135001,16

UPDATE t SET z = 1;
-- ROWS-NEXT:{{.*}}update.sql:[[@LINE-1]]:14: bind error: unknown column 'z'
-- ROWS-NEXT:UPDATE t SET z = 1;
-- ROWS-NEXT:             ^
UPDATE t SET n = 1, n = 2;
-- ROWS-NEXT:{{.*}}update.sql:[[@LINE-1]]:21: bind error: duplicate column 'n'
-- ROWS-NEXT:UPDATE t SET n = 1, n = 2;
-- ROWS-NEXT:                    ^
UPDATE t SET n = s;
-- ROWS-NEXT:{{.*}}update.sql:[[@LINE-1]]:18: bind error: column 'n' is SMALLINT, and this is VARCHAR
-- ROWS-NEXT:UPDATE t SET n = s;
-- ROWS-NEXT:                 ^
UPDATE t SET n = MAX(n);
-- ROWS-NEXT:{{.*}}update.sql:[[@LINE-1]]:18: bind error: an aggregate is not allowed in SET
-- ROWS-NEXT:UPDATE t SET n = MAX(n);
-- ROWS-NEXT:                 ^~~~~~
CREATE VIEW v AS FROM t;
UPDATE v SET n = 1;
-- ROWS-NEXT:{{.*}}update.sql:[[@LINE-1]]:8: bind error: 'v' is a view, and holds no rows of its own
-- ROWS-NEXT:UPDATE v SET n = 1;
-- ROWS-NEXT:       ^
