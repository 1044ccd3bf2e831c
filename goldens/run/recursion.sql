-- RUN: %engines qe-run --format csv %s | %check
-- RUN: qe-run --verify %s > %t 2>&1
-- RUN: qe-run %s > %t.direct && qe-bind %s | qe-plan --from plan | qe-run --from plan | diff %t.direct -

CREATE TABLE edge (source BIGINT, target BIGINT);
INSERT INTO edge VALUES (1, 2), (2, 3), (3, 1), (3, 4), (5, 6);

-- Each round reads the rows of the one before.
WITH RECURSIVE fib (a, b) AS (SELECT 0, 1 UNION ALL SELECT b, a + b FROM fib WHERE b < 10)
SELECT a FROM fib ORDER BY a;
--      CHECK:a
-- CHECK-NEXT:0
-- CHECK-NEXT:1
-- CHECK-NEXT:1
-- CHECK-NEXT:2
-- CHECK-NEXT:3
-- CHECK-NEXT:5
-- CHECK-NEXT:8

-- UNION drops the rows that came before, so a cycle ends.
WITH RECURSIVE reached AS (SELECT 1 AS node UNION SELECT target FROM reached JOIN edge ON source = node)
SELECT node FROM reached ORDER BY node;
-- CHECK-EMPTY:
-- CHECK-NEXT:node
-- CHECK-NEXT:1
-- CHECK-NEXT:2
-- CHECK-NEXT:3
-- CHECK-NEXT:4

-- A LIMIT ends a recursion that nothing else would.
WITH RECURSIVE n AS (SELECT 1 AS i UNION ALL SELECT i + 1 FROM n) SELECT i FROM n WHERE i % 2 = 0 LIMIT 3;
-- CHECK-EMPTY:
-- CHECK-NEXT:i
-- CHECK-NEXT:2
-- CHECK-NEXT:4
-- CHECK-NEXT:6

-- Under RECURSIVE, a UNION that does not read itself is a plain one.
WITH RECURSIVE c AS (SELECT 1 AS i UNION ALL SELECT 2.5) SELECT i FROM c ORDER BY i;
-- CHECK-EMPTY:
-- CHECK-NEXT:i
-- CHECK-NEXT:1.0
-- CHECK-NEXT:2.5
