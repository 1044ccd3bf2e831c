-- RUN: %exit 1 %engines qe-run --keep-going --format csv --now 2024-05-06T07:08:09 %s | %check

CREATE TABLE t (id INT DEFAULT 1 + 1 NOT NULL, pay DECIMAL(5,2) DEFAULT 0.125 CHECK (pay >= 0),
                since DATE DEFAULT current_date, note VARCHAR, CHECK (10 / t.id > 0 OR note IS NOT NULL));

-- A default is converted as any value is. An explicit NULL stays, and passes a check.
INSERT INTO t DEFAULT VALUES;
INSERT INTO t (note, id) VALUES (DEFAULT, 3), ('four', DEFAULT);
INSERT INTO t (id, pay) SELECT 5, NULL;
SELECT * FROM t;
--      CHECK:id,pay,since,note
-- CHECK-NEXT:2,0.13,2024-05-06,
-- CHECK-NEXT:3,0.13,2024-05-06,
-- CHECK-NEXT:2,0.13,2024-05-06,four
-- CHECK-NEXT:5,,2024-05-06,

-- The first row that breaks any check is named.
INSERT INTO t (id, pay) VALUES (6, 1), (11, 1), (7, -1);
-- CHECK-NEXT:{{.*}}checks_and_defaults.sql:[[@LINE-1]]:40: runtime error: CHECK (10 / id > 0 OR note IS NOT NULL) of table 't' is false for id = 11 and note = NULL
-- CHECK-NEXT:INSERT INTO t (id, pay) VALUES (6, 1), (11, 1), (7, -1);
-- CHECK-NEXT:                                       ^~~~~~~
INSERT INTO t (id, pay) VALUES (7, -1), (11, 1);
-- CHECK-NEXT:{{.*}}checks_and_defaults.sql:[[@LINE-1]]:32: runtime error: CHECK (pay >= 0) of table 't' is false for pay = -1.00
-- CHECK-NEXT:INSERT INTO t (id, pay) VALUES (7, -1), (11, 1);
-- CHECK-NEXT:                               ^~~~~~~
INSERT INTO t (id) VALUES (0);
-- CHECK-NEXT:{{.*}}checks_and_defaults.sql:[[@LINE-1]]:27: runtime error: CHECK (10 / id > 0 OR note IS NOT NULL) of table 't' fails for id = 0 and note = NULL: division by zero
-- CHECK-NEXT:INSERT INTO t (id) VALUES (0);
-- CHECK-NEXT:                          ^~~

-- The other arm of the OR masks that error, as it does in WHERE.
INSERT INTO t (id, note) VALUES (0, 'masked');
SELECT COUNT(*) AS n FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:n
-- CHECK-NEXT:5

CREATE TABLE u (a INT CHECK (a > 0)) AS SELECT 0;
-- CHECK-NEXT:{{.*}}checks_and_defaults.sql:[[@LINE-1]]:41: runtime error: CHECK (a > 0) of table 'u' is false for a = 0
-- CHECK-NEXT:CREATE TABLE u (a INT CHECK (a > 0)) AS SELECT 0;
-- CHECK-NEXT:                                        ^~~~~~
CREATE TABLE u (a INT CHECK (a > (SELECT 1)));
-- CHECK-NEXT:{{.*}}checks_and_defaults.sql:[[@LINE-1]]:34: bind error: CHECK cannot have a subquery
-- CHECK-NEXT:CREATE TABLE u (a INT CHECK (a > (SELECT 1)));
-- CHECK-NEXT:                                 ^~~~~~~~~~
CREATE TABLE u (a INT CHECK (SUM(a) > 0));
-- CHECK-NEXT:{{.*}}checks_and_defaults.sql:[[@LINE-1]]:30: bind error: an aggregate is not allowed in CHECK
-- CHECK-NEXT:CREATE TABLE u (a INT CHECK (SUM(a) > 0));
-- CHECK-NEXT:                             ^~~~~~
CREATE TABLE u (a INT CHECK (b > 0));
-- CHECK-NEXT:{{.*}}checks_and_defaults.sql:[[@LINE-1]]:30: bind error: unknown column 'b'
-- CHECK-NEXT:CREATE TABLE u (a INT CHECK (b > 0));
-- CHECK-NEXT:                             ^
CREATE TABLE u (a DATE CHECK (a < current_date));
-- CHECK-NEXT:{{.*}}checks_and_defaults.sql:[[@LINE-1]]:31: bind error: CHECK cannot depend on the current time
-- CHECK-NEXT:CREATE TABLE u (a DATE CHECK (a < current_date));
-- CHECK-NEXT:                              ^~~~~~~~~~~~~~~~
CREATE TABLE u (a DATE DEFAULT 'soon');
-- CHECK-NEXT:{{.*}}checks_and_defaults.sql:[[@LINE-1]]:32: bind error: cannot read 'soon' as DATE
-- CHECK-NEXT:CREATE TABLE u (a DATE DEFAULT 'soon');
-- CHECK-NEXT:                               ^~~~~~
CREATE TABLE u (a INT, b INT DEFAULT a);
-- CHECK-NEXT:{{.*}}checks_and_defaults.sql:[[@LINE-1]]:38: bind error: unknown column 'a'
-- CHECK-NEXT:CREATE TABLE u (a INT, b INT DEFAULT a);
-- CHECK-NEXT:                                     ^
CREATE TABLE u (a DOUBLE DEFAULT random());
-- CHECK-NEXT:{{.*}}checks_and_defaults.sql:[[@LINE-1]]:34: unsupported error: random() in DEFAULT is not supported
-- CHECK-NEXT:CREATE TABLE u (a DOUBLE DEFAULT random());
-- CHECK-NEXT:                                 ^~~~~~~~
CREATE TABLE u (a INT DEFAULT 1 DEFAULT 2);
-- CHECK-NEXT:{{.*}}checks_and_defaults.sql:[[@LINE-1]]:41: parse error: a column has at most one DEFAULT
-- CHECK-NEXT:CREATE TABLE u (a INT DEFAULT 1 DEFAULT 2);
-- CHECK-NEXT:                                        ^
VALUES (DEFAULT);
-- CHECK-NEXT:{{.*}}checks_and_defaults.sql:[[@LINE-1]]:9: bind error: DEFAULT stands only in the plain VALUES of an INSERT
-- CHECK-NEXT:VALUES (DEFAULT);
-- CHECK-NEXT:        ^~~~~~~
CREATE TABLE u (a INT CHECK (a > $1));
-- CHECK-NEXT:{{.*}}checks_and_defaults.sql:[[@LINE-1]]:34: bind error: CHECK cannot have a parameter
-- CHECK-NEXT:CREATE TABLE u (a INT CHECK (a > $1));
-- CHECK-NEXT:                                 ^~
CREATE TABLE u (a INT PRIMARY KEY AUTOINCREMENT);
-- CHECK-NEXT:{{.*}}checks_and_defaults.sql:[[@LINE-1]]:35: unsupported error: AUTOINCREMENT is not supported
-- CHECK-NEXT:CREATE TABLE u (a INT PRIMARY KEY AUTOINCREMENT);
-- CHECK-NEXT:                                  ^~~~~~~~~~~~~
CREATE TABLE u (a INT GENERATED ALWAYS AS IDENTITY);
-- CHECK-NEXT:{{.*}}checks_and_defaults.sql:[[@LINE-1]]:23: unsupported error: a generated column is not supported
-- CHECK-NEXT:CREATE TABLE u (a INT GENERATED ALWAYS AS IDENTITY);
-- CHECK-NEXT:                      ^~~~~~~~~
