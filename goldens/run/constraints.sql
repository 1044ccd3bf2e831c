-- RUN: %exit 1 %engines qe-run --keep-going %s | %check
-- RUN: %exit 1 %engines qe-run --keep-going --plan bound %s | %check

CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR NOT NULL, a BIGINT, b DECIMAL(3,1), UNIQUE (a, b));

-- Columns that an INSERT leaves out are NULL, and NULLs never collide in a UNIQUE key.
INSERT INTO t (name, id) VALUES ('one', 1), ('two', 1 + 1);
INSERT INTO t VALUES (3, 'three', 7, 1.25);

-- A key is checked against the table and within the statement.
INSERT INTO t VALUES (4, 'four', 7, 1.3);
--      CHECK:{{.*}}constraints.sql:[[@LINE-1]]:22: runtime error: table 't' already has a row with a = 7 and b = 1.3
-- CHECK-NEXT:INSERT INTO t VALUES (4, 'four', 7, 1.3);
-- CHECK-NEXT:                     ^~~~~~~~~~~~~~~~~~~
INSERT INTO t (id, name) VALUES (5, 'five'), (5, 'again');
-- CHECK-NEXT:{{.*}}constraints.sql:[[@LINE-1]]:46: runtime error: table 't' already has a row with id = 5
-- CHECK-NEXT:INSERT INTO t (id, name) VALUES (5, 'five'), (5, 'again');
-- CHECK-NEXT:                                             ^~~~~~~~~~~~

-- NOT NULL is checked, and a primary key implies it.
INSERT INTO t (id) VALUES (6);
-- CHECK-NEXT:{{.*}}constraints.sql:[[@LINE-1]]:27: runtime error: column 'name' cannot be NULL
-- CHECK-NEXT:INSERT INTO t (id) VALUES (6);
-- CHECK-NEXT:                          ^~~
INSERT INTO t (name) VALUES ('seven');
-- CHECK-NEXT:{{.*}}constraints.sql:[[@LINE-1]]:29: runtime error: column 'id' cannot be NULL
-- CHECK-NEXT:INSERT INTO t (name) VALUES ('seven');
-- CHECK-NEXT:                            ^~~~~~~~~

-- A value must fit its column.
INSERT INTO t (id, name) VALUES (2147483648, 'wide');
-- CHECK-NEXT:{{.*}}constraints.sql:[[@LINE-1]]:34: runtime error: INTEGER overflow
-- CHECK-NEXT:INSERT INTO t (id, name) VALUES (2147483648, 'wide');
-- CHECK-NEXT:                                 ^~~~~~~~~~
INSERT INTO t VALUES (8, 'eight', 1, 100);
-- CHECK-NEXT:{{.*}}constraints.sql:[[@LINE-1]]:38: runtime error: DECIMAL(3,1) overflow
-- CHECK-NEXT:INSERT INTO t VALUES (8, 'eight', 1, 100);
-- CHECK-NEXT:                                     ^~~

-- A failed INSERT leaves nothing behind, not even its keys.
INSERT INTO t (id, name) VALUES (5, 'five');
SELECT * FROM t;
-- CHECK-NEXT:id | name  |    a |    b
-- CHECK-NEXT:---+-------+------+-----
-- CHECK-NEXT: 1 | one   | NULL | NULL
-- CHECK-NEXT: 2 | two   | NULL | NULL
-- CHECK-NEXT: 3 | three |    7 |  1.3
-- CHECK-NEXT: 5 | five  | NULL | NULL
-- CHECK-NEXT:(4 rows)
