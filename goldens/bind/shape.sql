-- RUN: qe-bind --no-header %s | %check

CREATE TABLE t (a BIGINT, b BIGINT);
CREATE TABLE u (a BIGINT, c VARCHAR);

-- Each clause is one operator, and HAVING's aggregate joins the selected one.
SELECT DISTINCT a, SUM(b) AS total FROM t WHERE b > 0 GROUP BY a HAVING COUNT(*) > 1 AND SUM(b) > 2
ORDER BY total DESC LIMIT 3 OFFSET 1;
--      CHECK:Limit[3, offset=1] order=required
-- CHECK-NEXT:  Sort[col(total) DESC] order=required
-- CHECK-NEXT:    Distinct
-- CHECK-NEXT:      Project[a=col(t.a), total=col(SUM(b))]
-- CHECK-NEXT:        Filter[col(COUNT(*)) > 1, col(SUM(b)) > 2]
-- CHECK-NEXT:          Aggregate[keys=[col(t.a)], aggregates=[SUM(b)=SUM(col(t.b)), COUNT(*)=COUNT(*)]]
-- CHECK-NEXT:            Filter[col(t.b) > 0]
-- CHECK-NEXT:              Scan[t]

-- ANDs flatten into a list of conjuncts, BETWEEN's included; an OR stays whole.
SELECT a FROM t WHERE (a > 0 AND b BETWEEN 1 AND 2) AND (a = 1 OR b = 2);
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[a=col(t.a)]
-- CHECK-NEXT:  Filter[col(t.a) > 0, col(t.b) >= 1, col(t.b) <= 2, (col(t.a) = 1) OR (col(t.b) = 2)]
-- CHECK-NEXT:    Scan[t]

-- A RIGHT JOIN is a LEFT JOIN with its inputs swapped.
SELECT * FROM t RIGHT JOIN u ON t.a = u.a;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[t.a=col(t.a), b=col(t.b), u.a=col(u.a), c=col(u.c)]
-- CHECK-NEXT:  LeftJoin[col(t.a) = col(u.a)]
-- CHECK-NEXT:    Scan[u]
-- CHECK-NEXT:    Scan[t]

-- A comma is a join without conjuncts, and binds more loosely than JOIN.
SELECT c FROM t x, t y JOIN u ON y.a = u.a;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[c=col(u.c)]
-- CHECK-NEXT:  InnerJoin[]
-- CHECK-NEXT:    Scan[t AS x]
-- CHECK-NEXT:    InnerJoin[col(y.a) = col(u.a)]
-- CHECK-NEXT:      Scan[t AS y]
-- CHECK-NEXT:      Scan[u]

-- A sort key that is not selected is carried along, then dropped.
SELECT a FROM t ORDER BY b + 1 NULLS FIRST;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[col(a)] order=required
-- CHECK-NEXT:  Sort[col("b + 1") ASC NULLS FIRST] order=required
-- CHECK-NEXT:    Project[a=col(t.a), "b + 1"=col(t.b) + 1]
-- CHECK-NEXT:      Scan[t]

-- Without FROM there is one row of no columns.
EXPLAIN SELECT 1 AS one;
-- CHECK-EMPTY:
-- CHECK-NEXT:Explain
-- CHECK-NEXT:  Project[one=1]
-- CHECK-NEXT:    Values[columns=[], rows=[()]]
