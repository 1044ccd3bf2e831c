-- Every optional part of a statement has its line in the tree.
-- RUN: qe-parse %s | grep . | %check

EXPLAIN WITH RECURSIVE w (a) AS (VALUES (DEFAULT, $x))
SELECT DISTINCT ON (a) * EXCLUDE (a) REPLACE (1 AS b),
  f(DISTINCT a) WITHIN GROUP (ORDER BY b DESC) IGNORE NULLS FILTER (WHERE a IS NOT FALSE),
  TRY_CAST(a AS DATE) NOT ILIKE b, a IS TRUE, a < ALL (TABLE t), a > ANY (TABLE t)
FROM (t NATURAL JOIN u) j (a), LATERAL (DESCRIBE t) JOIN LATERAL (TABLE t) USING (a)
GROUP BY ALL WINDOW v AS (w) QUALIFY a LIMIT 1 + 1 OFFSET 2;
--      CHECK:Explain
-- CHECK-NEXT:  Select
-- CHECK-NEXT:    With RECURSIVE w (a)
-- CHECK-NEXT:      Values
-- CHECK-NEXT:        Row
-- CHECK-NEXT:          Default
-- CHECK-NEXT:          Parameter $x
-- CHECK-NEXT:    DistinctOn
-- CHECK-NEXT:      Column a
-- CHECK-NEXT:    Item
-- CHECK-NEXT:      Star *
-- CHECK-NEXT:      Exclude (a)
-- CHECK-NEXT:      Replace AS b
-- CHECK-NEXT:        Literal 1
-- CHECK-NEXT:    Item
-- CHECK-NEXT:      Call F
-- CHECK-NEXT:        Column a
-- CHECK-NEXT:        Distinct
-- CHECK-NEXT:        WithinGroup
-- CHECK-NEXT:          OrderBy DESC
-- CHECK-NEXT:            Column b
-- CHECK-NEXT:        IgnoreNulls
-- CHECK-NEXT:        Filter
-- CHECK-NEXT:          IsNotFalse
-- CHECK-NEXT:            Column a
-- CHECK-NEXT:    Item
-- CHECK-NEXT:      NotILike
-- CHECK-NEXT:        TryCast DATE
-- CHECK-NEXT:          Column a
-- CHECK-NEXT:        Column b
-- CHECK-NEXT:    Item
-- CHECK-NEXT:      IsTrue
-- CHECK-NEXT:        Column a
-- CHECK-NEXT:    Item
-- CHECK-NEXT:      All <
-- CHECK-NEXT:        Column a
-- CHECK-NEXT:        Select
-- CHECK-NEXT:          Item
-- CHECK-NEXT:            Star *
-- CHECK-NEXT:          From t
-- CHECK-NEXT:    Item
-- CHECK-NEXT:      Any >
-- CHECK-NEXT:        Column a
-- CHECK-NEXT:        Select
-- CHECK-NEXT:          Item
-- CHECK-NEXT:            Star *
-- CHECK-NEXT:          From t
-- CHECK-NEXT:    From AS j (a)
-- CHECK-NEXT:      From t
-- CHECK-NEXT:        Join NATURAL INNER u
-- CHECK-NEXT:    From DESCRIBE
-- CHECK-NEXT:      From t
-- CHECK-NEXT:      Join INNER LATERAL
-- CHECK-NEXT:        Select
-- CHECK-NEXT:          Item
-- CHECK-NEXT:            Star *
-- CHECK-NEXT:          From t
-- CHECK-NEXT:        Using (a)
-- CHECK-NEXT:    GroupBy ALL
-- CHECK-NEXT:    Window v
-- CHECK-NEXT:      Base w
-- CHECK-NEXT:    Qualify
-- CHECK-NEXT:      Column a
-- CHECK-NEXT:    Limit
-- CHECK-NEXT:      Infix +
-- CHECK-NEXT:        Literal 1
-- CHECK-NEXT:        Literal 1
-- CHECK-NEXT:    Offset 2
SELECT 1 GROUP BY ROLLUP ((a, b)) UNION ALL BY NAME SELECT 2;
-- CHECK-NEXT:Compound
-- CHECK-NEXT:  First
-- CHECK-NEXT:    Select
-- CHECK-NEXT:      Item
-- CHECK-NEXT:        Literal 1
-- CHECK-NEXT:      GroupBy
-- CHECK-NEXT:        Sets ROLLUP
-- CHECK-NEXT:          Keys
-- CHECK-NEXT:            Column a
-- CHECK-NEXT:            Column b
-- CHECK-NEXT:  Then UNION ALL BY NAME
-- CHECK-NEXT:    Select
-- CHECK-NEXT:      Item
-- CHECK-NEXT:        Literal 2
CREATE OR REPLACE TABLE t (a) AS SELECT 1;
-- CHECK-NEXT:CreateTable t OR REPLACE
-- CHECK-NEXT:  Column a
-- CHECK-NEXT:  Select
-- CHECK-NEXT:    Item
-- CHECK-NEXT:      Literal 1
CREATE TABLE IF NOT EXISTS t (a INT UNIQUE REFERENCES u (b));
-- CHECK-NEXT:CreateTable t IF NOT EXISTS
-- CHECK-NEXT:  Column a INTEGER
-- CHECK-NEXT:  Key UNIQUE (a)
-- CHECK-NEXT:  Key FOREIGN KEY (a) REFERENCES u (b)
CREATE VIEW v (a) AS SELECT 1;
-- CHECK-NEXT:CreateView v
-- CHECK-NEXT:  Column a
-- CHECK-NEXT:  Select
-- CHECK-NEXT:    Item
-- CHECK-NEXT:      Literal 1
CREATE UNIQUE INDEX i ON t (a);
-- CHECK-NEXT:CreateUniqueIndex i
-- CHECK-NEXT:  On t
-- CHECK-NEXT:  Column a
INSERT INTO t (a) SELECT 1;
-- CHECK-NEXT:Insert t
-- CHECK-NEXT:  Column a
-- CHECK-NEXT:  Select
-- CHECK-NEXT:    Item
-- CHECK-NEXT:      Literal 1
DELETE FROM t u WHERE a;
-- CHECK-NEXT:Delete t AS u
-- CHECK-NEXT:  Where
-- CHECK-NEXT:    Column a
COPY t TO 'f' (FORMAT csv, HEADER);
-- CHECK-NEXT:Copy 'f'
-- CHECK-NEXT:  Option FORMAT 'csv'
-- CHECK-NEXT:  Option HEADER
-- CHECK-NEXT:  Select
-- CHECK-NEXT:    Item
-- CHECK-NEXT:      Star *
-- CHECK-NEXT:    From t
DROP VIEW IF EXISTS v, w;
-- CHECK-NEXT:Drop VIEW v, w IF EXISTS
PREPARE p (INT) AS SELECT 1;
-- CHECK-NEXT:Prepare p
-- CHECK-NEXT:  Parameter INTEGER
-- CHECK-NEXT:  Select
-- CHECK-NEXT:    Item
-- CHECK-NEXT:      Literal 1
EXECUTE p (1);
-- CHECK-NEXT:Execute p
-- CHECK-NEXT:  Literal 1
DEALLOCATE p;
-- CHECK-NEXT:Deallocate p
SELECT CASE WHEN a THEN b END, CASE a WHEN b THEN c WHEN d THEN e END, CASE a WHEN b THEN c ELSE d END;
-- CHECK-NEXT:Select
-- CHECK-NEXT:  Item
-- CHECK-NEXT:    Case
-- CHECK-NEXT:      When
-- CHECK-NEXT:        Column a
-- CHECK-NEXT:        Column b
-- CHECK-NEXT:  Item
-- CHECK-NEXT:    Case
-- CHECK-NEXT:      Column a
-- CHECK-NEXT:      When
-- CHECK-NEXT:        Column b
-- CHECK-NEXT:        Column c
-- CHECK-NEXT:      When
-- CHECK-NEXT:        Column d
-- CHECK-NEXT:        Column e
-- CHECK-NEXT:  Item
-- CHECK-NEXT:    Case
-- CHECK-NEXT:      Column a
-- CHECK-NEXT:      When
-- CHECK-NEXT:        Column b
-- CHECK-NEXT:        Column c
-- CHECK-NEXT:      Else
-- CHECK-NEXT:        Column d
