-- RUN: qe-parse --emit text %s | %check
-- RUN: qe-parse %s > %t && qe-parse --emit text %s | qe-parse | diff %t -

-- Tables, views and indexes.
create or replace table t (a int primary key) as values (1);
--      CHECK:CREATE OR REPLACE TABLE t (
-- CHECK-NEXT:  a INTEGER,
-- CHECK-NEXT:  PRIMARY KEY (a)
-- CHECK-NEXT:) AS
-- CHECK-NEXT:VALUES
-- CHECK-NEXT:  (1);
create view if not exists v (b) as select a from t;
-- CHECK-EMPTY:
-- CHECK-NEXT:CREATE VIEW IF NOT EXISTS v (b) AS
-- CHECK-NEXT:SELECT a
-- CHECK-NEXT:FROM t;
create unique index i on t (a desc);
-- CHECK-EMPTY:
-- CHECK-NEXT:CREATE UNIQUE INDEX i ON t (a);
insert into t (a) select b + 1 from v;
-- CHECK-EMPTY:
-- CHECK-NEXT:INSERT INTO t (a) SELECT b + 1
-- CHECK-NEXT:FROM v;
delete from t where a = 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:DELETE FROM t
-- CHECK-NEXT:WHERE a = 1;
drop view if exists v;
-- CHECK-EMPTY:
-- CHECK-NEXT:DROP VIEW IF EXISTS v;

-- Prepared queries.
prepare p (date) as select $1;
-- CHECK-EMPTY:
-- CHECK-NEXT:PREPARE p (DATE) AS
-- CHECK-NEXT:SELECT $1;
execute p ('2024-01-01');
-- CHECK-EMPTY:
-- CHECK-NEXT:EXECUTE p ('2024-01-01');
deallocate p;
-- CHECK-EMPTY:
-- CHECK-NEXT:DEALLOCATE p;
