-- Each comment works out the estimates below it from the model's formulas.
-- RUN: qe-explain --cost-model basic --rule-limit 0 %s | grep 'rows=' | %check

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT);
INSERT INTO l VALUES (1, 1), (1, 2), (2, 3), (2, 4), (3, 5), (3, 6), (4, 7), (4, 8);
INSERT INTO r VALUES (1), (2), (3), (4);

-- A filter costs its input rows: 8 + 8. It keeps 8 * 0.9 * (0.1 + 1/3 - 0.1/3) = 2.88.
SELECT x FROM l WHERE k <> 1 AND (x = 1 OR x > 2);
--      CHECK:  Project[x=col(l.x)] rows=2.88 cost=16.00
-- CHECK-NEXT:    Filter[col(l.k) <> 1, (col(l.x) = 1) OR (col(l.x) > 2)] rows=2.88 cost=16.00
-- CHECK-NEXT:      Scan[l] rows=8.00 cost=8.00

-- Null tests count as = and <>, and integer constants are compared: 8 * 0.1 * 0.9 * 1 = 0.72.
SELECT x FROM l WHERE k IS NULL AND x IS NOT NULL AND 1 < 2;
-- CHECK-NEXT:  Project[x=col(l.x)] rows=0.72 cost=16.00
-- CHECK-NEXT:    Filter[col(l.k) IS NULL, col(l.x) IS NOT NULL, 1 < 2] rows=0.72 cost=16.00
-- CHECK-NEXT:      Scan[l] rows=8.00 cost=8.00

-- An equi-join has 8 * 4 / max(8, 4) = 4 rows, a third of them left, for 12 + (8 + 4).
SELECT x FROM l JOIN r ON l.k = r.k AND x > r.k;
-- CHECK-NEXT:  Project[x=col(l.x)] rows=1.33 cost=24.00
-- CHECK-NEXT:    InnerJoin[col(l.k) = col(r.k), col(l.x) > col(r.k)] rows=1.33 cost=24.00
-- CHECK-NEXT:      Scan[l] rows=8.00 cost=8.00
-- CHECK-NEXT:      Scan[r] rows=4.00 cost=4.00

-- Without a key it costs 12 + 8 * 4. A left join keeps max(32 * 0.1, 8) rows.
SELECT x FROM l LEFT JOIN r ON x = 1;
-- CHECK-NEXT:  Project[x=col(l.x)] rows=8.00 cost=44.00
-- CHECK-NEXT:    LeftJoin[col(l.x) = 1] rows=8.00 cost=44.00
-- CHECK-NEXT:      Scan[l] rows=8.00 cost=8.00
-- CHECK-NEXT:      Scan[r] rows=4.00 cost=4.00

-- Grouping makes min(8, 8) rows for 8 + 8 + 8; the sort adds 8 * log2(8); LIMIT is free.
SELECT k FROM l GROUP BY k ORDER BY k LIMIT 3;
-- CHECK-NEXT:  Limit[3] order=required rows=3.00 cost=48.00
-- CHECK-NEXT:    Sort[col(k) ASC] order=required rows=8.00 cost=48.00
-- CHECK-NEXT:      Project[k=col(l.k)] rows=8.00 cost=24.00
-- CHECK-NEXT:        Aggregate[keys=[col(l.k)], aggregates=[]] rows=8.00 cost=24.00
-- CHECK-NEXT:          Scan[l] rows=8.00 cost=8.00

-- A global aggregate makes one row for 8 + 8 + 1, and DISTINCT adds 1 + 1.
SELECT DISTINCT COUNT(*) AS n FROM l;
-- CHECK-NEXT:  Distinct rows=1.00 cost=19.00
-- CHECK-NEXT:    Project[n=col(COUNT(*))] rows=1.00 cost=17.00
-- CHECK-NEXT:      Aggregate[keys=[], aggregates=[COUNT(*)=COUNT(*)]] rows=1.00 cost=17.00
-- CHECK-NEXT:        Scan[l] rows=8.00 cost=8.00
