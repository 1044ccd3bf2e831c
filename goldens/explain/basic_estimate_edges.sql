-- Each query's estimate comes from one branch of the basic cost model.
-- RUN: qe-explain --cost-model basic --rule-limit 0 %s | grep 'cost=[0-9]' | grep -v 'Scan\|Project' | %check

CREATE TABLE t AS SELECT value k FROM range(8);
CREATE TABLE u AS SELECT value k FROM range(4);
CREATE TABLE e (k BIGINT);

-- Only a comparison of two integers is decided.
SELECT k FROM t WHERE 1 < 2;
--      CHECK:    Filter[1 < 2] rows=8.00 cost=16.00
SELECT k FROM t WHERE 2 < 1;
-- CHECK-NEXT:    Filter[2 < 1] rows=0.00 cost=16.00
SELECT k FROM t WHERE 1 < NULL;
-- CHECK-NEXT:    Filter[1 < NULL] rows=2.67 cost=16.00
SELECT k FROM t WHERE 'a' < 'b';
-- CHECK-NEXT:    Filter['a' < 'b'] rows=2.67 cost=16.00
SELECT k FROM t WHERE k > 0 OR FALSE;
-- CHECK-NEXT:    Filter[(col(t.k) > 0) OR FALSE] rows=2.67 cost=16.00

-- A key is an equality, perhaps NULL-safe, of a column from each side in either order.
SELECT 1 FROM t JOIN u ON u.k IS NOT DISTINCT FROM t.k;
-- CHECK-NEXT:    InnerJoin[col(u.k) IS NOT DISTINCT FROM col(t.k)] rows=4.00 cost=24.00
SELECT 1 FROM t JOIN u ON t.k = t.k;
-- CHECK-NEXT:    InnerJoin[col(t.k) = col(t.k)] rows=3.20 cost=44.00
SELECT 1 FROM t JOIN u ON u.k = u.k;
-- CHECK-NEXT:    InnerJoin[col(u.k) = col(u.k)] rows=3.20 cost=44.00
SELECT 1 FROM t JOIN u ON t.k < u.k;
-- CHECK-NEXT:    InnerJoin[col(t.k) < col(u.k)] rows=10.67 cost=44.00
SELECT 1 FROM e JOIN e f ON e.k = f.k;
-- CHECK-NEXT:    InnerJoin[col(e.k) = col(f.k)] rows=0.00 cost=0.00

-- An outer join keeps at least the rows of its preserved sides.
SELECT 1 FROM t LEFT JOIN e ON t.k = e.k;
-- CHECK-NEXT:    LeftJoin[col(t.k) = col(e.k)] rows=8.00 cost=16.00
SELECT 1 FROM e FULL JOIN t ON t.k = e.k;
-- CHECK-NEXT:    FullJoin[col(t.k) = col(e.k)] rows=8.00 cost=16.00

-- A limit cannot leave fewer rows than none, and one row takes no work to sort.
SELECT k FROM u OFFSET 9;
-- CHECK-NEXT:  Limit[ALL, offset=9] rows=0.00 cost=4.00
SELECT count(*) FROM e ORDER BY 1;
-- CHECK-NEXT:  Sort[col(COUNT(*)) ASC] order=required rows=1.00 cost=1.00
-- CHECK-NEXT:      Aggregate[keys=[], aggregates=[COUNT(*)=COUNT(*)]] rows=1.00 cost=1.00
