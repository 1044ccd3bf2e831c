-- RUN: qe-plan --no-header --rules PinnedJoinOrderRule,FilterIntoJoinRule %s | %check(PLAN)
-- RUN: %engines qe-run --keep-going --format csv --plan bound %s | %check(ROWS)
-- RUN: %engines qe-run --keep-going --format csv --rules PinnedJoinOrderRule,FilterIntoJoinRule %s | %check(ROWS)
-- RUN: %engines qe-run --keep-going --format csv %s | %check(ROWS)

CREATE TABLE a (i BIGINT);
CREATE TABLE b (j BIGINT);
CREATE TABLE ab (i BIGINT, j BIGINT);
INSERT INTO a VALUES (1), (2), (3);
INSERT INTO b VALUES (3), (2), (1);
INSERT INTO ab VALUES (3, 3), (1, 1), (2, 2), (1, 2), (7, 0), (8, 8);

-- ROW_NUMBER sees the written order, which starts with a cross product. The sort restores it.
SELECT ROW_NUMBER() OVER () AS n, a.i, b.j FROM a, b, ab WHERE a.i = ab.i AND b.j = ab.j;
--      PLAN:Project[n=col("ROW_NUMBER() OVER ()"), a.i=col(a.i), b.j=col(b.j)]
-- PLAN-NEXT:  Window["ROW_NUMBER() OVER ()"=ROW_NUMBER() OVER (partition=[], order=[])]
-- PLAN-NEXT:    Project[col(a.i), col(b.j), col(ab.i), col(ab.j)] order=pinned(window)
-- PLAN-NEXT:      Sort[col(__row#2) ASC, col(__row#3) ASC, col(__row#1) ASC] order=pinned(window)
-- PLAN-NEXT:        InnerJoin[col(b.j) = col(ab.j)]
-- PLAN-NEXT:          InnerJoin[col(a.i) = col(ab.i)]
-- PLAN-NEXT:            Window[__row#1=ROW_NUMBER() OVER (partition=[], order=[])] order=pinned(window)
-- PLAN-NEXT:              Scan[ab] order=pinned(window)
-- PLAN-NEXT:            Window[__row#2=ROW_NUMBER() OVER (partition=[], order=[])] order=pinned(window)
-- PLAN-NEXT:              Scan[a] order=pinned(window)
-- PLAN-NEXT:          Window[__row#3=ROW_NUMBER() OVER (partition=[], order=[])] order=pinned(window)
-- PLAN-NEXT:            Scan[b] order=pinned(window)
--      ROWS:n,a.i,b.j
-- ROWS-NEXT:1,1,2
-- ROWS-NEXT:2,1,1
-- ROWS-NEXT:3,2,2
-- ROWS-NEXT:4,3,3

-- This order has none, and needs no sort.
SELECT ROW_NUMBER() OVER () AS n, a.i, b.j FROM a, ab, b WHERE a.i = ab.i AND b.j = ab.j;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[n=col("ROW_NUMBER() OVER ()"), a.i=col(a.i), b.j=col(b.j)]
-- PLAN-NEXT:  Window["ROW_NUMBER() OVER ()"=ROW_NUMBER() OVER (partition=[], order=[])]
-- PLAN-NEXT:    InnerJoin[col(b.j) = col(ab.j)] order=pinned(window)
-- PLAN-NEXT:      InnerJoin[col(a.i) = col(ab.i)] order=pinned(window)
-- PLAN-NEXT:        Scan[a] order=pinned(window)
-- PLAN-NEXT:        Scan[ab] order=pinned(window)
-- PLAN-NEXT:      Scan[b] order=pinned(window)
-- ROWS-EMPTY:
-- ROWS-NEXT:n,a.i,b.j
-- ROWS-NEXT:1,1,1
-- ROWS-NEXT:2,1,2
-- ROWS-NEXT:3,2,2
-- ROWS-NEXT:4,3,3
