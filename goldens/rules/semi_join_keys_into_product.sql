-- RUN: qe-plan --no-header %s | %check(PLAN)
-- RUN: %fired %s
-- RUN: qe-run --format csv --engine interpreted --plan bound %s | %check(ROWS)
-- RUN: %engines qe-run --format csv %s | %check(ROWS)
-- RUN: %without SemiJoinKeysIntoProductRule.cannot-fail %s | %check(FAIL)

CREATE TABLE a (x BIGINT, y BIGINT, z BIGINT);
CREATE TABLE b (x BIGINT);
CREATE TABLE c (y BIGINT);
INSERT INTO a VALUES (1, 2, 0), (1, 2, 5), (-1, 2, 0), (2, 1, 0), (0, 7, 0), (NULL, 1, 0);
INSERT INTO b VALUES (2), (1), (NULL);
INSERT INTO c VALUES (2), (1), (2);

-- Only the subquery connects b and c. Three rows of a have the keys (1, 2), and repeat no pair.
-- FIRED: SemiJoinKeysIntoProductRule
SELECT * FROM b, c WHERE EXISTS (SELECT 1 FROM a WHERE abs(a.x) = b.x AND c.y = a.y) ORDER BY 1;
--      PLAN:Sort[col(x) ASC] order=required
-- PLAN-NEXT:  Project[x=col(b.x), y=col(c.y)]
-- PLAN-NEXT:    InnerJoin[col(c.y) = col(__key#2)]
-- PLAN-NEXT:      Scan[c]
-- PLAN-NEXT:      InnerJoin[col(__key#1) = col(b.x)]
-- PLAN-NEXT:        Distinct
-- PLAN-NEXT:          Project[__key#1=abs(col(a.x)), __key#2=col(a.y)]
-- PLAN-NEXT:            Scan[a, columns=[x, y]]
-- PLAN-NEXT:        Scan[b]
--      ROWS:x,y
-- ROWS-NEXT:1,2
-- ROWS-NEXT:1,2
-- ROWS-NEXT:2,1

-- The semi join stays for the inequality, which only (1, 2, 5) passes.
-- FIRED: SemiJoinKeysIntoProductRule
SELECT * FROM b CROSS JOIN c LEFT SEMI JOIN a ON a.x = b.x AND a.y = c.y AND a.z > b.x;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[x=col(b.x), y=col(c.y)]
-- PLAN-NEXT:  SemiJoin[col(a.x) = col(b.x), col(a.y) = col(c.y), col(a.z) > col(b.x)]
-- PLAN-NEXT:    InnerJoin[col(__key#2) = col(c.y)]
-- PLAN-NEXT:      Scan[c]
-- PLAN-NEXT:      InnerJoin[col(__key#1) = col(b.x)]
-- PLAN-NEXT:        Distinct
-- PLAN-NEXT:          Project[__key#1=col(a.x), __key#2=col(a.y)]
-- PLAN-NEXT:            Scan[a, columns=[x, y]]
-- PLAN-NEXT:        Scan[b]
-- PLAN-NEXT:    Scan[a]
-- ROWS-EMPTY:
-- ROWS-NEXT:x,y
-- ROWS-NEXT:1,2
-- ROWS-NEXT:1,2

-- Under a pin, the pairs come back in the order of b and then c.
-- FIRED: SemiJoinKeysIntoProductRule
SELECT ROW_NUMBER() OVER () AS n, b.x, c.y
FROM b CROSS JOIN c LEFT SEMI JOIN a ON a.x IS NOT DISTINCT FROM b.x AND a.y = c.y;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[n=col("ROW_NUMBER() OVER ()"), b.x=col(b.x), c.y=col(c.y)]
-- PLAN-NEXT:  Window["ROW_NUMBER() OVER ()"=ROW_NUMBER() OVER (partition=[], order=[])]
-- PLAN-NEXT:    Project[col(b.x), col(c.y)] order=pinned(window)
-- PLAN-NEXT:      Sort[col(__row#4) ASC, col(__row#5) ASC, col(__row#3) ASC] order=pinned(window)
-- PLAN-NEXT:        InnerJoin[col(__key#2) = col(c.y)]
-- PLAN-NEXT:          InnerJoin[col(__key#1) IS NOT DISTINCT FROM col(b.x)]
-- PLAN-NEXT:            Window[__row#3=ROW_NUMBER() OVER (partition=[], order=[])] order=pinned(window)
-- PLAN-NEXT:              Distinct
-- PLAN-NEXT:                Project[__key#1=col(a.x), __key#2=col(a.y)]
-- PLAN-NEXT:                  Scan[a, columns=[x, y]]
-- PLAN-NEXT:            Window[__row#4=ROW_NUMBER() OVER (partition=[], order=[])] order=pinned(window)
-- PLAN-NEXT:              Scan[b] order=pinned(window)
-- PLAN-NEXT:          Window[__row#5=ROW_NUMBER() OVER (partition=[], order=[])] order=pinned(window)
-- PLAN-NEXT:            Scan[c] order=pinned(window)
-- ROWS-EMPTY:
-- ROWS-NEXT:n,b.x,c.y
-- ROWS-NEXT:1,2,1
-- ROWS-NEXT:2,1,2
-- ROWS-NEXT:3,1,2
-- ROWS-NEXT:4,,1

-- Both equalities read b, so nothing connects c.
-- NOT-FIRED: SemiJoinKeysIntoProductRule
SELECT COUNT(*) AS n FROM b CROSS JOIN c LEFT SEMI JOIN a ON a.x = b.x AND a.y = b.x + 1;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[n=col(COUNT(*))]
-- PLAN-NEXT:  Aggregate[keys=[], aggregates=[COUNT(*)=COUNT(*)]]
-- PLAN-NEXT:    SemiJoin[col(a.x) = col(b.x), col(a.y) = (col(b.x) + 1)]
-- PLAN-NEXT:      InnerJoin[]
-- PLAN-NEXT:        Scan[b]
-- PLAN-NEXT:        Scan[c, columns=[]]
-- PLAN-NEXT:      Scan[a, columns=[x, y]]
-- ROWS-EMPTY:
-- ROWS-NEXT:n
-- ROWS-NEXT:3

-- An anti join keeps the pairs that have no match.
-- NOT-FIRED: SemiJoinKeysIntoProductRule
SELECT COUNT(*) AS n FROM b CROSS JOIN c LEFT ANTI JOIN a ON a.x = b.x AND a.y = c.y;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[n=col(COUNT(*))]
-- PLAN-NEXT:  Aggregate[keys=[], aggregates=[COUNT(*)=COUNT(*)]]
-- PLAN-NEXT:    AntiJoin[col(a.x) = col(b.x), col(a.y) = col(c.y)]
-- PLAN-NEXT:      InnerJoin[]
-- PLAN-NEXT:        Scan[b]
-- PLAN-NEXT:        Scan[c]
-- PLAN-NEXT:      Scan[a, columns=[x, y]]
-- ROWS-EMPTY:
-- ROWS-NEXT:n
-- ROWS-NEXT:6

-- cannot-fail: the row of a with x = 0 matches no c.y, which masks its error.
-- NOT-FIRED: SemiJoinKeysIntoProductRule
SELECT COUNT(*) AS n FROM b CROSS JOIN c LEFT SEMI JOIN a ON 2 / a.x = b.x AND a.y = c.y;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[n=col(COUNT(*))]
-- PLAN-NEXT:  Aggregate[keys=[], aggregates=[COUNT(*)=COUNT(*)]]
-- PLAN-NEXT:    SemiJoin[(2 / col(a.x)) = col(b.x), col(a.y) = col(c.y)]
-- PLAN-NEXT:      InnerJoin[]
-- PLAN-NEXT:        Scan[b]
-- PLAN-NEXT:        Scan[c]
-- PLAN-NEXT:      Scan[a, columns=[x, y]]
-- ROWS-EMPTY:
-- ROWS-NEXT:n
-- ROWS-NEXT:3
--      FAIL:- n
-- FAIL-NEXT:- 3
-- FAIL-NEXT:+ {{.*}}semi_join_keys_into_product.sql:[[@LINE-14]]:62: runtime error: division by zero
