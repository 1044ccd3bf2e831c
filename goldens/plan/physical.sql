-- RUN: qe-plan --stage physical --rules ColumnPruningRule %s | %check

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
INSERT INTO l VALUES (1, 2);
INSERT INTO r VALUES (1, 2);

-- Equalities across the inputs become hash keys, and the rest of ON is tested on the matches.
SELECT x FROM l JOIN r ON r.k = l.k AND x + 1 = y AND x < y;
--      CHECK:Project[x=col(l.x)]
-- CHECK-NEXT:  HashInnerJoin[probe=[col(l.k), col(l.x) + 1], build=[col(r.k), col(r.y)], residual=[col(l.x) < col(r.y)]] searches=[col(r.y)] filters=[l.k]
-- CHECK-NEXT:    Scan[l] reads=[l.k, l.x]
-- CHECK-NEXT:    Scan[r] reads=[r.k, r.y]

-- Without one, every pair is tested.
SELECT x FROM l LEFT JOIN r ON x < y;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[x=col(l.x)]
-- CHECK-NEXT:  RangeLeftJoin[col(l.x) < col(r.y)] searches=[col(r.y)]
-- CHECK-NEXT:    Scan[l, columns=[x]] reads=[l.x]
-- CHECK-NEXT:    Scan[r, columns=[y]] reads=[r.y]

-- A sort under a LIMIT keeps only the rows that can come out.
SELECT DISTINCT SUM(x) AS s FROM l GROUP BY k ORDER BY s LIMIT 3 OFFSET 2;
-- CHECK-EMPTY:
-- CHECK-NEXT:Limit[3, offset=2] stops-early
-- CHECK-NEXT:  Sort[col(s) ASC] top=5
-- CHECK-NEXT:    HashDistinct
-- CHECK-NEXT:      Project[s=col(SUM(x))]
-- CHECK-NEXT:        HashAggregate[keys=[col(l.k)], aggregates=[SUM(x)=SUM(col(l.x))]]
-- CHECK-NEXT:          Scan[l] reads=[l.k, l.x]

-- A LIMIT over a stream stops reading.
SELECT x FROM l WHERE k > 0 LIMIT 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:Limit[1] stops-early
-- CHECK-NEXT:  Project[x=col(l.x)]
-- CHECK-NEXT:    Filter[col(l.k) > 0]
-- CHECK-NEXT:      Scan[l] reads=[l.k, l.x] prunes=[col(l.k) > 0]
