-- REQUIRES: parquet
-- RUN: cd %S/data && %engines qe-run --format csv %s | %check

-- pyarrow 27, pandas 3.1, Polars 2.2 and DuckDB 2.0 each wrote three rows with their default
-- options. All have the first six columns, and some of their own. The rows are those given to them.
DESCRIBE 'pyarrow.parquet';
--      CHECK:column_name,data_type,is_nullable
-- CHECK-NEXT:tags,VARCHAR[],YES
-- CHECK-NEXT:point,"STRUCT(x BIGINT, ys DOUBLE[])",YES
-- CHECK-NEXT:local,TIMESTAMPTZ('Europe/Berlin'),YES
-- CHECK-NEXT:clock,TIME,YES
-- CHECK-NEXT:raw,BLOB,YES
-- CHECK-NEXT:span,INTERVAL,YES
-- CHECK-NEXT:id,UUID,YES
-- CHECK-NEXT:counts,"MAP(VARCHAR, BIGINT)",YES
FROM 'pyarrow.parquet';
-- CHECK-EMPTY:
-- CHECK-NEXT:tags,point,local,clock,raw,span,id,counts
-- CHECK-NEXT:"[a, NULL]","{x: 1, ys: [0.5]}",2024-07-01T12:00:00+02:00,01:02:03.000004,a\xFF,1 days 1 secs,00112233-4455-6677-8899-aabbccddeeff,"{k: 1, l: NULL}"
-- CHECK-NEXT:[],"{x: NULL, ys: NULL}",2024-01-01T12:00:00+01:00,00:00:00,"",-0.000001 secs,,{}
-- CHECK-NEXT:,,,,,,,
DESCRIBE 'pandas.parquet';
-- CHECK-EMPTY:
-- CHECK-NEXT:column_name,data_type,is_nullable
-- CHECK-NEXT:tags,VARCHAR[],YES
-- CHECK-NEXT:point,"STRUCT(x BIGINT, ys DOUBLE[])",YES
-- CHECK-NEXT:local,TIMESTAMPTZ('Europe/Berlin'),YES
-- CHECK-NEXT:clock,TIME,YES
-- CHECK-NEXT:raw,BLOB,YES
-- CHECK-NEXT:span,INTERVAL,YES
-- CHECK-NEXT:nanos,TIMESTAMP_NS,YES
-- CHECK-NEXT:kind,VARCHAR,YES
-- CHECK-NEXT:big,UBIGINT,YES
FROM 'pandas.parquet';
-- CHECK-EMPTY:
-- CHECK-NEXT:tags,point,local,clock,raw,span,nanos,kind,big
-- CHECK-NEXT:"[a, NULL]","{x: 1, ys: [0.5]}",2024-07-01T12:00:00+02:00,01:02:03.000004,a\xFF,1 days 1 secs,2024-01-02T03:04:05.123456789,x,18446744073709551615
-- CHECK-NEXT:[],"{x: NULL, ys: NULL}",2024-01-01T12:00:00+01:00,00:00:00,"",-0.000001 secs,,y,0
-- CHECK-NEXT:,,,,,,,,
DESCRIBE 'polars.parquet';
-- CHECK-EMPTY:
-- CHECK-NEXT:column_name,data_type,is_nullable
-- CHECK-NEXT:tags,VARCHAR[],YES
-- CHECK-NEXT:point,"STRUCT(x BIGINT, ys DOUBLE[])",YES
-- CHECK-NEXT:local,TIMESTAMPTZ('Europe/Berlin'),YES
-- CHECK-NEXT:clock,TIME,YES
-- CHECK-NEXT:raw,BLOB,YES
-- CHECK-NEXT:span,INTERVAL,YES
-- CHECK-NEXT:pair,BIGINT[],YES
-- CHECK-NEXT:kind,VARCHAR,YES
-- CHECK-NEXT:none,VARCHAR,YES
FROM 'polars.parquet';
-- CHECK-EMPTY:
-- CHECK-NEXT:tags,point,local,clock,raw,span,pair,kind,none
-- CHECK-NEXT:"[a, NULL]","{x: 1, ys: [0.5]}",2024-07-01T12:00:00+02:00,01:02:03.000004,a\xFF,1 days 1 secs,"[1, 2]",x,
-- CHECK-NEXT:[],"{x: NULL, ys: NULL}",2024-01-01T12:00:00+01:00,00:00:00,"",-0.000001 secs,"[3, NULL]",y,
-- CHECK-NEXT:,,,,,,,,

-- DuckDB keeps no zone, and has Parquet's own INTERVAL, which cannot be negative. Its span is a month
-- longer.
DESCRIBE 'duckdb.parquet';
-- CHECK-EMPTY:
-- CHECK-NEXT:column_name,data_type,is_nullable
-- CHECK-NEXT:tags,VARCHAR[],YES
-- CHECK-NEXT:point,"STRUCT(x BIGINT, ys DOUBLE[])",YES
-- CHECK-NEXT:local,TIMESTAMPTZ,YES
-- CHECK-NEXT:clock,TIME,YES
-- CHECK-NEXT:raw,BLOB,YES
-- CHECK-NEXT:span,INTERVAL,YES
-- CHECK-NEXT:id,UUID,YES
-- CHECK-NEXT:counts,"MAP(VARCHAR, DECIMAL(2,1)[])",YES
-- CHECK-NEXT:kind,VARCHAR,YES
-- CHECK-NEXT:nanos,TIMESTAMP_NS,YES
FROM 'duckdb.parquet';
-- CHECK-EMPTY:
-- CHECK-NEXT:tags,point,local,clock,raw,span,id,counts,kind,nanos
-- CHECK-NEXT:"[a, NULL]","{x: 1, ys: [0.5]}",2024-07-01T10:00:00Z,01:02:03.000004,a\xFF,1 mons 1 days 1 secs,00112233-4455-6677-8899-aabbccddeeff,{k: [1.5]},x,2024-01-02T03:04:05.123456789
-- CHECK-NEXT:[],"{x: NULL, ys: NULL}",2024-01-01T11:00:00Z,00:00:00,"",,,,,
-- CHECK-NEXT:,,,,,,,,,

-- COPY wrote this one before qe had nested, zoned or unsigned types.
DESCRIBE 'qe_0_1.parquet';
-- CHECK-EMPTY:
-- CHECK-NEXT:column_name,data_type,is_nullable
-- CHECK-NEXT:span,INTERVAL,YES
-- CHECK-NEXT:ts,TIMESTAMP,YES
-- CHECK-NEXT:big,"DECIMAL(20,0)",YES
-- CHECK-NEXT:s,VARCHAR,YES
FROM 'qe_0_1.parquet';
-- CHECK-EMPTY:
-- CHECK-NEXT:span,ts,big,s
-- CHECK-NEXT:2 days 3 hours,9999-12-31T23:59:59.999999,18446744073709551615,é
-- CHECK-NEXT:-0.000001 secs,0001-01-01T00:00:00,0,""
