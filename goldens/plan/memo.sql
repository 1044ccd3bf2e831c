-- RUN: qe-plan --stage memo %s | %check

CREATE TABLE l (k BIGINT);
CREATE TABLE r (k BIGINT);
INSERT INTO l VALUES (1), (2);
INSERT INTO r VALUES (1);

-- Commuting twice finds the first expression again, so the group has two.
SELECT l.k FROM l JOIN r ON l.k = r.k;
--      CHECK:memo root=4
-- CHECK-NEXT:group 1
-- CHECK-NEXT:  Scan[l]
-- CHECK-NEXT:group 2
-- CHECK-NEXT:  Scan[r]
-- CHECK-NEXT:group 3
-- CHECK-NEXT:  InnerJoin[col(l.k) = col(r.k)] inputs=[1, 2]
-- CHECK-NEXT:  InnerJoin[col(l.k) = col(r.k)] inputs=[2, 1] by=JoinCommuteRule#1
-- CHECK-NEXT:group 4
-- CHECK-NEXT:  Project[l.k=col(l.k)] inputs=[3]

-- Two scans of one table are two groups.
SELECT a.k FROM l a LEFT JOIN l b ON a.k = b.k;
-- CHECK-EMPTY:
-- CHECK-NEXT:memo root=4
-- CHECK-NEXT:group 1
-- CHECK-NEXT:  Scan[l AS a]
-- CHECK-NEXT:group 2
-- CHECK-NEXT:  Scan[l AS b]
-- CHECK-NEXT:group 3
-- CHECK-NEXT:  LeftJoin[col(a.k) = col(b.k)] inputs=[1, 2]
-- CHECK-NEXT:group 4
-- CHECK-NEXT:  Project[a.k=col(a.k)] inputs=[3]

-- A filter that always holds refers to its input's group.
SELECT k FROM l WHERE 1 = 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:memo root=3
-- CHECK-NEXT:group 1
-- CHECK-NEXT:  Scan[l]
-- CHECK-NEXT:group 2
-- CHECK-NEXT:  Filter[1 = 1] inputs=[1]
-- CHECK-NEXT:  Filter[TRUE] inputs=[1] by=ConstantFoldRule#3
-- CHECK-NEXT:  GroupRef[1] by=DropAlwaysTrueFilterRule#4
-- CHECK-NEXT:group 3
-- CHECK-NEXT:  Project[k=col(l.k)] inputs=[2]
-- CHECK-NEXT:  Project[k=col(l.k)] inputs=[1] by=normalization#2

-- The normalized plan is seeded beside the bound one, and exploration merges their groups.
SELECT l.k FROM l, r WHERE l.k = r.k;
-- CHECK-EMPTY:
-- CHECK-NEXT:memo root=5
-- CHECK-NEXT:group 1
-- CHECK-NEXT:  Scan[l]
-- CHECK-NEXT:group 2
-- CHECK-NEXT:  Scan[r]
-- CHECK-NEXT:group 3
-- CHECK-NEXT:  InnerJoin[] inputs=[1, 2]
-- CHECK-NEXT:  InnerJoin[] inputs=[2, 1] by=JoinCommuteRule#2
-- CHECK-NEXT:group 4
-- CHECK-NEXT:  Filter[col(l.k) = col(r.k)] inputs=[3]
-- CHECK-NEXT:  InnerJoin[col(l.k) = col(r.k)] inputs=[1, 2] by=normalization#1
-- CHECK-NEXT:  InnerJoin[col(l.k) = col(r.k)] inputs=[2, 1] by=FilterIntoJoinRule#4
-- CHECK-NEXT:group 5
-- CHECK-NEXT:  Project[l.k=col(l.k)] inputs=[4]
-- CHECK-NEXT:group 6 -> representative 4
