-- RUN: qe-run --spreadsheet-safe %s | %match

-- Text that starts like a formula gets an apostrophe, in the header too. Numbers stay numbers, and
-- a field is quoted if a spreadsheet might split it in front of a formula.
SELECT * FROM (VALUES ('=1+1', -1.5), ('+1', -2), ('-2+3', 0), ('@SUM(A1)', 0), (' =1', 0),
  ('＝1', 0), ('-7', 0), ('1=1', 0), ('a;=1', 0), ('="x"', 0)) AS t("=name", n);
--      CHECK:"'=name",n
-- CHECK-NEXT:"'=1+1",-1.5
-- CHECK-NEXT:"'+1",-2.0
-- CHECK-NEXT:"'-2+3",0.0
-- CHECK-NEXT:"'@SUM(A1)",0.0
-- CHECK-NEXT:"' =1",0.0
-- CHECK-NEXT:"'＝1",0.0
-- CHECK-NEXT:-7,0.0
-- CHECK-NEXT:1=1,0.0
-- CHECK-NEXT:"a;=1",0.0
-- CHECK-NEXT:"'=""x""",0.0

-- COPY has its own option, and without it changes nothing.
COPY (SELECT '=1+1', -1e-7) TO STDOUT (HEADER false, SPREADSHEET_SAFE);
-- CHECK-NEXT:"'=1+1",-1e-07
COPY (SELECT '=1+1') TO STDOUT (HEADER false);
-- CHECK-NEXT:=1+1

-- RUN: %exit 2 qe-run --spreadsheet-safe --format json -c 'SELECT 1' 2>&1 | %match(USAGE)
-- USAGE:qe-run: --spreadsheet-safe is only for CSV
