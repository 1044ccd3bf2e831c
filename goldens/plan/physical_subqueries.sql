-- RUN: qe-plan --stage physical --disable-rule UnnestSubqueryRule %s | %check

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
INSERT INTO l VALUES (1, 2), (2, 3), (3, 4);
INSERT INTO r VALUES (1, 2);

-- An uncorrelated subquery runs once, and a correlated one once for each distinct outer value.
SELECT (SELECT y FROM r) AS a, (SELECT y FROM r WHERE y < x) AS b FROM l;
--      CHECK:Project[a=subquery(1), b=subquery(2)]
-- CHECK-NEXT:  Subquery[1, position=7] once
-- CHECK-NEXT:    Project[y=col(r.y)]
-- CHECK-NEXT:      Scan[r, columns=[y]] reads=[r.y]
-- CHECK-NEXT:  Subquery[2, position=31] correlation=[outer(1):col(l.x)] per-key
-- CHECK-NEXT:    Project[y=col(r.y)]
-- CHECK-NEXT:      Filter[col(r.y) < outer(1):col(l.x)]
-- CHECK-NEXT:        Scan[r, columns=[y]] reads=[r.y]
-- CHECK-NEXT:  Scan[l, columns=[x]] reads=[l.x]

-- Decorrelated, they are hash joins.
SELECT k FROM l WHERE x IN (SELECT y FROM r WHERE r.k = l.k);
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[k=col(l.k)]
-- CHECK-NEXT:  HashSemiJoin[probe=[col(l.k), col(l.x)], build=[col(__corr_key_0), col(y)]] filters=[l.k, l.x]
-- CHECK-NEXT:    Scan[l] reads=[l.k, l.x]
-- CHECK-NEXT:    Project[y=col(r.y), __corr_key_0=col(r.k)]
-- CHECK-NEXT:      Scan[r] reads=[r.k, r.y]
SELECT k FROM l WHERE NOT EXISTS (SELECT y FROM r WHERE r.k = l.k);
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[k=col(l.k)]
-- CHECK-NEXT:  HashAntiJoin[probe=[col(l.k)], build=[col(__corr_key_0)]]
-- CHECK-NEXT:    Scan[l, columns=[k]] reads=[l.k]
-- CHECK-NEXT:    Project[__corr_key_0=col(r.k)]
-- CHECK-NEXT:      Scan[r, columns=[k]] reads=[r.k]

-- The membership is the last key of a null-aware join.
SELECT k FROM l WHERE x NOT IN (SELECT y FROM r WHERE r.k = l.k);
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[k=col(l.k)]
-- CHECK-NEXT:  HashNullAwareAntiJoin[probe=[col(l.k), col(l.x)], build=[col(__corr_key_0), col(y)]]
-- CHECK-NEXT:    Scan[l] reads=[l.k, l.x]
-- CHECK-NEXT:    Project[y=col(r.y), __corr_key_0=col(r.k)]
-- CHECK-NEXT:      Scan[r] reads=[r.k, r.y]

-- A Window keeps its definitions.
SELECT MAX(x) OVER (ORDER BY k) AS m FROM l;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[m=col("MAX(x) OVER (ORDER BY k)")]
-- CHECK-NEXT:  Window["MAX(x) OVER (ORDER BY k)"=MAX(col(l.x)) OVER (partition=[], order=[col(l.k) ASC], frame=range)]
-- CHECK-NEXT:    Scan[l] reads=[l.k, l.x]
