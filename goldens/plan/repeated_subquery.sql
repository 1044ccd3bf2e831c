-- A subquery that two operators share gives the same text when its plan is read and printed again.
-- RUN: qe-plan --no-header --rules FilterIntoJoinRule %s | %check
-- RUN: qe-plan --rules FilterIntoJoinRule %s > %t
-- RUN: qe-bind --from plan %t | diff %t -
-- RUN: qe-plan --stage alternatives %s | grep -v "^--" | grep . > %t
-- RUN: qe-bind --from plan %t | grep . | diff %t -

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
INSERT INTO l VALUES (1, 1), (2, 9);
INSERT INTO r VALUES (1, 5), (2, 0);

-- BETWEEN repeats its operand, and the two comparisons go to different inputs of the join.
SELECT x FROM l JOIN r ON l.k = r.k WHERE (SELECT MAX(k) FROM r AS s) BETWEEN x AND y;
--      CHECK:Project[x=col(l.x)]
-- CHECK-NEXT:  InnerJoin[col(l.k) = col(r.k)]
-- CHECK-NEXT:    Filter[subquery(1) >= col(l.x)]
-- CHECK-NEXT:      Subquery[1, position=42]
-- CHECK-NEXT:        Project[MAX(k)=col(MAX(k))]
-- CHECK-NEXT:          Aggregate[keys=[], aggregates=[MAX(k)=MAX(col(s.k))]]
-- CHECK-NEXT:            Scan[r AS s]
-- CHECK-NEXT:      Scan[l]
-- CHECK-NEXT:    Filter[subquery(1) <= col(r.y)]
-- CHECK-NEXT:      Subquery[1, position=42]
-- CHECK-NEXT:        Project[MAX(k)=col(MAX(k))]
-- CHECK-NEXT:          Aggregate[keys=[], aggregates=[MAX(k)=MAX(col(s.k))]]
-- CHECK-NEXT:            Scan[r AS s]
-- CHECK-NEXT:      Scan[r]

-- Optimized apart, the two copies still share the subquery inside them, and its colliding names.
SELECT x FROM l JOIN r ON l.k = r.k WHERE (SELECT MAX(k) FROM r AS s WHERE 1 = 1 AND y > (SELECT MIN(k) FROM l WHERE k IN (SELECT l.k FROM l)) AND s.k IN (SELECT s.k FROM r AS s)) BETWEEN x AND y;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[x=col(l.x)]
-- CHECK-NEXT:  Filter[subquery(1) >= col(l.x), subquery(1) <= col(r.y)]
-- CHECK-NEXT:    Subquery[1, position=42]
-- CHECK-NEXT:      Project[MAX(k)=col(MAX(k))]
-- CHECK-NEXT:        Aggregate[keys=[], aggregates=[MAX(k)=MAX(col(s.k))]]
-- CHECK-NEXT:          Filter[1 = 1, col(s.y) > subquery(1), col(s.k) IN subquery(2)]
-- CHECK-NEXT:            Subquery[1, position=89]
-- CHECK-NEXT:              Project[MIN(k)=col(MIN(k))]
-- CHECK-NEXT:                Aggregate[keys=[], aggregates=[MIN(k)=MIN(col(l.k))]]
-- CHECK-NEXT:                  Filter[col(l.k) IN subquery(1)]
-- CHECK-NEXT:                    Subquery[1, position=122]
-- CHECK-NEXT:                      Project[l.k=col(l.k)]
-- CHECK-NEXT:                        Scan[l]
-- CHECK-NEXT:                    Scan[l]
-- CHECK-NEXT:            Subquery[2, position=154]
-- CHECK-NEXT:              Project[s.k=col(s.k)]
-- CHECK-NEXT:                Scan[r AS s]
-- CHECK-NEXT:            Scan[r AS s]
-- CHECK-NEXT:    InnerJoin[col(l.k) = col(r.k)]
-- CHECK-NEXT:      Scan[l]
-- CHECK-NEXT:      Scan[r]
