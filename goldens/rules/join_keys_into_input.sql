-- RUN: qe-plan --no-header --rules JoinKeysIntoInputRule,JoinOrderRule %s | %check(PLAN)
-- RUN: %fired %s
-- RUN: %engines qe-run --format csv --plan bound %s | %check(ROWS)
-- RUN: %engines qe-run --format csv %s | %check(ROWS)
-- RUN: %without JoinKeysIntoInputRule.exact-keys %s | %check(EXACT)
-- RUN: %without JoinKeysIntoInputRule.whole-input %s | %check(WHOLE)

CREATE TABLE a (x BIGINT, y BIGINT, z DOUBLE);
CREATE TABLE b (x BIGINT);
CREATE TABLE c (y BIGINT);
INSERT INTO a VALUES (1, 2, -0e0), (1, 2, 1e0), (0, 1, 1e0), (NULL, 1, 1e0);
INSERT INTO b VALUES (1), (2), (NULL);
INSERT INTO c VALUES (2), (1), (2);

-- Only the ON connects b and c. Equal rows of a each keep their own matches.
-- FIRED: JoinKeysIntoInputRule
SELECT a.x, a.y, b.x AS bx FROM a LEFT JOIN (b CROSS JOIN c) ON a.x = b.x AND a.y = c.y ORDER BY 1;
--       PLAN:Sort[col(a.x) ASC] order=required
--  PLAN-NEXT:  Project[a.x=col(a.x), a.y=col(a.y), bx=col(b.x)]
--  PLAN-NEXT:    Project[col(a.x), col(a.y), col(a.z), col(b.x), col(c.y)]
--  PLAN-NEXT:      With[__outer_1]
--  PLAN-NEXT:        Scan[a]
--  PLAN-NEXT:        LeftJoin[col(a.x) IS NOT DISTINCT FROM col(__outer_1.x), col(a.y) IS NOT DISTINCT FROM col(__outer_1.y)]
--  PLAN-NEXT:          Ref[__outer_1, columns=[col(a.x), col(a.y), col(a.z)]]
--  PLAN-NEXT:          InnerJoin[col(__outer_1.y) = col(c.y)]
--  PLAN-NEXT:            Scan[c]
--  PLAN-NEXT:            InnerJoin[col(__outer_1.x) = col(b.x)]
--  PLAN-NEXT:              Distinct
--  PLAN-NEXT:                Ref[__outer_1, columns=[__outer_1.x=col(a.x), __outer_1.y=col(a.y)]]
--  PLAN-NEXT:              Scan[b]
--       ROWS:a.x,a.y,bx
--  ROWS-NEXT:0,1,
--  ROWS-NEXT:1,2,1
--  ROWS-NEXT:1,2,1
--  ROWS-NEXT:1,2,1
--  ROWS-NEXT:1,2,1
--  ROWS-NEXT:,1,

-- Both equalities read b, so nothing connects c.
-- NOT-FIRED: JoinKeysIntoInputRule
SELECT COUNT(*) AS n FROM a LEFT JOIN (b CROSS JOIN c) ON a.x = b.x AND a.y = b.x + 1;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[n=col(COUNT(*))]
--  PLAN-NEXT:  Aggregate[keys=[], aggregates=[COUNT(*)=COUNT(*)]]
--  PLAN-NEXT:    LeftJoin[col(a.x) = col(b.x), col(a.y) = (col(b.x) + 1)]
--  PLAN-NEXT:      Scan[a]
--  PLAN-NEXT:      InnerJoin[]
--  PLAN-NEXT:        Scan[b]
--  PLAN-NEXT:        Scan[c]
-- ROWS-EMPTY:
--  ROWS-NEXT:n
--  ROWS-NEXT:8

-- A FULL join emits every pair of b and c.
-- NOT-FIRED: JoinKeysIntoInputRule
SELECT COUNT(*) AS n FROM a FULL JOIN (b CROSS JOIN c) ON a.x = b.x AND a.y = c.y;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[n=col(COUNT(*))]
--  PLAN-NEXT:  Aggregate[keys=[], aggregates=[COUNT(*)=COUNT(*)]]
--  PLAN-NEXT:    FullJoin[col(a.x) = col(b.x), col(a.y) = col(c.y)]
--  PLAN-NEXT:      Scan[a]
--  PLAN-NEXT:      InnerJoin[]
--  PLAN-NEXT:        Scan[b]
--  PLAN-NEXT:        Scan[c]
-- ROWS-EMPTY:
--  ROWS-NEXT:n
--  ROWS-NEXT:13

