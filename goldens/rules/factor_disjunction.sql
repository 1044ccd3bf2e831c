-- RUN: qe-plan --no-header --rules FactorDisjunctionRule,FilterIntoJoinRule %s | %check(PLAN)
-- RUN: %fired --rules FactorDisjunctionRule,FilterIntoJoinRule %s
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --plan bound %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --rules FactorDisjunctionRule,FilterIntoJoinRule %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)
-- RUN: %without FactorDisjunctionRule.cannot-fail --rules FactorDisjunctionRule,FilterIntoJoinRule %s | %check(FAIL)

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
INSERT INTO l VALUES (1, 5), (2, 7), (NULL, 0);
INSERT INTO r VALUES (1, 1), (2, 2), (2, 3);

-- The equality is in both arms, either way round, and comes out to be the join's key.
-- FIRED: FactorDisjunctionRule
SELECT x, y FROM l, r WHERE (l.k = r.k AND x = 5) OR (y = 3 AND r.k = l.k) ORDER BY x;
--      PLAN:Sort[col(x) ASC] order=required
-- PLAN-NEXT:  Project[x=col(l.x), y=col(r.y)]
-- PLAN-NEXT:    Filter[(col(l.x) = 5) OR (col(r.y) = 3)]
-- PLAN-NEXT:      InnerJoin[col(l.k) = col(r.k)]
-- PLAN-NEXT:        Scan[l]
-- PLAN-NEXT:        Scan[r]
--      ROWS:x,y
-- ROWS-NEXT:5,1
-- ROWS-NEXT:7,3

-- One arm lacks it.
SELECT x, y FROM l, r WHERE (l.k = r.k AND x = 5) OR (y = 3 AND x = 0) ORDER BY x;
-- PLAN-EMPTY:
-- PLAN-NEXT:Sort[col(x) ASC] order=required
-- PLAN-NEXT:  Project[x=col(l.x), y=col(r.y)]
-- PLAN-NEXT:    Filter[((col(l.k) = col(r.k)) AND (col(l.x) = 5)) OR ((col(r.y) = 3) AND (col(l.x) = 0))]
-- PLAN-NEXT:      InnerJoin[]
-- PLAN-NEXT:        Scan[l]
-- PLAN-NEXT:        Scan[r]
-- ROWS-EMPTY:
-- ROWS-NEXT:x,y
-- ROWS-NEXT:0,3
-- ROWS-NEXT:5,1

-- cannot-fail: as a conjunct, the NULL of k > 0 would mask the division by zero.
-- NOT-FIRED: FactorDisjunctionRule
SELECT x FROM l WHERE (k > 0 AND 35 / x = 7) OR (k > 0 AND x = 7);
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[x=col(l.x)]
-- PLAN-NEXT:  Filter[((col(l.k) > 0) AND ((35 / col(l.x)) = 7)) OR ((col(l.k) > 0) AND (col(l.x) = 7))]
-- PLAN-NEXT:    Scan[l]
-- ROWS-NEXT:{{.*}}factor_disjunction.sql:[[@LINE-5]]:34: runtime error: division by zero
-- ROWS-NEXT:SELECT x FROM l WHERE (k > 0 AND 35 / x = 7) OR (k > 0 AND x = 7);
-- ROWS-NEXT:                                 ^~~~~~
--      FAIL:- {{.*}}factor_disjunction.sql:[[@LINE-8]]:34: runtime error: division by zero
-- FAIL-NEXT:+ x
-- FAIL-NEXT:+ 5
-- FAIL-NEXT:+ 7
