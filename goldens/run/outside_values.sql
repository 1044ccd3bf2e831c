-- RUN: %exit 1 %engines qe-run --keep-going --format csv --now 2024-02-29T12:00:00 --param day:DATE=2024-01-01 \
-- RUN:   --param "name=x' OR 1" --param 1:INT=2 %s | %check
-- RUN: qe-run --format csv -c 'SELECT random()' > %t.0
-- RUN: qe-run --format csv -c 'SELECT random()' --random-seed 1 | not diff %t.0 - > %t.diff
-- RUN: qe-run --format csv -c 'SELECT random()' --random-seed 0 | diff %t.0 -

-- now() is one value in a statement.
SELECT now() AS now, CURRENT_DATE - $day AS days;
--      CHECK:now,days
-- CHECK-NEXT:2024-02-29T12:00:00,59

-- A parameter is a value of its type, and never SQL.
SELECT $name AS name FROM range(5) LIMIT $1;
-- CHECK-EMPTY:
-- CHECK-NEXT:name
-- CHECK-NEXT:x' OR 1
-- CHECK-NEXT:x' OR 1

-- A prepared query converts its arguments to the types that it declares.
PREPARE later (DATE, INT) AS SELECT $1 + $2 AS day;
EXECUTE later ('2024-02-28', 2);
-- CHECK-EMPTY:
-- CHECK-NEXT:day
-- CHECK-NEXT:2024-03-01
EXECUTE later ('2024-02-28');
-- CHECK-NEXT:{{.*}}outside_values.sql:[[@LINE-1]]:9: bind error: expected 2 arguments, found 1
-- CHECK-NEXT:EXECUTE later ('2024-02-28');
-- CHECK-NEXT:        ^~~~~

-- Each call of random() draws once for a row, however often its value is read.
SELECT COUNT(DISTINCT r) AS draws, bool_and(r = r AND r >= 0 AND r < 1) AS stable, bool_or(r = other) AS repeated
FROM (SELECT random() AS r, random() AS other FROM range(100));
-- CHECK-EMPTY:
-- CHECK-NEXT:draws,stable,repeated
-- CHECK-NEXT:100,true,false
WITH c AS (SELECT random() AS r FROM range(10)) SELECT COUNT(*) AS same FROM c x JOIN c y USING (r);
-- CHECK-EMPTY:
-- CHECK-NEXT:same
-- CHECK-NEXT:10
SELECT COUNT(DISTINCT r) AS draws FROM (SELECT random() AS r FROM range(100) GROUP BY value % 7);
-- CHECK-EMPTY:
-- CHECK-NEXT:draws
-- CHECK-NEXT:7
