-- RUN: qe-plan --no-header --rules FullJoinToLeftRule %s | %check(PLAN)
-- RUN: %fired --rules FullJoinToLeftRule %s
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --plan bound %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --rules FullJoinToLeftRule %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)
-- RUN: %without FullJoinToLeftRule.rejects-null --rules FullJoinToLeftRule %s | %check(NULL)
-- RUN: %without FullJoinToLeftRule.conjunct-cannot-fail --rules FullJoinToLeftRule %s | %check(FAIL)

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
INSERT INTO l VALUES (1, 5), (2, 7);
INSERT INTO r VALUES (1, 1), (3, 0), (4, 2), (5, 2);

-- The filter rejects the right rows without a match, and keeps the left ones.
-- FIRED: FullJoinToLeftRule
SELECT x, y FROM l FULL JOIN r ON l.k = r.k WHERE x + 1 > 0;
--      PLAN:Project[x=col(l.x), y=col(r.y)]
-- PLAN-NEXT:  Filter[(col(l.x) + 1) > 0]
-- PLAN-NEXT:    LeftJoin[col(l.k) = col(r.k)]
-- PLAN-NEXT:      Scan[l]
-- PLAN-NEXT:      Scan[r]
--      ROWS:x,y
-- ROWS-NEXT:5,1
-- ROWS-NEXT:7,

-- rejects-null: this one keeps just those right rows.
-- NOT-FIRED: FullJoinToLeftRule
SELECT x, y FROM l FULL JOIN r ON l.k = r.k WHERE x IS NULL;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[x=col(l.x), y=col(r.y)]
-- PLAN-NEXT:  Filter[col(l.x) IS NULL]
-- PLAN-NEXT:    FullJoin[col(l.k) = col(r.k)]
-- PLAN-NEXT:      Scan[l]
-- PLAN-NEXT:      Scan[r]
-- ROWS-EMPTY:
-- ROWS-NEXT:x,y
-- ROWS-NEXT:,0
-- ROWS-NEXT:,2
-- ROWS-NEXT:,2
--      NULL:- ,0
-- NULL-NEXT:- ,2
-- NULL-NEXT:- ,2

-- conjunct-cannot-fail: the division raises on one of them.
-- NOT-FIRED: FullJoinToLeftRule
SELECT x, y FROM l FULL JOIN r ON l.k = r.k WHERE x = 5 / y;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[x=col(l.x), y=col(r.y)]
-- PLAN-NEXT:  Filter[col(l.x) = (5 / col(r.y))]
-- PLAN-NEXT:    FullJoin[col(l.k) = col(r.k)]
-- PLAN-NEXT:      Scan[l]
-- PLAN-NEXT:      Scan[r]
-- ROWS-NEXT:{{.*}}full_join_to_left.sql:[[@LINE-7]]:55: runtime error: division by zero
-- ROWS-NEXT:SELECT x, y FROM l FULL JOIN r ON l.k = r.k WHERE x = 5 / y;
-- ROWS-NEXT:                                                      ^~~~~
--      FAIL:- {{.*}}full_join_to_left.sql:[[@LINE-10]]:55: runtime error: division by zero
-- FAIL-NEXT:+ x,y
-- FAIL-NEXT:+ 5,1
