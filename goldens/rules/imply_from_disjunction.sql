-- RUN: qe-plan --no-header --rules ImplyFromDisjunctionRule,FilterIntoJoinRule %s | %check(PLAN)
-- RUN: %fired --rules ImplyFromDisjunctionRule,FilterIntoJoinRule %s
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --plan bound %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --rules ImplyFromDisjunctionRule,FilterIntoJoinRule %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)
-- RUN: %without ImplyFromDisjunctionRule.cannot-fail --rules ImplyFromDisjunctionRule,FilterIntoJoinRule %s | %check(FAIL)

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
INSERT INTO l VALUES (1, 5), (1, 6), (1, 8), (1, 9), (2, 7), (2, 8), (2, 9), (3, NULL);
INSERT INTO r VALUES (1, 1), (1, 4), (1, 5), (1, 6), (2, 2), (2, 4), (2, 5), (2, 6), (3, 0);

-- Each arm tests both tables, so each table gets an OR of its own.
-- FIRED: ImplyFromDisjunctionRule
SELECT x, y FROM l JOIN r ON l.k = r.k WHERE (x = 5 AND y = 1) OR (x = 7 AND y = 2) ORDER BY x;
--      PLAN:Sort[col(x) ASC] order=required
-- PLAN-NEXT:  Project[x=col(l.x), y=col(r.y)]
-- PLAN-NEXT:    Filter[((col(l.x) = 5) AND (col(r.y) = 1)) OR ((col(l.x) = 7) AND (col(r.y) = 2))]
-- PLAN-NEXT:      InnerJoin[col(l.k) = col(r.k)]
-- PLAN-NEXT:        Filter[(col(l.x) = 5) OR (col(l.x) = 7)]
-- PLAN-NEXT:          Scan[l]
-- PLAN-NEXT:        Filter[(col(r.y) = 1) OR (col(r.y) = 2)]
-- PLAN-NEXT:          Scan[r]
--      ROWS:x,y
-- ROWS-NEXT:5,1
-- ROWS-NEXT:7,2

-- The second arm says nothing of r.
-- FIRED: ImplyFromDisjunctionRule
SELECT x, y FROM l JOIN r ON l.k = r.k WHERE (x = 5 AND y = 1) OR x = 0;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[x=col(l.x), y=col(r.y)]
-- PLAN-NEXT:  Filter[((col(l.x) = 5) AND (col(r.y) = 1)) OR (col(l.x) = 0)]
-- PLAN-NEXT:    InnerJoin[col(l.k) = col(r.k)]
-- PLAN-NEXT:      Filter[(col(l.x) = 5) OR (col(l.x) = 0)]
-- PLAN-NEXT:        Scan[l]
-- PLAN-NEXT:      Scan[r]
-- ROWS-EMPTY:
-- ROWS-NEXT:x,y
-- ROWS-NEXT:5,1

-- cannot-fail: a test of x alone would drop the row where it is NULL, on which the division raises.
-- NOT-FIRED: ImplyFromDisjunctionRule
SELECT x, y FROM l JOIN r ON l.k = r.k WHERE (x = 5 AND 2 / y = 2) OR x = 0;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[x=col(l.x), y=col(r.y)]
-- PLAN-NEXT:  Filter[((col(l.x) = 5) AND ((2 / col(r.y)) = 2)) OR (col(l.x) = 0)]
-- PLAN-NEXT:    InnerJoin[col(l.k) = col(r.k)]
-- PLAN-NEXT:      Scan[l]
-- PLAN-NEXT:      Scan[r]
-- ROWS-NEXT:{{.*}}imply_from_disjunction.sql:[[@LINE-7]]:57: runtime error: division by zero
-- ROWS-NEXT:SELECT x, y FROM l JOIN r ON l.k = r.k WHERE (x = 5 AND 2 / y = 2) OR x = 0;
-- ROWS-NEXT:                                                        ^~~~~
--      FAIL:- {{.*}}imply_from_disjunction.sql:[[@LINE-10]]:57: runtime error: division by zero
-- FAIL-NEXT:+ x,y
-- FAIL-NEXT:+ 5,1
