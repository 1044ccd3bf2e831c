-- RUN: %engines qe-run --format csv %s | %check
-- RUN: qe-run --verify %s > %t 2>&1
-- RUN: qe-run %s > %t.direct && qe-bind %s | qe-plan --from plan | qe-run --from plan | diff %t.direct -

CREATE TABLE l (a BIGINT);
INSERT INTO l VALUES (1), (1), (1), (2), (NULL), (NULL);
CREATE TABLE r (a BIGINT);
INSERT INTO r VALUES (1), (1), (3), (NULL);

-- NULL equals NULL here.
SELECT a FROM l UNION SELECT a FROM r ORDER BY a;
--      CHECK:a
-- CHECK-NEXT:1
-- CHECK-NEXT:2
-- CHECK-NEXT:3
-- CHECK-EMPTY:
SELECT a FROM l INTERSECT SELECT a FROM r ORDER BY a;
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:1
-- CHECK-EMPTY:
SELECT a FROM l EXCEPT SELECT a FROM r ORDER BY a;
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:2

-- With ALL, rows are counted: the smaller count, and the difference.
SELECT a FROM l INTERSECT ALL SELECT a FROM r ORDER BY a;
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:1
-- CHECK-NEXT:1
-- CHECK-EMPTY:
SELECT a FROM l EXCEPT ALL SELECT a FROM r ORDER BY a;
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:1
-- CHECK-NEXT:2
-- CHECK-EMPTY:

-- INTERSECT goes first.
SELECT 2 AS a UNION SELECT a FROM l INTERSECT SELECT 1 ORDER BY a;
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:1
-- CHECK-NEXT:2

-- An input in parentheses has its own order and limit. Types widen over all inputs.
(SELECT a FROM l ORDER BY a LIMIT 1) UNION ALL SELECT NULL UNION ALL SELECT 0.5 ORDER BY 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:0.5
-- CHECK-NEXT:1.0
-- CHECK-EMPTY:

-- BY NAME lines columns up by name, and fills the gaps with NULL.
SELECT 1 AS a, 'b' AS b UNION ALL BY NAME SELECT TRUE AS c, 2 AS a ORDER BY a;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c
-- CHECK-NEXT:1,b,
-- CHECK-NEXT:2,,true

-- Text that an input selects may stand for a date.
SELECT '2024-01-02' AS day UNION ALL SELECT DATE '2024-01-01' ORDER BY day;
-- CHECK-EMPTY:
-- CHECK-NEXT:day
-- CHECK-NEXT:2024-01-01
-- CHECK-NEXT:2024-01-02