-- A key that can fail moves as its screen, and stays in the ON. Here a.y = c.y + 1 masks its error.
-- FIRED: JoinKeysIntoInputRule
SELECT COUNT(b.x) AS n FROM a LEFT JOIN (b CROSS JOIN c) ON 2 / a.x = b.x AND a.y = c.y + 1;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[n=col(COUNT(b.x))]
--  PLAN-NEXT:  Aggregate[keys=[], aggregates=[COUNT(b.x)=COUNT(col(b.x))]]
--  PLAN-NEXT:    Project[col(a.x), col(a.y), col(a.z), col(b.x), col(c.y)]
--  PLAN-NEXT:      With[__outer_1]
--  PLAN-NEXT:        Scan[a]
--  PLAN-NEXT:        LeftJoin[(2 / col(a.x)) = col(b.x), col(a.x) IS NOT DISTINCT FROM col(__outer_1.x), col(a.y) IS NOT DISTINCT FROM col(__outer_1.y)]
--  PLAN-NEXT:          Ref[__outer_1, columns=[col(a.x), col(a.y), col(a.z)]]
--  PLAN-NEXT:          InnerJoin[col(__outer_1.y) = (col(c.y) + 1)]
--  PLAN-NEXT:            Scan[c]
--  PLAN-NEXT:            InnerJoin[((2 / col(__outer_1.x)) = col(b.x)) OR fails((2 / col(__outer_1.x)) = col(b.x))]
--  PLAN-NEXT:              Distinct
--  PLAN-NEXT:                Ref[__outer_1, columns=[__outer_1.x=col(a.x), __outer_1.y=col(a.y)]]
--  PLAN-NEXT:              Scan[b]
-- ROWS-EMPTY:
--  ROWS-NEXT:n
--  ROWS-NEXT:2

-- exact-keys: 1 / z is negative for -0.0, which the distinct keys would hold as 0.0.
-- NOT-FIRED: JoinKeysIntoInputRule
SELECT SUM(b.x) AS total FROM a LEFT JOIN (b CROSS JOIN c) ON (1 / z > 0) = (b.x > 1) AND a.y = c.y;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[total=col(SUM(b.x))]
--  PLAN-NEXT:  Aggregate[keys=[], aggregates=[SUM(b.x)=SUM(col(b.x))]]
--  PLAN-NEXT:    LeftJoin[((1.0e0 / col(a.z)) > 0.0e0) = (col(b.x) > 1), col(a.y) = col(c.y)]
--  PLAN-NEXT:      Scan[a]
--  PLAN-NEXT:      InnerJoin[]
--  PLAN-NEXT:        Scan[b]
--  PLAN-NEXT:        Scan[c]
-- ROWS-EMPTY:
--  ROWS-NEXT:total
--  ROWS-NEXT:10
--      EXACT:- 10
-- EXACT-NEXT:+ 12

-- whole-input: the LIMIT has its row before the one that divides by zero.
-- NOT-FIRED: JoinKeysIntoInputRule
SELECT q FROM (SELECT x, y, 1 / x AS q FROM a) l
LEFT SEMI JOIN (b CROSS JOIN c) ON l.x = b.x AND l.y = c.y LIMIT 1;
-- PLAN-EMPTY:
--  PLAN-NEXT:Limit[1]
--  PLAN-NEXT:  Project[q=col(q)]
--  PLAN-NEXT:    SemiJoin[col(x) = col(b.x), col(y) = col(c.y)]
--  PLAN-NEXT:      Project[x=col(a.x), y=col(a.y), q=1 / col(a.x)]
--  PLAN-NEXT:        Scan[a]
--  PLAN-NEXT:      InnerJoin[]
--  PLAN-NEXT:        Scan[b]
--  PLAN-NEXT:        Scan[c]
-- ROWS-EMPTY:
--  ROWS-NEXT:q
--  ROWS-NEXT:1
--      WHOLE:- q
-- WHOLE-NEXT:- 1
-- WHOLE-NEXT:+ {{.*}}join_keys_into_input.sql:[[@LINE-16]]:29: runtime error: division by zero
