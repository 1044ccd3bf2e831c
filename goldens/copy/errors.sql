-- RUN: %exit 1 qe-run --keep-going %s 2>&1 | %check

CREATE TABLE t (a BIGINT);

-- Options are checked before anything is opened.
COPY t TO 'no-such/t.csv' (FORMAT xml);
--      CHECK:{{.*}}errors.sql:[[@LINE-1]]:28: bind error: FORMAT must be one of csv, json, jsonl, parquet
-- CHECK-NEXT:COPY t TO 'no-such/t.csv' (FORMAT xml);
-- CHECK-NEXT:                           ^~~~~~~~~~

COPY t TO 'no-such/t.csv' (DELIMETER ';');
-- CHECK-NEXT:{{.*}}errors.sql:[[@LINE-1]]:28: bind error: COPY has no option DELIMETER
-- CHECK-NEXT:COPY t TO 'no-such/t.csv' (DELIMETER ';');
-- CHECK-NEXT:                           ^~~~~~~~~~~~~
-- CHECK-NEXT:did you mean 'DELIMITER'?

COPY t TO 'no-such/t.csv' (DELIMITER ';;');
-- CHECK-NEXT:{{.*}}errors.sql:[[@LINE-1]]:28: bind error: DELIMITER must be one ASCII character, and no double quote or line break
-- CHECK-NEXT:COPY t TO 'no-such/t.csv' (DELIMITER ';;');
-- CHECK-NEXT:                           ^~~~~~~~~~~~~~

COPY t TO 'no-such/t.csv' (HEADER maybe);
-- CHECK-NEXT:{{.*}}errors.sql:[[@LINE-1]]:28: bind error: HEADER must be true or false
-- CHECK-NEXT:COPY t TO 'no-such/t.csv' (HEADER maybe);
-- CHECK-NEXT:                           ^~~~~~~~~~~~

COPY t TO 'no-such/t.csv' (HEADER, HEADER false);
-- CHECK-NEXT:{{.*}}errors.sql:[[@LINE-1]]:36: bind error: HEADER is given twice
-- CHECK-NEXT:COPY t TO 'no-such/t.csv' (HEADER, HEADER false);
-- CHECK-NEXT:                                   ^~~~~~~~~~~~

COPY t TO 'no-such/t.jsonl' (SPREADSHEET_SAFE);
-- CHECK-NEXT:{{.*}}errors.sql:[[@LINE-1]]:30: bind error: SPREADSHEET_SAFE is only for CSV
-- CHECK-NEXT:COPY t TO 'no-such/t.jsonl' (SPREADSHEET_SAFE);
-- CHECK-NEXT:                             ^~~~~~~~~~~~~~~~

COPY t TO 'no-such/t.csv' (COMPRESSION snappy);
-- CHECK-NEXT:{{.*}}errors.sql:[[@LINE-1]]:28: bind error: COMPRESSION snappy is only for Parquet
-- CHECK-NEXT:COPY t TO 'no-such/t.csv' (COMPRESSION snappy);
-- CHECK-NEXT:                           ^~~~~~~~~~~~~~~~~~

COPY t TO 'no-such/t.parquet' (ROW_GROUP_SIZE 0);
-- CHECK-NEXT:{{.*}}errors.sql:[[@LINE-1]]:32: bind error: ROW_GROUP_SIZE must be a positive number of rows
-- CHECK-NEXT:COPY t TO 'no-such/t.parquet' (ROW_GROUP_SIZE 0);
-- CHECK-NEXT:                               ^~~~~~~~~~~~~~~~

COPY t TO 'no-such/t.parquet.gz';
-- CHECK-NEXT:{{.*}}errors.sql:[[@LINE-1]]:11: bind error: Parquet is compressed inside the file: drop the last extension, and give COMPRESSION
-- CHECK-NEXT:COPY t TO 'no-such/t.parquet.gz';
-- CHECK-NEXT:          ^~~~~~~~~~~~~~~~~~~~~~

-- The path is tried before the query runs.
COPY (SELECT 1 / 0) TO 'no-such/t.csv';
-- CHECK-NEXT:{{.*}}errors.sql:[[@LINE-1]]:24: input error: cannot write 'no-such/t.csv': No such file or directory
-- CHECK-NEXT:COPY (SELECT 1 / 0) TO 'no-such/t.csv';
-- CHECK-NEXT:                       ^~~~~~~~~~~~~~~

COPY t TO 'goldens';
-- CHECK-NEXT:{{.*}}errors.sql:[[@LINE-1]]:11: input error: cannot write 'goldens': Is a directory
-- CHECK-NEXT:COPY t TO 'goldens';
-- CHECK-NEXT:          ^~~~~~~~~

COPY t FROM 't.csv';
-- CHECK-NEXT:{{.*}}errors.sql:[[@LINE-1]]:8: unsupported error: COPY FROM is not supported
-- CHECK-NEXT:COPY t FROM 't.csv';
-- CHECK-NEXT:       ^~~~

COPY t TO t.csv;
-- CHECK-NEXT:{{.*}}errors.sql:[[@LINE-1]]:11: parse error: expected a path in single quotes, found 't'
-- CHECK-NEXT:COPY t TO t.csv;
-- CHECK-NEXT:          ^
