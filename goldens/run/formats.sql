-- RUN: %engines qe-run %s | %check(TABLE)
-- RUN: %engines qe-run --format csv %s | %check(CSV)
-- RUN: %engines qe-run --format json %s | %check(JSON)

CREATE TABLE t (b BOOLEAN, n BIGINT, m DECIMAL(4,2), f DOUBLE, d DATE, ts TIMESTAMP, i INTERVAL);
INSERT INTO t VALUES
  (TRUE, -12, 0.5, 1e-7, '0001-01-01', '2024-02-29 12:00:00.25', '1 year 1.5 seconds'),
  (NULL, NULL, NULL, NULL, NULL, NULL, NULL);

-- Every type, and its NULL.
SELECT * FROM t;
--      TABLE:b    |    n |    m |     f | d          | ts                      | i
-- TABLE-NEXT:-----+------+------+-------+------------+-------------------------+----------------------
-- TABLE-NEXT:true |  -12 | 0.50 | 1e-07 | 0001-01-01 | 2024-02-29T12:00:00.250 | 12 mons 1.500000 secs
-- TABLE-NEXT:NULL | NULL | NULL |  NULL | NULL       | NULL                    | NULL
-- TABLE-NEXT:(2 rows)
--        CSV:b,n,m,f,d,ts,i
--   CSV-NEXT:true,-12,0.50,1e-07,0001-01-01,2024-02-29T12:00:00.250,12 mons 1.500000 secs
--   CSV-NEXT:,,,,,,
--       JSON:[
--  JSON-NEXT:  {"b": true, "n": -12, "m": 0.50, "f": 1e-07, "d": "0001-01-01", "ts": "2024-02-29T12:00:00.250", "i": "12 mons 1.500000 secs"},
--  JSON-NEXT:  {"b": null, "n": null, "m": null, "f": null, "d": null, "ts": null, "i": null}
--  JSON-NEXT:]

-- Text that needs quoting, in a value and in a heading.
SELECT '' AS empty, 'a,b' AS "c,d", 'say "hi"' AS "q""", 'back\slash' AS b, '日本' AS wide, 'x
y' AS lines;
-- TABLE-EMPTY:
-- TABLE-NEXT:empty | c,d | q"       | b          | wide | lines
-- TABLE-NEXT:------+-----+----------+------------+------+------
-- TABLE-NEXT:      | a,b | say "hi" | back\slash | 日本 | x\ny
-- TABLE-NEXT:(1 row)
--  CSV-EMPTY:
--   CSV-NEXT:empty,"c,d","q""",b,wide,lines
--   CSV-NEXT:"","a,b","say ""hi""",back\slash,日本,"x
--   CSV-NEXT:y"
-- JSON-EMPTY:
--  JSON-NEXT:[
--  JSON-NEXT:  {"empty": "", "c,d": "a,b", "q\"": "say \"hi\"", "b": "back\\slash", "wide": "日本", "lines": "x\u000ay"}
--  JSON-NEXT:]

-- JSON has no number for these.
SELECT 0e0 / 0 AS nan, -1e0 / 0 AS low;
-- TABLE-EMPTY:
-- TABLE-NEXT:nan |  low
-- TABLE-NEXT:----+-----
-- TABLE-NEXT:NaN | -inf
-- TABLE-NEXT:(1 row)
--  CSV-EMPTY:
--   CSV-NEXT:nan,low
--   CSV-NEXT:NaN,-inf
-- JSON-EMPTY:
--  JSON-NEXT:[
--  JSON-NEXT:  {"nan": "NaN", "low": "-inf"}
--  JSON-NEXT:]

-- A result without rows.
SELECT n FROM t WHERE FALSE;
-- TABLE-EMPTY:
-- TABLE-NEXT:n
-- TABLE-NEXT:-
-- TABLE-NEXT:(0 rows)
--  CSV-EMPTY:
--   CSV-NEXT:n
-- JSON-EMPTY:
--  JSON-NEXT:[]
