-- A subquery that two operators share keeps one number when its plan is read and printed again.
-- RUN: qe-plan --no-header --rules FilterIntoJoinRule %s | %check
-- RUN: qe-plan --rules FilterIntoJoinRule %s > %t
-- RUN: qe-bind --from plan %t | diff %t -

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
