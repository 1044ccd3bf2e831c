-- RUN: qe-parse %s | %check

-- A type prints under one name, however it was spelled.
CREATE TABLE t (
  a INT4 PRIMARY KEY, b NUMERIC(5) NOT NULL, c CHARACTER VARYING(9) NULL, d DOUBLE PRECISION,
  e DECIMAL, f TIMESTAMP WITHOUT TIME ZONE, UNIQUE (b, c));
--      CHECK:CreateTable t
-- CHECK-NEXT:  Column a INTEGER
-- CHECK-NEXT:  Column b DECIMAL(5,0) NOT NULL
-- CHECK-NEXT:  Column c VARCHAR
-- CHECK-NEXT:  Column d DOUBLE
-- CHECK-NEXT:  Column e DECIMAL(38,10)
-- CHECK-NEXT:  Column f TIMESTAMP
-- CHECK-NEXT:  Key PRIMARY KEY (a)
-- CHECK-NEXT:  Key UNIQUE (b, c)

-- An INSERT may name its columns, and its values are expressions.
INSERT INTO t (a, b) VALUES (1, 2), (3, 4 + 5);
-- CHECK-EMPTY:
-- CHECK-NEXT:Insert t
-- CHECK-NEXT:  Column a
-- CHECK-NEXT:  Column b
-- CHECK-NEXT:  Values
-- CHECK-NEXT:    Row
-- CHECK-NEXT:      Literal 1
-- CHECK-NEXT:      Literal 2
-- CHECK-NEXT:    Row
-- CHECK-NEXT:      Literal 3
-- CHECK-NEXT:      Infix +
-- CHECK-NEXT:        Literal 4
-- CHECK-NEXT:        Literal 5
