-- Each comment works out the estimates below it. A subquery test is taken to keep half of the rows.
-- RUN: qe-explain --cost-model basic --rule-limit 0 %s | grep 'rows=' | %check

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
INSERT INTO l VALUES (1, 1), (1, 2), (2, 3), (2, 4), (3, 5), (3, 6), (4, 7), (4, 8);
INSERT INTO r VALUES (1, 1), (2, 2), (3, 3), (4, 4);

-- An uncorrelated subquery is paid for once: 8 + 8 + 4.
SELECT x FROM l WHERE x IN (SELECT y FROM r);
--      CHECK:  Project[x=col(l.x)] rows=4.00 cost=20.00
-- CHECK-NEXT:    Filter[col(l.x) IN subquery(1)] rows=4.00 cost=20.00
-- CHECK-NEXT:        Project[y=col(r.y)] rows=4.00 cost=4.00
-- CHECK-NEXT:          Scan[r] rows=4.00 cost=4.00
-- CHECK-NEXT:      Scan[l] rows=8.00 cost=8.00

-- So is one inside it. The inner filter costs 4 + 4 + 9, and the outer 8 + 8 + 17.
SELECT x FROM l WHERE EXISTS (SELECT y FROM r WHERE y = (SELECT MAX(y) FROM r));
-- CHECK-NEXT:  Project[x=col(l.x)] rows=4.00 cost=33.00
-- CHECK-NEXT:    Filter[EXISTS subquery(1)] rows=4.00 cost=33.00
-- CHECK-NEXT:        Project[y=col(r.y)] rows=0.40 cost=17.00
-- CHECK-NEXT:          Filter[col(r.y) = subquery(1)] rows=0.40 cost=17.00
-- CHECK-NEXT:              Project[MAX(y)=col(MAX(y))] rows=1.00 cost=9.00
-- CHECK-NEXT:                Aggregate[keys=[], aggregates=[MAX(y)=MAX(col(r.y))]] rows=1.00 cost=9.00
-- CHECK-NEXT:                  Scan[r] rows=4.00 cost=4.00
-- CHECK-NEXT:            Scan[r] rows=4.00 cost=4.00
-- CHECK-NEXT:      Scan[l] rows=8.00 cost=8.00

-- A correlated one is paid for on each input row: 8 + 8 + 8 * (4 + 4).
SELECT x FROM l WHERE EXISTS (SELECT y FROM r WHERE r.k = l.k);
-- CHECK-NEXT:  Project[x=col(l.x)] rows=4.00 cost=80.00
-- CHECK-NEXT:    Filter[EXISTS subquery(1)] rows=4.00 cost=80.00
-- CHECK-NEXT:        Project[y=col(r.y)] rows=0.40 cost=8.00
-- CHECK-NEXT:          Filter[col(r.k) = outer(1):col(l.k)] rows=0.40 cost=8.00
-- CHECK-NEXT:            Scan[r] rows=4.00 cost=4.00
-- CHECK-NEXT:      Scan[l] rows=8.00 cost=8.00

-- A Project pays only for its subquery: 8 + 8 * (4 + 4).
SELECT (SELECT y FROM r WHERE r.k = l.k) AS y FROM l;
-- CHECK-NEXT:  Project[y=subquery(1)] rows=8.00 cost=72.00
-- CHECK-NEXT:      Project[y=col(r.y)] rows=0.40 cost=8.00
-- CHECK-NEXT:        Filter[col(r.k) = outer(1):col(l.k)] rows=0.40 cost=8.00
-- CHECK-NEXT:          Scan[r] rows=4.00 cost=4.00
-- CHECK-NEXT:    Scan[l] rows=8.00 cost=8.00

-- In ON it is paid for on each pair: 12 + 32 + 32 * (4 + 4).
SELECT x FROM l JOIN r ON EXISTS (SELECT s.y FROM r s WHERE s.k = x);
-- CHECK-NEXT:  Project[x=col(l.x)] rows=16.00 cost=300.00
-- CHECK-NEXT:    InnerJoin[EXISTS subquery(1)] rows=16.00 cost=300.00
-- CHECK-NEXT:        Project[s.y=col(s.y)] rows=0.40 cost=8.00
-- CHECK-NEXT:          Filter[col(s.k) = outer(1):col(l.x)] rows=0.40 cost=8.00
-- CHECK-NEXT:            Scan[r AS s] rows=4.00 cost=4.00
-- CHECK-NEXT:      Scan[l] rows=8.00 cost=8.00
-- CHECK-NEXT:      Scan[r] rows=4.00 cost=4.00

-- A window costs a pass, and an ordered one a sort as well: 8 + 8 + (8 + 8 * log2(8)).
SELECT COUNT(*) OVER (PARTITION BY k) AS n, RANK() OVER (ORDER BY x) AS r FROM l;
-- CHECK-NEXT:  Project[n=col("COUNT(*) OVER (PARTITION BY k)"), r=col("RANK() OVER (ORDER BY x)")] rows=8.00 cost=48.00
-- CHECK-NEXT:    Window["COUNT(*) OVER (PARTITION BY k)"=COUNT(*) OVER (partition=[col(l.k)], order=[], frame=whole), "RANK() OVER (ORDER BY x)"=RANK() OVER (partition=[], order=[col(l.x) ASC])] rows=8.00 cost=48.00
-- CHECK-NEXT:      Scan[l] rows=8.00 cost=8.00
