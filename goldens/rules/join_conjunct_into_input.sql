-- RUN: qe-plan --no-header --rules JoinConjunctIntoInputRule %s | %check(PLAN)
-- RUN: %fired --rules JoinConjunctIntoInputRule %s
-- RUN: %engines qe-run --format csv --plan bound %s | %check(ROWS)
-- RUN: %engines qe-run --format csv --rules JoinConjunctIntoInputRule %s | %check(ROWS)
-- RUN: %engines qe-run --format csv %s | %check(ROWS)
-- RUN: %without JoinConjunctIntoInputRule.not-preserved --rules JoinConjunctIntoInputRule %s | %check(KEPT)
-- RUN: %without JoinConjunctIntoInputRule.conjunct-cannot-fail --rules JoinConjunctIntoInputRule %s | %check(FAIL)

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
INSERT INTO l VALUES (1, 1), (2, 2), (3, 3);
INSERT INTO r VALUES (1, 5), (2, 6), (9, 0);

-- An inner join hands a one-sided conjunct to either input.
-- FIRED: JoinConjunctIntoInputRule
SELECT x, y FROM l JOIN r ON l.k < r.k AND x = 1 AND y = 6;
--      PLAN:Project[x=col(l.x), y=col(r.y)]
-- PLAN-NEXT:  InnerJoin[col(l.k) < col(r.k)]
-- PLAN-NEXT:    Filter[col(l.x) = 1]
-- PLAN-NEXT:      Scan[l]
-- PLAN-NEXT:    Filter[col(r.y) = 6]
-- PLAN-NEXT:      Scan[r]
--      ROWS:x,y
-- ROWS-NEXT:1,6

-- A left join hands one to its right input.
-- FIRED: JoinConjunctIntoInputRule
SELECT x, y FROM l LEFT JOIN r ON l.k < r.k AND y = 6;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[x=col(l.x), y=col(r.y)]
-- PLAN-NEXT:  LeftJoin[col(l.k) < col(r.k)]
-- PLAN-NEXT:    Scan[l]
-- PLAN-NEXT:    Filter[col(r.y) = 6]
-- PLAN-NEXT:      Scan[r]
-- ROWS-EMPTY:
-- ROWS-NEXT:x,y
-- ROWS-NEXT:1,6
-- ROWS-NEXT:2,
-- ROWS-NEXT:3,

-- not-preserved: a left row that ON rejects still comes out.
-- NOT-FIRED: JoinConjunctIntoInputRule
SELECT x, y FROM l LEFT JOIN r ON l.k = r.k AND x = 1;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[x=col(l.x), y=col(r.y)]
-- PLAN-NEXT:  LeftJoin[col(l.k) = col(r.k), col(l.x) = 1]
-- PLAN-NEXT:    Scan[l]
-- PLAN-NEXT:    Scan[r]
-- ROWS-EMPTY:
-- ROWS-NEXT:x,y
-- ROWS-NEXT:1,5
-- ROWS-NEXT:2,
-- ROWS-NEXT:3,
--      KEPT:- 2,
-- KEPT-NEXT:- 3,

-- conjunct-cannot-fail: in the list, the other conjunct masks the error on y = 0.
-- NOT-FIRED: JoinConjunctIntoInputRule
SELECT x, y FROM l JOIN r ON l.k >= r.k AND 5 / y = 1;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[x=col(l.x), y=col(r.y)]
-- PLAN-NEXT:  InnerJoin[col(l.k) >= col(r.k), (5 / col(r.y)) = 1]
-- PLAN-NEXT:    Scan[l]
-- PLAN-NEXT:    Scan[r]
-- ROWS-EMPTY:
-- ROWS-NEXT:x,y
-- ROWS-NEXT:1,5
-- ROWS-NEXT:2,5
-- ROWS-NEXT:3,5
--      FAIL:- x,y
-- FAIL-NEXT:- 1,5
-- FAIL-NEXT:- 2,5
-- FAIL-NEXT:- 3,5
-- FAIL-NEXT:+ {{.*}}join_conjunct_into_input.sql:[[@LINE-15]]:45: runtime error: division by zero
