-- RUN: qe-explain --cost-model basic --disable-rule ColumnPruningRule %s | %check

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
INSERT INTO l VALUES (1, 1), (1, 2), (2, 3), (2, 4), (3, 5), (3, 6), (4, 7), (4, 8);
INSERT INTO r VALUES (1, 1), (2, 2), (3, 3), (4, 4);

-- Row by row this costs 80, and as a join 12 + (8 + 4), so the join is chosen.
SELECT x FROM l WHERE x NOT IN (SELECT y FROM r WHERE r.k = l.k);
--      CHECK:bound plan:
-- CHECK-NEXT:  Project[x=col(l.x)]
-- CHECK-NEXT:    Filter[col(l.x) NOT IN subquery(1)]
-- CHECK-NEXT:      Subquery[1, position=31] correlation=[outer(1):col(l.k)]
-- CHECK-NEXT:        Project[y=col(r.y)]
-- CHECK-NEXT:          Filter[col(r.k) = outer(1):col(l.k)]
-- CHECK-NEXT:            Scan[r]
-- CHECK-NEXT:      Scan[l]
-- CHECK-NEXT:memo:
-- CHECK-NEXT:  groups=5 iterations=2 reached_fixpoint=true
-- CHECK-NEXT:fired rules:
-- CHECK-NEXT:  CorrelatedNotInToNullAwareAntiJoinRule, CorrelatedNotInToNullAwareAntiJoinRule
-- CHECK-NEXT:chosen plan:
-- CHECK-NEXT:  Project[x=col(l.x)] rows=4.00 cost=24.00
-- CHECK-NEXT:    NullAwareAntiJoin[candidates=[col(l.k) = col(__corr_key_0)], membership=col(l.x) = col(y)] rows=4.00 cost=24.00
-- CHECK-NEXT:      Scan[l] rows=8.00 cost=8.00
-- CHECK-NEXT:      Project[y=col(r.y), __corr_key_0=col(r.k)] rows=4.00 cost=4.00
-- CHECK-NEXT:        Scan[r] rows=4.00 cost=4.00
-- CHECK-NEXT:total cost: 24.00

-- Uncorrelated, the filter costs 8 + 8 + 4 and stays, although the rule fires.
SELECT x FROM l WHERE x NOT IN (SELECT y FROM r);
-- CHECK-EMPTY:
-- CHECK-NEXT:bound plan:
-- CHECK-NEXT:  Project[x=col(l.x)]
-- CHECK-NEXT:    Filter[col(l.x) NOT IN subquery(1)]
-- CHECK-NEXT:      Subquery[1, position=31]
-- CHECK-NEXT:        Project[y=col(r.y)]
-- CHECK-NEXT:          Scan[r]
-- CHECK-NEXT:      Scan[l]
-- CHECK-NEXT:memo:
-- CHECK-NEXT:  groups=5 iterations=2 reached_fixpoint=true
-- CHECK-NEXT:fired rules:
-- CHECK-NEXT:  NotInToNullAwareAntiJoinRule, NotInToNullAwareAntiJoinRule
-- CHECK-NEXT:chosen plan:
-- CHECK-NEXT:  Project[x=col(l.x)] rows=4.00 cost=20.00
-- CHECK-NEXT:    Filter[col(l.x) NOT IN subquery(1)] rows=4.00 cost=20.00
-- CHECK-NEXT:      Subquery[1, position=31]
-- CHECK-NEXT:        Project[y=col(r.y)] rows=4.00 cost=4.00
-- CHECK-NEXT:          Scan[r] rows=4.00 cost=4.00
-- CHECK-NEXT:      Scan[l] rows=8.00 cost=8.00
-- CHECK-NEXT:total cost: 20.00

-- A subquery that would fail does not run.
SELECT (SELECT y FROM r) AS y;
-- CHECK-EMPTY:
-- CHECK-NEXT:bound plan:
-- CHECK-NEXT:  Project[y=subquery(1)]
-- CHECK-NEXT:    Subquery[1, position=7]
-- CHECK-NEXT:      Project[y=col(r.y)]
-- CHECK-NEXT:        Scan[r]
-- CHECK-NEXT:    Values[columns=[], rows=[()]]
-- CHECK-NEXT:memo:
-- CHECK-NEXT:  groups=2 iterations=1 reached_fixpoint=true
-- CHECK-NEXT:fired rules:
-- CHECK-NEXT:  none
-- CHECK-NEXT:chosen plan:
-- CHECK-NEXT:  Project[y=subquery(1)] rows=1.00 cost=5.00
-- CHECK-NEXT:    Subquery[1, position=7]
-- CHECK-NEXT:      Project[y=col(r.y)] rows=4.00 cost=4.00
-- CHECK-NEXT:        Scan[r] rows=4.00 cost=4.00
-- CHECK-NEXT:    Values[columns=[], rows=[()]] rows=1.00 cost=1.00
-- CHECK-NEXT:total cost: 5.00
