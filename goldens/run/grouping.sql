-- RUN: %engines qe-run %s | %check
-- RUN: %engines qe-run --plan bound %s | %check

CREATE TABLE t (g VARCHAR, h BIGINT, v BIGINT);
INSERT INTO t VALUES
  ('b', 1, 10), (NULL, 1, 5), ('a', NULL, NULL), ('b', 2, -3), (NULL, 1, 7), ('b', 1, NULL);

-- NULL keys form one group, and aggregates other than COUNT(*) skip NULL arguments.
SELECT g, COUNT(*), COUNT(v), SUM(v), AVG(v), MIN(v), MAX(v) FROM t GROUP BY g ORDER BY g;
--      CHECK:g    | COUNT(*) | COUNT(v) | SUM(v) | AVG(v) | MIN(v) | MAX(v)
-- CHECK-NEXT:-----+----------+----------+--------+--------+--------+-------
-- CHECK-NEXT:a    |        1 |        0 |   NULL |   NULL |   NULL |   NULL
-- CHECK-NEXT:b    |        3 |        2 |      7 |    3.5 |     -3 |     10
-- CHECK-NEXT:NULL |        2 |        2 |     12 |    6.0 |      5 |      7
-- CHECK-NEXT:(3 rows)

-- Several keys group by the whole tuple.
SELECT g, h, COUNT(*) FROM t GROUP BY g, h ORDER BY g, h;
-- CHECK-EMPTY:
-- CHECK-NEXT:g    |    h | COUNT(*)
-- CHECK-NEXT:-----+------+---------
-- CHECK-NEXT:a    | NULL |        1
-- CHECK-NEXT:b    |    1 |        2
-- CHECK-NEXT:b    |    2 |        1
-- CHECK-NEXT:NULL |    1 |        2
-- CHECK-NEXT:(4 rows)

-- A key may be an expression, an alias or a position.
SELECT h % 2 AS odd, g IS NULL AS blank, SUM(v) * 2 AS twice FROM t GROUP BY odd, 2 ORDER BY 1, 2;
-- CHECK-EMPTY:
-- CHECK-NEXT: odd | blank | twice
-- CHECK-NEXT:-----+-------+------
-- CHECK-NEXT:   0 | false |    -6
-- CHECK-NEXT:   1 | false |    20
-- CHECK-NEXT:   1 | true  |    24
-- CHECK-NEXT:NULL | false |  NULL
-- CHECK-NEXT:(4 rows)

-- Without keys, no rows still make one group.
SELECT COUNT(*), COUNT(v), SUM(v), AVG(v), MIN(g) FROM t WHERE v > 100;
-- CHECK-EMPTY:
-- CHECK-NEXT:COUNT(*) | COUNT(v) | SUM(v) | AVG(v) | MIN(g)
-- CHECK-NEXT:---------+----------+--------+--------+-------
-- CHECK-NEXT:       0 |        0 |   NULL |   NULL | NULL
-- CHECK-NEXT:(1 row)

-- With keys, they make none.
SELECT g, COUNT(*) FROM t WHERE v > 100 GROUP BY g;
-- CHECK-EMPTY:
-- CHECK-NEXT:g | COUNT(*)
-- CHECK-NEXT:--+---------
-- CHECK-NEXT:(0 rows)

-- HAVING and ORDER BY may use aggregates that are not selected.
SELECT g FROM t GROUP BY g HAVING SUM(v) > 0 ORDER BY MAX(v);
-- CHECK-EMPTY:
-- CHECK-NEXT:g
-- CHECK-NEXT:----
-- CHECK-NEXT:NULL
-- CHECK-NEXT:b
-- CHECK-NEXT:(2 rows)

-- HAVING without GROUP BY keeps or drops the one group.
SELECT MIN(g), MAX(g) FROM t HAVING COUNT(*) = 6;
-- CHECK-EMPTY:
-- CHECK-NEXT:MIN(g) | MAX(g)
-- CHECK-NEXT:-------+-------
-- CHECK-NEXT:a      | b
-- CHECK-NEXT:(1 row)
SELECT MIN(g) FROM t HAVING SUM(v) = NULL;
-- CHECK-EMPTY:
-- CHECK-NEXT:MIN(g)
-- CHECK-NEXT:------
-- CHECK-NEXT:(0 rows)
