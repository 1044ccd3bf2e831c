-- RUN: qe-plan --no-header --rules ConstantAcrossJoinRule %s | %check(PLAN)
-- RUN: %fired --rules ConstantAcrossJoinRule %s
-- RUN: %engines qe-run --format csv --plan bound %s | %check(ROWS)
-- RUN: %engines qe-run --format csv --rules ConstantAcrossJoinRule %s | %check(ROWS)
-- RUN: %engines qe-run --format csv %s | %check(ROWS)
-- RUN: %without ConstantAcrossJoinRule.not-preserved --rules ConstantAcrossJoinRule %s | %check(KEPT)

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
INSERT INTO l VALUES (1, 10), (2, 20), (2, 21);
INSERT INTO r VALUES (1, 1), (1, 2), (2, 3), (2, 4), (3, 5);

-- Only the group with k = 2 can match.
-- FIRED: ConstantAcrossJoinRule
SELECT x, total FROM (SELECT * FROM l WHERE k = 2) l
JOIN (SELECT k, SUM(y) AS total FROM r GROUP BY k) g ON l.k = g.k ORDER BY x;
--      PLAN:Sort[col(x) ASC] order=required
-- PLAN-NEXT:  Project[x=col(x), total=col(total)]
-- PLAN-NEXT:    InnerJoin[col(k#1) = col(k#2)]
-- PLAN-NEXT:      Project[k#1=col(l.k), x=col(l.x)]
-- PLAN-NEXT:        Filter[col(l.k) = 2]
-- PLAN-NEXT:          Scan[l]
-- PLAN-NEXT:      Filter[col(k#2) = 2]
-- PLAN-NEXT:        Project[k#2=col(r.k), total=col(SUM(y))]
-- PLAN-NEXT:          Aggregate[keys=[col(r.k)], aggregates=[SUM(y)=SUM(col(r.y))]]
-- PLAN-NEXT:            Scan[r]
--      ROWS:x,total
-- ROWS-NEXT:20,7
-- ROWS-NEXT:21,7

-- The policy spares-grouping: a plain table is filtered by the join's keys anyway.
-- NOT-FIRED: ConstantAcrossJoinRule
SELECT x, y FROM (SELECT * FROM l WHERE k = 1) l JOIN r ON l.k = r.k ORDER BY y;
-- PLAN-EMPTY:
-- PLAN-NEXT:Sort[col(y) ASC] order=required
-- PLAN-NEXT:  Project[x=col(x), y=col(r.y)]
-- PLAN-NEXT:    InnerJoin[col(k) = col(r.k)]
-- PLAN-NEXT:      Project[k=col(l.k), x=col(l.x)]
-- PLAN-NEXT:        Filter[col(l.k) = 1]
-- PLAN-NEXT:          Scan[l]
-- PLAN-NEXT:      Scan[r]
-- ROWS-EMPTY:
-- ROWS-NEXT:x,y
-- ROWS-NEXT:10,1
-- ROWS-NEXT:10,2

-- not-preserved: the groups without a match are in the result too.
-- NOT-FIRED: ConstantAcrossJoinRule
SELECT total, x FROM (SELECT k, SUM(y) AS total FROM r GROUP BY k) g
LEFT JOIN (SELECT * FROM l WHERE k = 1) l ON l.k = g.k ORDER BY total;
-- PLAN-EMPTY:
-- PLAN-NEXT:Sort[col(total) ASC] order=required
-- PLAN-NEXT:  Project[total=col(total), x=col(x)]
-- PLAN-NEXT:    LeftJoin[col(k#2) = col(k#1)]
-- PLAN-NEXT:      Project[k#1=col(r.k), total=col(SUM(y))]
-- PLAN-NEXT:        Aggregate[keys=[col(r.k)], aggregates=[SUM(y)=SUM(col(r.y))]]
-- PLAN-NEXT:          Scan[r]
-- PLAN-NEXT:      Project[k#2=col(l.k), x=col(l.x)]
-- PLAN-NEXT:        Filter[col(l.k) = 1]
-- PLAN-NEXT:          Scan[l]
-- ROWS-EMPTY:
-- ROWS-NEXT:total,x
-- ROWS-NEXT:3,10
-- ROWS-NEXT:5,
-- ROWS-NEXT:7,
--      KEPT:- 5,
-- KEPT-NEXT:- 7,
