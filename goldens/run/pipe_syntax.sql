-- RUN: %engines qe-run --format csv %s | %check
-- RUN: qe-run --verify %s > %t 2>&1
-- RUN: qe-run %s > %t.direct && qe-bind %s | qe-plan --from plan | qe-run --from plan | diff %t.direct -

CREATE TABLE t (g VARCHAR, a BIGINT);
INSERT INTO t VALUES ('x', 1), ('x', 2), ('x', 2), ('y', 5), ('y', NULL), (NULL, 7);

-- Each operator reads the one before. AGGREGATE puts its keys first.
FROM t |> WHERE a > 1 |> EXTEND a * 2 AS twice |> AGGREGATE SUM(twice) AS s GROUP BY g |> ORDER BY s DESC |> LIMIT 2;
--      CHECK:g,s
-- CHECK-NEXT:,14
-- CHECK-NEXT:y,10

-- Qualifiers last until AS gives a new one.
FROM t |> JOIN (VALUES (5, 'five')) AS n (a, word) ON t.a = n.a |> SELECT t.g, n.word |> AS both_sides |> SELECT both_sides.word;
-- CHECK-EMPTY:
-- CHECK-NEXT:both_sides.word
-- CHECK-NEXT:five

-- SET and DROP change columns, and a set operation takes a list of queries.
FROM t |> DROP g |> SET a = a + 1 |> EXCEPT (SELECT 2), (SELECT 3) |> ORDER BY a;
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:6
-- CHECK-NEXT:8
-- CHECK-EMPTY:

-- After a join with USING, each side's own column is still there.
FROM t |> LEFT JOIN (VALUES (1), (2)) AS n (a) USING (a) |> WHERE n.a ISNULL AND t.a NOTNULL |> SELECT t.a |> ORDER BY a;
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:5
-- CHECK-NEXT:7
