-- RUN: qe-plan --no-header --rules FilterIntoJoinRule %s | %check(PLAN)
-- RUN: %fired --rules FilterIntoJoinRule %s
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --plan bound %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --rules FilterIntoJoinRule %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)
-- RUN: %without FilterIntoJoinRule.not-left-join --rules FilterIntoJoinRule %s | %check(INNER)
-- RUN: %without FilterIntoJoinRule.join-cannot-fail --rules FilterIntoJoinRule %s | %check(JOIN)
-- RUN: %without FilterIntoJoinRule.conjunct-cannot-fail --rules FilterIntoJoinRule %s | %check(FAIL)

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
INSERT INTO l VALUES (1, 1), (2, 2), (3, 0);
INSERT INTO r VALUES (1, 5), (2, 6), (2, 7), (2, 8), (2, 9), (2, 9);

-- Each conjunct goes to the input that has its columns, or into the join.
-- FIRED: FilterIntoJoinRule
SELECT x, y FROM l, r WHERE x < 2 AND l.k = r.k AND y < 7;
--       PLAN:Project[x=col(l.x), y=col(r.y)]
--  PLAN-NEXT:  InnerJoin[col(l.k) = col(r.k)]
--  PLAN-NEXT:    Filter[col(l.x) < 2]
--  PLAN-NEXT:      Scan[l]
--  PLAN-NEXT:    Filter[col(r.y) < 7]
--  PLAN-NEXT:      Scan[r]
--       ROWS:x,y
--  ROWS-NEXT:1,5

-- An OR over both inputs stays whole, and above.
SELECT x, y FROM l JOIN r ON l.k = r.k WHERE x = 1 OR y = 6 ORDER BY y;
-- PLAN-EMPTY:
--  PLAN-NEXT:Sort[col(y) ASC] order=required
--  PLAN-NEXT:  Project[x=col(l.x), y=col(r.y)]
--  PLAN-NEXT:    Filter[(col(l.x) = 1) OR (col(r.y) = 6)]
--  PLAN-NEXT:      InnerJoin[col(l.k) = col(r.k)]
--  PLAN-NEXT:        Scan[l]
--  PLAN-NEXT:        Scan[r]
-- ROWS-EMPTY:
--  ROWS-NEXT:x,y
--  ROWS-NEXT:1,5
--  ROWS-NEXT:2,6

-- not-left-join: below a LEFT JOIN, rejected rows would come back NULL-extended.
-- NOT-FIRED: FilterIntoJoinRule
SELECT x, y FROM l LEFT JOIN r ON l.k = r.k WHERE y = 5;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[x=col(l.x), y=col(r.y)]
--  PLAN-NEXT:  Filter[col(r.y) = 5]
--  PLAN-NEXT:    LeftJoin[col(l.k) = col(r.k)]
--  PLAN-NEXT:      Scan[l]
--  PLAN-NEXT:      Scan[r]
-- ROWS-EMPTY:
--  ROWS-NEXT:x,y
--  ROWS-NEXT:1,5
--      INNER:+ 2,
-- INNER-NEXT:+ 0,

-- join-cannot-fail: ON raises on a row that WHERE would have removed.
-- NOT-FIRED: FilterIntoJoinRule
SELECT x, y FROM l JOIN r ON 10 / x = y WHERE l.k = 2;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[x=col(l.x), y=col(r.y)]
--  PLAN-NEXT:  Filter[col(l.k) = 2]
--  PLAN-NEXT:    InnerJoin[(10 / col(l.x)) = col(r.y)]
--  PLAN-NEXT:      Scan[l]
--  PLAN-NEXT:      Scan[r]
--  ROWS-NEXT:{{.*}}filter_into_join.sql:[[@LINE-7]]:30: runtime error: division by zero
--  ROWS-NEXT:SELECT x, y FROM l JOIN r ON 10 / x = y WHERE l.k = 2;
--  ROWS-NEXT:                             ^~~~~~
--       JOIN:- {{.*}}filter_into_join.sql:[[@LINE-10]]:30: runtime error: division by zero
--  JOIN-NEXT:+ x,y
--  JOIN-NEXT:+ 2,5

-- conjunct-cannot-fail: the row with x = 0 has no partner, so the division never sees it.
-- NOT-FIRED: FilterIntoJoinRule
SELECT l.k FROM l JOIN r ON l.k = r.k WHERE 10 / x = 10;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[l.k=col(l.k)]
--  PLAN-NEXT:  Filter[(10 / col(l.x)) = 10]
--  PLAN-NEXT:    InnerJoin[col(l.k) = col(r.k)]
--  PLAN-NEXT:      Scan[l]
--  PLAN-NEXT:      Scan[r]
-- ROWS-EMPTY:
--  ROWS-NEXT:l.k
--  ROWS-NEXT:1
--       FAIL:- l.k
--  FAIL-NEXT:- 1
--  FAIL-NEXT:+ {{.*}}filter_into_join.sql:[[@LINE-12]]:45: runtime error: division by zero
