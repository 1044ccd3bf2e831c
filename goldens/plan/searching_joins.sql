-- RUN: qe-plan --stage physical --no-header %s | %check(PLAN)
-- RUN: %engines qe-run --format csv %s | %check(ROWS)

CREATE TABLE points AS SELECT value AS t, value % 2 AS k FROM range(100);
CREATE TABLE spans AS SELECT value * 2 AS lo, value * 2 + 2 AS hi, value % 2 AS k FROM range(40);

-- Each span holds three points.
SELECT COUNT(*) AS n FROM points JOIN spans ON t BETWEEN lo AND hi;
--      PLAN:Project[n=col(COUNT(*))]
-- PLAN-NEXT:  Aggregate[keys=[], aggregates=[COUNT(*)=COUNT(*)]]
-- PLAN-NEXT:    RangeInnerJoin[col(points.t) >= col(spans.lo), col(points.t) <= col(spans.hi)] searches=[col(spans.lo), col(spans.hi)]
-- PLAN-NEXT:      Scan[points, columns=[t]] reads=[points.t]
-- PLAN-NEXT:      Scan[spans, columns=[lo, hi]] reads=[spans.lo, spans.hi]
--      ROWS:n
-- ROWS-NEXT:120

-- Beside a key. An even span has two even points, and an odd span one odd point.
SELECT COUNT(*) AS n FROM points p JOIN spans s ON p.k = s.k AND t BETWEEN lo AND hi;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[n=col(COUNT(*))]
-- PLAN-NEXT:  Aggregate[keys=[], aggregates=[COUNT(*)=COUNT(*)]]
-- PLAN-NEXT:    HashInnerJoin[probe=[col(p.k)], build=[col(s.k)], residual=[col(p.t) >= col(s.lo), col(p.t) <= col(s.hi)]] searches=[col(s.lo), col(s.hi)] filters=[p.k]
-- PLAN-NEXT:      Scan[points AS p] reads=[p.t, p.k]
-- PLAN-NEXT:      Scan[spans AS s] reads=[s.lo, s.hi, s.k]
-- ROWS-EMPTY:
-- ROWS-NEXT:n
-- ROWS-NEXT:60

-- Each span overlaps itself and its neighbours.
SELECT COUNT(*) AS n FROM spans a JOIN spans b ON a.lo <= b.hi AND b.lo <= a.hi;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[n=col(COUNT(*))]
-- PLAN-NEXT:  Aggregate[keys=[], aggregates=[COUNT(*)=COUNT(*)]]
-- PLAN-NEXT:    RangeInnerJoin[col(a.lo) <= col(b.hi), col(b.lo) <= col(a.hi)] searches=[col(b.hi), col(b.lo)]
-- PLAN-NEXT:      Scan[spans AS a, columns=[lo, hi]] reads=[a.lo, a.hi]
-- PLAN-NEXT:      Scan[spans AS b, columns=[lo, hi]] reads=[b.lo, b.hi]
-- ROWS-EMPTY:
-- ROWS-NEXT:n
-- ROWS-NEXT:118

-- The points from 81 on lie beyond every span.
SELECT COUNT(*) AS n FROM points WHERE NOT EXISTS (SELECT 1 FROM spans WHERE hi >= t);
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[n=col(COUNT(*))]
-- PLAN-NEXT:  Aggregate[keys=[], aggregates=[COUNT(*)=COUNT(*)]]
-- PLAN-NEXT:    RangeAntiJoin[col(spans.hi) >= col(points.t)] searches=[col(spans.hi)]
-- PLAN-NEXT:      Scan[points, columns=[t]] reads=[points.t]
-- PLAN-NEXT:      Project[col(spans.hi)]
-- PLAN-NEXT:        Scan[spans, columns=[hi]] reads=[spans.hi]
-- ROWS-EMPTY:
-- ROWS-NEXT:n
-- ROWS-NEXT:19

-- Each arm has a hash table, and a pair that both find counts once.
SELECT COUNT(*) AS n FROM spans a JOIN spans b ON a.lo = b.hi OR a.lo = b.lo OR a.hi = b.hi;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[n=col(COUNT(*))]
-- PLAN-NEXT:  Aggregate[keys=[], aggregates=[COUNT(*)=COUNT(*)]]
-- PLAN-NEXT:    HashInnerJoin[(col(a.lo) = col(b.hi)) OR (col(a.lo) = col(b.lo)) OR (col(a.hi) = col(b.hi))] arms={{\[\[}}col(b.hi)], [col(b.lo)], [col(b.hi)]]
-- PLAN-NEXT:      Scan[spans AS a, columns=[lo, hi]] reads=[a.lo, a.hi]
-- PLAN-NEXT:      Scan[spans AS b, columns=[lo, hi]] reads=[b.lo, b.hi]
-- ROWS-EMPTY:
-- ROWS-NEXT:n
-- ROWS-NEXT:79

-- A condition that can fail must meet every pair.
SELECT COUNT(*) AS n FROM points JOIN spans ON hi / (t - lo + 0.5) > 100;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[n=col(COUNT(*))]
-- PLAN-NEXT:  Aggregate[keys=[], aggregates=[COUNT(*)=COUNT(*)]]
-- PLAN-NEXT:    NestedLoopInnerJoin[(CAST(col(spans.hi) AS DECIMAL(19,0)) / (CAST(col(points.t) - col(spans.lo) AS DECIMAL(20,1)) + 0.5)) > 100.0e0]
-- PLAN-NEXT:      Scan[points, columns=[t]] reads=[points.t]
-- PLAN-NEXT:      Scan[spans, columns=[lo, hi]] reads=[spans.lo, spans.hi]
-- ROWS-EMPTY:
-- ROWS-NEXT:n
-- ROWS-NEXT:15

-- The name need not be hashed, since the key determines it.
CREATE TABLE kinds (k BIGINT PRIMARY KEY, name VARCHAR);
INSERT INTO kinds VALUES (1, 'odd'), (0, 'even');
SELECT kinds.k, name, COUNT(DISTINCT t) AS n FROM points JOIN kinds USING (k) GROUP BY kinds.k, name;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[kinds.k=col(kinds.k), name=col(kinds.name), n=col("COUNT(DISTINCT t)")]
-- PLAN-NEXT:  HashAggregate[keys=[col(kinds.k), col(kinds.name)], aggregates=["COUNT(DISTINCT t)"=COUNT(DISTINCT col(points.t))]] determined=[kinds.name]
-- PLAN-NEXT:    HashInnerJoin[probe=[col(points.k)], build=[col(kinds.k)]] filters=[points.k]
-- PLAN-NEXT:      Scan[points] reads=[points.t, points.k]
-- PLAN-NEXT:      Scan[kinds] reads=[kinds.k, kinds.name]
-- ROWS-EMPTY:
-- ROWS-NEXT:kinds.k,name,n
-- ROWS-NEXT:0,even,50
-- ROWS-NEXT:1,odd,50
