-- The default model knows each column's distinct values, range and NULLs.
-- Without the answers of the tables' samples, only the formulas are left.
-- RUN: qe-bind --without-rows %s | grep -v '^  measured' > %t
-- RUN: qe-explain --from plan %t | grep 'rows=' | %check

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT);
INSERT INTO l VALUES (1, 1), (1, 2), (2, 3), (2, 4), (3, 5), (3, 6), (4, NULL), (4, NULL);
INSERT INTO r VALUES (1), (2), (3), (4);

-- One of four values: 2 rows.
SELECT k FROM l WHERE k = 2;
--      CHECK:  Project[k=col(l.k)] rows=2.00 cost=14.50
-- CHECK-NEXT:    Filter[col(l.k) = 2] rows=2.00 cost=14.00
-- CHECK-NEXT:      Scan[l, columns=[k]] rows=8.00 cost=8.00

-- Two values are NULL.
SELECT k FROM l WHERE x IS NULL;
-- CHECK-NEXT:  Project[k=col(l.k)] rows=2.00 cost=12.50
-- CHECK-NEXT:    Filter[col(l.x) IS NULL] rows=2.00 cost=12.00
-- CHECK-NEXT:      Scan[l] rows=8.00 cost=8.00

-- Half of the range of the six others: 3 rows.
SELECT k FROM l WHERE x <= 3;
-- CHECK-NEXT:  Project[k=col(l.k)] rows=3.00 cost=14.75
-- CHECK-NEXT:    Filter[col(l.x) <= 3] rows=3.00 cost=14.00
-- CHECK-NEXT:      Scan[l] rows=8.00 cost=8.00

-- Four keys make 4 groups.
SELECT k FROM l GROUP BY k;
-- CHECK-NEXT:  Project[k=col(l.k)] rows=4.00 cost=33.00
-- CHECK-NEXT:    Aggregate[keys=[col(l.k)], aggregates=[]] rows=4.00 cost=32.00
-- CHECK-NEXT:      Scan[l, columns=[k]] rows=8.00 cost=8.00

-- Each row of l finds one partner, and the smaller table becomes the build side.
SELECT x FROM r JOIN l ON l.k = r.k;
-- CHECK-NEXT:  Project[x=col(l.x)] rows=8.00 cost=49.00
-- CHECK-NEXT:    InnerJoin[col(l.k) = col(r.k)] rows=8.00 cost=47.00
-- CHECK-NEXT:      Scan[l] rows=8.00 cost=8.00
-- CHECK-NEXT:      Scan[r] rows=4.00 cost=4.00
