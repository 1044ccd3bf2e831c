-- RUN: %exit 1 qe-bind --keep-going %s 2>&1 | %check

CREATE TABLE t (a BIGINT, d DATE);

-- Names are unique, whatever their letter case.
CREATE TABLE T (a BIGINT);
--      CHECK:{{.*}}table_errors.sql:[[@LINE-1]]:14: bind error: table 'T' already exists
-- CHECK-NEXT:CREATE TABLE T (a BIGINT);
-- CHECK-NEXT:             ^
CREATE TABLE u (a BIGINT, A BIGINT);
-- CHECK-NEXT:{{.*}}table_errors.sql:[[@LINE-1]]:27: bind error: duplicate column 'A'
-- CHECK-NEXT:CREATE TABLE u (a BIGINT, A BIGINT);
-- CHECK-NEXT:                          ^

-- A key names columns of its table.
CREATE TABLE u (a BIGINT, PRIMARY KEY (b));
-- CHECK-NEXT:{{.*}}table_errors.sql:[[@LINE-1]]:40: bind error: unknown column 'b'
-- CHECK-NEXT:CREATE TABLE u (a BIGINT, PRIMARY KEY (b));
-- CHECK-NEXT:                                       ^

-- A DECIMAL has at most 38 digits.
CREATE TABLE u (a DECIMAL(39,0));
-- CHECK-NEXT:{{.*}}table_errors.sql:[[@LINE-1]]:19: bind error: a DECIMAL's precision must be from 1 to 38, and its scale at most that
-- CHECK-NEXT:CREATE TABLE u (a DECIMAL(39,0));
-- CHECK-NEXT:                  ^~~~~~~~~~~~~

-- A row has one value of the right type for each column.
INSERT INTO t VALUES (1);
-- CHECK-NEXT:{{.*}}table_errors.sql:[[@LINE-1]]:22: bind error: expected 2 values, found 1
-- CHECK-NEXT:INSERT INTO t VALUES (1);
-- CHECK-NEXT:                     ^~~
INSERT INTO t VALUES (upper('1'), NULL);
-- CHECK-NEXT:{{.*}}table_errors.sql:[[@LINE-1]]:23: bind error: column 'a' is BIGINT, and this is VARCHAR
-- CHECK-NEXT:INSERT INTO t VALUES (upper('1'), NULL);
-- CHECK-NEXT:                      ^~~~~~~~~~
INSERT INTO t (d) VALUES ('yesterday');
-- CHECK-NEXT:{{.*}}table_errors.sql:[[@LINE-1]]:27: bind error: cannot read 'yesterday' as DATE
-- CHECK-NEXT:INSERT INTO t (d) VALUES ('yesterday');
-- CHECK-NEXT:                          ^~~~~~~~~~~
