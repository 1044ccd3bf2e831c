-- No rule unnests a series that reads its neighbour, so this leaves the engines to --verify.
-- RUN: qe-run --format csv %s | %check
-- RUN: qe-run --verify %s > %t 2>&1
-- RUN: qe-run %s > %t.direct && qe-bind %s | qe-plan --from plan | qe-run --from plan | diff %t.direct -

-- generate_series includes its stop, and range does not.
SELECT * FROM generate_series(1, 7, 3);
--      CHECK:value
-- CHECK-NEXT:1
-- CHECK-NEXT:4
-- CHECK-NEXT:7
SELECT * FROM range(3, 0, -1);
-- CHECK-EMPTY:
-- CHECK-NEXT:value
-- CHECK-NEXT:3
-- CHECK-NEXT:2
-- CHECK-NEXT:1

-- A step of months counts from the start, so a short month shifts no later value.
SELECT CAST(value AS DATE) AS day FROM generate_series(DATE '2024-01-31', DATE '2024-04-29', INTERVAL '1 month');
-- CHECK-EMPTY:
-- CHECK-NEXT:day
-- CHECK-NEXT:2024-01-31
-- CHECK-NEXT:2024-02-29
-- CHECK-NEXT:2024-03-31

-- The arguments may read the tables before it.
SELECT n, i FROM (VALUES (0), (2)) AS v (n), range(n) AS r (i) ORDER BY n, i;
-- CHECK-EMPTY:
-- CHECK-NEXT:n,i
-- CHECK-NEXT:2,0
-- CHECK-NEXT:2,1

-- A LIMIT reads only what it needs.
SELECT * FROM range(1000000000000) LIMIT 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:value
-- CHECK-NEXT:0
