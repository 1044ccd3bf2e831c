-- What the plan has no operator for is built from those that it has.
-- RUN: qe-bind --no-header %s | %check

CREATE TABLE t (g VARCHAR, a BIGINT);

-- A WITH query that is read twice runs once. One that is read once stands in its place, and one
-- that is not read is gone.
WITH twice AS (SELECT a FROM t), once AS (SELECT g FROM t), never AS (SELECT 1 / 0)
SELECT x.a FROM twice x, twice y, once;
--      CHECK:With[twice]
-- CHECK-NEXT:  Project[a=col(t.a)]
-- CHECK-NEXT:    Scan[t]
-- CHECK-NEXT:  Project[x.a=col(x.a)]
-- CHECK-NEXT:    InnerJoin[]
-- CHECK-NEXT:      InnerJoin[]
-- CHECK-NEXT:        Ref[twice, columns=[x.a=col(a)]]
-- CHECK-NEXT:        Ref[twice, columns=[y.a=col(a)]]
-- CHECK-NEXT:      Project[once.g=col(g)]
-- CHECK-NEXT:        Project[g=col(t.g)]
-- CHECK-NEXT:          Scan[t]

-- Grouping sets repeat each row for each set.
SELECT g, GROUPING(g) AS total, COUNT(*) AS n FROM t GROUP BY ROLLUP (g);
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[g=col(t.g), total=CASE WHEN col(grouping_set) = 0 THEN 0 ELSE 1 END, n=col(COUNT(*))]
-- CHECK-NEXT:  Aggregate[keys=[t.g=CASE WHEN col(grouping_set) IN (0) THEN col(t.g) ELSE NULL::VARCHAR END, col(grouping_set)], aggregates=[COUNT(*)=COUNT(*, filter=col(is_input))]]
-- CHECK-NEXT:    Filter[col(is_input) OR (col(grouping_set) IN (1))]
-- CHECK-NEXT:      FullJoin[]
-- CHECK-NEXT:        Project[col(t.g), col(t.a), is_input=TRUE]
-- CHECK-NEXT:          Scan[t]
-- CHECK-NEXT:        Values[columns=[grouping_set BIGINT], rows=[(0), (1)]]

-- DISTINCT ON keeps the first row of a window.
SELECT DISTINCT ON (g) a FROM t ORDER BY a DESC;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[col(a)] order=required
-- CHECK-NEXT:  Sort[col(a) DESC] order=required
-- CHECK-NEXT:    Filter[col(place) = 1]
-- CHECK-NEXT:      Window[place=ROW_NUMBER() OVER (partition=[col(t.g)], order=[col(a) DESC])]
-- CHECK-NEXT:        Project[a=col(t.a), t.g=col(t.g)]
-- CHECK-NEXT:          Scan[t]

-- LAG reads a frame of one row, and takes its default where that frame is empty.
SELECT LAG(a, 2, 0) OVER (ORDER BY a) AS before FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[before=CASE WHEN col(rows) > 0 THEN col("LAG(a, 2, 0) OVER (ORDER BY a)") ELSE 0 END]
-- CHECK-NEXT:  Window["LAG(a, 2, 0) OVER (ORDER BY a)"=FIRST_VALUE(col(t.a)) OVER (partition=[], order=[col(t.a) ASC], frame=rows[2 PRECEDING, 2 PRECEDING]), rows=COUNT(*) OVER (partition=[], order=[col(t.a) ASC], frame=rows[2 PRECEDING, 2 PRECEDING])]
-- CHECK-NEXT:    Scan[t]

-- EXCEPT is EXCEPT ALL of distinct rows.
SELECT a FROM t EXCEPT SELECT 1.5;
-- CHECK-EMPTY:
-- CHECK-NEXT:ExceptAll[a=[col(a#1), col(a#2)]]
-- CHECK-NEXT:  Distinct
-- CHECK-NEXT:    Project[a#1=CAST(col(a) AS DECIMAL(20,1))]
-- CHECK-NEXT:      Project[a=col(t.a)]
-- CHECK-NEXT:        Scan[t]
-- CHECK-NEXT:  Project[a#2=CAST(col("1.5") AS DECIMAL(20,1))]
-- CHECK-NEXT:    Project["1.5"=1.5]
-- CHECK-NEXT:      Values[columns=[], rows=[()]]

-- A LATERAL subquery that reads nothing beside it is a plain join.
SELECT b FROM t, LATERAL (SELECT 1 AS b);
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[b=col(b)]
-- CHECK-NEXT:  InnerJoin[]
-- CHECK-NEXT:    Scan[t]
-- CHECK-NEXT:    Project[b=1]
-- CHECK-NEXT:      Values[columns=[], rows=[()]]

-- random() is a function of its row's number, which is given after the other conjuncts.
SELECT a FROM t WHERE random() < 0.5 AND a > 0;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[a=col(t.a)]
-- CHECK-NEXT:  Filter[draw(0, 0, col(row)) < 0.5e0]
-- CHECK-NEXT:    Window[row=ROW_NUMBER() OVER (partition=[], order=[])]
-- CHECK-NEXT:      Filter[col(t.a) > 0] order=pinned(window)
-- CHECK-NEXT:        Scan[t] order=pinned(window)

-- IGNORE NULLS becomes a filter, but only for an aggregate that would not skip NULLs anyway.
SELECT SUM(a) IGNORE NULLS AS s, first_value(a) IGNORE NULLS AS i, first_value(a) AS f,
  any_value(a) FILTER (WHERE g = 'x') AS v, COUNT(a, g) AS c FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[s=col("SUM(a) IGNORE NULLS"), i=col("FIRST_VALUE(a) IGNORE NULLS"), f=col(FIRST_VALUE(a)), v=col("any_value(a) FILTER (WHERE g = 'x')"), c=col("COUNT(a, g)")]
-- CHECK-NEXT:  Aggregate[keys=[], aggregates=["SUM(a) IGNORE NULLS"=SUM(col(t.a)), "FIRST_VALUE(a) IGNORE NULLS"=FIRST_VALUE(col(t.a), filter=col(t.a) IS NOT NULL), FIRST_VALUE(a)=FIRST_VALUE(col(t.a)), "any_value(a) FILTER (WHERE g = 'x')"=FIRST_VALUE(col(t.a), filter=CASE WHEN col(t.g) = 'x' THEN col(t.a) IS NOT NULL ELSE NULL::BOOLEAN END), "COUNT(a, g)"=COUNT(col(t.a), filter=col(t.g) IS NOT NULL)]]
-- CHECK-NEXT:    Scan[t] order=pinned(aggregate)
