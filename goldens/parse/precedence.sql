-- RUN: qe-parse %s | %check

-- OR is looser than AND, AND than NOT, and NOT than a comparison.
SELECT a OR NOT b = c AND d;
--      CHECK:Select
-- CHECK-NEXT:  Item
-- CHECK-NEXT:    Or
-- CHECK-NEXT:      Column a
-- CHECK-NEXT:      And
-- CHECK-NEXT:        Not
-- CHECK-NEXT:          Infix =
-- CHECK-NEXT:            Column b
-- CHECK-NEXT:            Column c
-- CHECK-NEXT:        Column d

-- Arithmetic groups to the left, products first, and all of it before ||.
SELECT a - b - c * d || e;
-- CHECK-EMPTY:
-- CHECK-NEXT:Select
-- CHECK-NEXT:  Item
-- CHECK-NEXT:    Infix ||
-- CHECK-NEXT:      Infix -
-- CHECK-NEXT:        Infix -
-- CHECK-NEXT:          Column a
-- CHECK-NEXT:          Column b
-- CHECK-NEXT:        Infix *
-- CHECK-NEXT:          Column c
-- CHECK-NEXT:          Column d
-- CHECK-NEXT:      Column e

-- :: binds tighter than a sign, and a minus joins the number after it.
SELECT -a::INT, -1;
-- CHECK-EMPTY:
-- CHECK-NEXT:Select
-- CHECK-NEXT:  Item
-- CHECK-NEXT:    Prefix -
-- CHECK-NEXT:      Cast INTEGER
-- CHECK-NEXT:        Column a
-- CHECK-NEXT:  Item
-- CHECK-NEXT:    Literal -1

-- The first AND after BETWEEN belongs to it.
SELECT a NOT BETWEEN 1 AND b + 1 AND c IS NOT NULL;
-- CHECK-EMPTY:
-- CHECK-NEXT:Select
-- CHECK-NEXT:  Item
-- CHECK-NEXT:    And
-- CHECK-NEXT:      NotBetween
-- CHECK-NEXT:        Column a
-- CHECK-NEXT:        Literal 1
-- CHECK-NEXT:        Infix +
-- CHECK-NEXT:          Column b
-- CHECK-NEXT:          Literal 1
-- CHECK-NEXT:      IsNotNull
-- CHECK-NEXT:        Column c
