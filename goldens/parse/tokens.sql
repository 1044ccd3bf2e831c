-- RUN: qe-parse %s | %check

-- Numbers, strings, constants and typed strings.
SELECT 1, .5, 1.e3, 'it''s', NULL, true, DATE '2024-01-01', INTERVAL '90' DAY (3);
--      CHECK:Select
-- CHECK-NEXT:  Item
-- CHECK-NEXT:    Literal 1
-- CHECK-NEXT:  Item
-- CHECK-NEXT:    Literal .5
-- CHECK-NEXT:  Item
-- CHECK-NEXT:    Literal 1.e3
-- CHECK-NEXT:  Item
-- CHECK-NEXT:    Literal 'it''s'
-- CHECK-NEXT:  Item
-- CHECK-NEXT:    Literal NULL
-- CHECK-NEXT:  Item
-- CHECK-NEXT:    Literal TRUE
-- CHECK-NEXT:  Item
-- CHECK-NEXT:    Literal DATE '2024-01-01'
-- CHECK-NEXT:  Item
-- CHECK-NEXT:    Literal INTERVAL '90 day'

-- Keywords take any letter case, and a quoted name may hold anything.
sElEcT "select", "a ""b""", t.order, größe FROM "my table";
-- CHECK-EMPTY:
-- CHECK-NEXT:Select
-- CHECK-NEXT:  Item
-- CHECK-NEXT:    Column "select"
-- CHECK-NEXT:  Item
-- CHECK-NEXT:    Column "a ""b"""
-- CHECK-NEXT:  Item
-- CHECK-NEXT:    Column t.order
-- CHECK-NEXT:  Item
-- CHECK-NEXT:    Column größe
-- CHECK-NEXT:  From "my table"

-- A semicolon in a comment or a string ends nothing.
SELECT /* ; */ ';' -- ; here neither
  AS date;
-- CHECK-EMPTY:
-- CHECK-NEXT:Select
-- CHECK-NEXT:  Item AS date
-- CHECK-NEXT:    Literal ';'

-- The last statement needs no semicolon.
SELECT a != b
-- CHECK-EMPTY:
-- CHECK-NEXT:Select
-- CHECK-NEXT:  Item
-- CHECK-NEXT:    Infix <>
-- CHECK-NEXT:      Column a
-- CHECK-NEXT:      Column b
