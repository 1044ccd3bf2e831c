-- RUN: qe-parse %s | %check

-- Every clause, in its order.
SELECT DISTINCT t.*, a AS x, COUNT(*) n FROM t WHERE a > 0 GROUP BY a, 2 HAVING TRUE
ORDER BY x DESC NULLS LAST, n LIMIT 10 OFFSET 5;
--      CHECK:Select DISTINCT
-- CHECK-NEXT:  Item
-- CHECK-NEXT:    Star t.*
-- CHECK-NEXT:  Item AS x
-- CHECK-NEXT:    Column a
-- CHECK-NEXT:  Item AS n
-- CHECK-NEXT:    Call COUNT
-- CHECK-NEXT:      Star *
-- CHECK-NEXT:  From t
-- CHECK-NEXT:  Where
-- CHECK-NEXT:    Infix >
-- CHECK-NEXT:      Column a
-- CHECK-NEXT:      Literal 0
-- CHECK-NEXT:  GroupBy
-- CHECK-NEXT:    Column a
-- CHECK-NEXT:    Literal 2
-- CHECK-NEXT:  Having
-- CHECK-NEXT:    Literal TRUE
-- CHECK-NEXT:  OrderBy DESC NULLS LAST
-- CHECK-NEXT:    Column x
-- CHECK-NEXT:  OrderBy
-- CHECK-NEXT:    Column n
-- CHECK-NEXT:  Limit 10
-- CHECK-NEXT:  Offset 5

-- Joins chain to the left, and a comma starts a new chain.
SELECT * FROM a JOIN b ON p LEFT OUTER JOIN c AS d ON q, 'e.csv' e RIGHT JOIN f ON r CROSS JOIN g;
-- CHECK-EMPTY:
-- CHECK-NEXT:Select
-- CHECK-NEXT:  Item
-- CHECK-NEXT:    Star *
-- CHECK-NEXT:  From a
-- CHECK-NEXT:    Join INNER b
-- CHECK-NEXT:      Column p
-- CHECK-NEXT:    Join LEFT c AS d
-- CHECK-NEXT:      Column q
-- CHECK-NEXT:  From 'e.csv' AS e
-- CHECK-NEXT:    Join RIGHT f
-- CHECK-NEXT:      Column r
-- CHECK-NEXT:    Join CROSS g

-- EXPLAIN wraps a SELECT, and FROM is optional.
EXPLAIN SELECT 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:Explain
-- CHECK-NEXT:  Select
-- CHECK-NEXT:    Item
-- CHECK-NEXT:      Literal 1
