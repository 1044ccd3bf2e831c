-- RUN: qe-plan --no-header --rules PinnedJoinOrderRule,FilterIntoJoinRule %s | %check(PLAN)
-- RUN: %fired --rules PinnedJoinOrderRule,FilterIntoJoinRule %s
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
-- FIRED: PinnedJoinOrderRule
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

-- A left join stands between the product and ab. It runs last, and its matches are numbered too.
-- FIRED: PinnedJoinOrderRule
SELECT ROW_NUMBER() OVER () AS n, a.i, b.j, c.j AS k
FROM a CROSS JOIN b LEFT JOIN ab c ON c.i = a.i + b.j - 1 AND c.i < 3 JOIN ab ON a.i = ab.i AND b.j = ab.j;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[n=col("ROW_NUMBER() OVER ()"), a.i=col(a.i), b.j=col(b.j), k=col(c.j)]
-- PLAN-NEXT:  Window["ROW_NUMBER() OVER ()"=ROW_NUMBER() OVER (partition=[], order=[])]
-- PLAN-NEXT:    Project[col(a.i), col(b.j), col(c.i), col(c.j), col(ab.i), col(ab.j)] order=pinned(window)
-- PLAN-NEXT:      Sort[col(__row#2) ASC, col(__row#3) ASC, col(__row#4) ASC, col(__row#1) ASC] order=pinned(window)
-- PLAN-NEXT:        LeftJoin[col(c.i) = ((col(a.i) + col(b.j)) - 1), col(c.i) < 3]
-- PLAN-NEXT:          InnerJoin[col(b.j) = col(ab.j)]
-- PLAN-NEXT:            InnerJoin[col(a.i) = col(ab.i)]
-- PLAN-NEXT:              Window[__row#1=ROW_NUMBER() OVER (partition=[], order=[])] order=pinned(window)
-- PLAN-NEXT:                Scan[ab] order=pinned(window)
-- PLAN-NEXT:              Window[__row#2=ROW_NUMBER() OVER (partition=[], order=[])] order=pinned(window)
-- PLAN-NEXT:                Scan[a] order=pinned(window)
-- PLAN-NEXT:            Window[__row#3=ROW_NUMBER() OVER (partition=[], order=[])] order=pinned(window)
-- PLAN-NEXT:              Scan[b] order=pinned(window)
-- PLAN-NEXT:          Window[__row#4=ROW_NUMBER() OVER (partition=[], order=[])] order=pinned(window)
-- PLAN-NEXT:            Scan[ab AS c] order=pinned(window)
-- ROWS-EMPTY:
-- ROWS-NEXT:n,a.i,b.j,k
-- ROWS-NEXT:1,1,2,2
-- ROWS-NEXT:2,1,1,1
-- ROWS-NEXT:3,1,1,2
-- ROWS-NEXT:4,2,2,
-- ROWS-NEXT:5,3,3,

-- Here ab does not connect b, so the written order stays.
SELECT ROW_NUMBER() OVER () AS n, b.j, c.j AS k
FROM a CROSS JOIN b LEFT JOIN ab c ON c.i = b.j + 5 JOIN ab ON a.i = ab.i + 2 AND ab.j = 1;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[n=col("ROW_NUMBER() OVER ()"), b.j=col(b.j), k=col(c.j)]
-- PLAN-NEXT:  Window["ROW_NUMBER() OVER ()"=ROW_NUMBER() OVER (partition=[], order=[])]
-- PLAN-NEXT:    InnerJoin[col(a.i) = (col(ab.i) + 2), col(ab.j) = 1] order=pinned(window)
-- PLAN-NEXT:      LeftJoin[col(c.i) = (col(b.j) + 5)] order=pinned(window)
-- PLAN-NEXT:        InnerJoin[] order=pinned(window)
-- PLAN-NEXT:          Scan[a] order=pinned(window)
-- PLAN-NEXT:          Scan[b] order=pinned(window)
-- PLAN-NEXT:        Scan[ab AS c] order=pinned(window)
-- PLAN-NEXT:      Scan[ab] order=pinned(window)
-- ROWS-EMPTY:
-- ROWS-NEXT:n,b.j,k
-- ROWS-NEXT:1,3,8
-- ROWS-NEXT:2,2,0
-- ROWS-NEXT:3,1,
