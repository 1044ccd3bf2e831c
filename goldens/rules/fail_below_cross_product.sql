-- RUN: qe-plan --no-header --rules FailBelowCrossProductRule,FilterIntoInputRule,FilterIntoJoinRule %s | %check(PLAN)
-- RUN: %fired %s
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --plan bound %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)
-- RUN: %without FailBelowCrossProductRule.has-rows %s | %check(EMPTY)

CREATE TABLE a (i BIGINT, x BIGINT);
CREATE TABLE b (j BIGINT, y BIGINT);
INSERT INTO a VALUES (1, 2), (2, -3), (9, 1);
INSERT INTO b VALUES (1, 1), (2, -1), (3, 2);

-- The division reads only a, and b is known to have rows, so it runs before the join.
-- FIRED: FailBelowCrossProductRule
SELECT q FROM (SELECT i, j, 6 / x AS q FROM a, b) d WHERE i = j ORDER BY q;
--       PLAN:Sort[col(q) ASC] order=required
--  PLAN-NEXT:  Project[q=col(q)]
--  PLAN-NEXT:    Project[i=col(a.i), j=col(b.j), col(q)]
--  PLAN-NEXT:      InnerJoin[col(a.i) = col(b.j)]
--  PLAN-NEXT:        Project[col(a.i), col(a.x), q=6 / col(a.x)]
--  PLAN-NEXT:          Scan[a]
--  PLAN-NEXT:        Scan[b]
--       ROWS:q
--  ROWS-NEXT:-2
--  ROWS-NEXT:3

-- It still raises on a row that has no partner.
-- FIRED: FailBelowCrossProductRule
SELECT q FROM (SELECT i, j, 6 / (x - 1) AS q FROM a, b) d WHERE i = j;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[q=col(q)]
--  PLAN-NEXT:  Project[i=col(a.i), j=col(b.j), col(q)]
--  PLAN-NEXT:    InnerJoin[col(a.i) = col(b.j)]
--  PLAN-NEXT:      Project[col(a.i), col(a.x), q=6 / (col(a.x) - 1)]
--  PLAN-NEXT:        Scan[a]
--  PLAN-NEXT:      Scan[b]
--  ROWS-NEXT:{{.*}}fail_below_cross_product.sql:[[@LINE-8]]:29: runtime error: division by zero
--  ROWS-NEXT:SELECT q FROM (SELECT i, j, 6 / (x - 1) AS q FROM a, b) d WHERE i = j;
--  ROWS-NEXT:                            ^~~~~~~~~~~

-- has-rows: the product is empty, so nothing is divided.
-- FIRED: FailBelowCrossProductRule
SELECT q FROM (SELECT i, j, 6 / (x - 1) AS q FROM a, b WHERE y = 0) d WHERE i = j;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[q=col(q)]
--  PLAN-NEXT:  Project[i=col(a.i), j=col(b.j), col(q)]
--  PLAN-NEXT:    InnerJoin[col(a.i) = col(b.j)]
--  PLAN-NEXT:      Project[col(a.i), col(a.x), q=6 / (col(a.x) - 1)]
--  PLAN-NEXT:        SemiJoin[]
--  PLAN-NEXT:          Scan[a]
--  PLAN-NEXT:          Limit[1]
--  PLAN-NEXT:            Project[]
--  PLAN-NEXT:              Filter[col(b.y) = 0]
--  PLAN-NEXT:                Scan[b]
--  PLAN-NEXT:      Filter[col(b.y) = 0]
--  PLAN-NEXT:        Scan[b]
-- ROWS-EMPTY:
--  ROWS-NEXT:q
--      EMPTY:- q

-- The conjunct on b rejects all its rows, and so masks the error of the one on a.
-- FIRED: FailBelowCrossProductRule
SELECT i FROM (SELECT i, j FROM a, b WHERE 6 / (x - 1) > 0 AND 6 / y > 6) d WHERE i = j;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[i=col(i)]
--  PLAN-NEXT:  Project[i=col(a.i), j=col(b.j)]
--  PLAN-NEXT:    InnerJoin[col(a.i) = col(b.j)]
--  PLAN-NEXT:      Filter[(6 / (col(a.x) - 1)) > 0]
--  PLAN-NEXT:        SemiJoin[]
--  PLAN-NEXT:          Scan[a]
--  PLAN-NEXT:          Limit[1]
--  PLAN-NEXT:            Project[]
--  PLAN-NEXT:              Filter[((6 / col(b.y)) > 6) OR fails((6 / col(b.y)) > 6)]
--  PLAN-NEXT:                Scan[b]
--  PLAN-NEXT:      Filter[(6 / col(b.y)) > 6]
--  PLAN-NEXT:        SemiJoin[]
--  PLAN-NEXT:          Scan[b]
--  PLAN-NEXT:          Limit[1]
--  PLAN-NEXT:            Project[]
--  PLAN-NEXT:              Filter[(6 / (col(a.x) - 1)) > 0]
--  PLAN-NEXT:                SemiJoin[]
--  PLAN-NEXT:                  Scan[a]
--  PLAN-NEXT:                  Limit[1]
--  PLAN-NEXT:                    Project[]
--  PLAN-NEXT:                      Filter[((6 / col(b.y)) > 6) OR fails((6 / col(b.y)) > 6)]
--  PLAN-NEXT:                        Scan[b]
-- ROWS-EMPTY:
--  ROWS-NEXT:i
-- EMPTY-NEXT:- i
-- EMPTY-NEXT:+ {{.*}}fail_below_cross_product.sql:[[@LINE-47]]:29: runtime error: division by zero
-- EMPTY-NEXT:+ {{.*}}fail_below_cross_product.sql:[[@LINE-28]]:44: runtime error: division by zero

-- The ON of a left join moves with that join.
-- FIRED: FailBelowCrossProductRule
SELECT i, c.y FROM a CROSS JOIN b LEFT JOIN b c ON 6 / x = c.j WHERE i = b.j ORDER BY i;
-- PLAN-EMPTY:
--  PLAN-NEXT:Sort[col(i) ASC] order=required
--  PLAN-NEXT:  Project[i=col(a.i), c.y=col(c.y)]
--  PLAN-NEXT:    InnerJoin[col(a.i) = col(b.j)]
--  PLAN-NEXT:      LeftJoin[(6 / col(a.x)) = col(c.j)]
--  PLAN-NEXT:        Scan[a]
--  PLAN-NEXT:        Scan[b AS c]
--  PLAN-NEXT:      Scan[b]
-- ROWS-EMPTY:
--  ROWS-NEXT:i,c.y
--  ROWS-NEXT:1,2
--  ROWS-NEXT:2,

-- This division reads both tables, and raises on a pair that the equality rejects.
-- NOT-FIRED: FailBelowCrossProductRule
SELECT q FROM (SELECT i, j, 6 / (x - y) AS q FROM a, b) d WHERE i = j;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[q=col(q)]
--  PLAN-NEXT:  Filter[col(i) = col(j)]
--  PLAN-NEXT:    Project[i=col(a.i), j=col(b.j), q=6 / (col(a.x) - col(b.y))]
--  PLAN-NEXT:      InnerJoin[]
--  PLAN-NEXT:        Scan[a]
--  PLAN-NEXT:        Scan[b]
--  ROWS-NEXT:{{.*}}fail_below_cross_product.sql:[[@LINE-8]]:29: runtime error: division by zero
--  ROWS-NEXT:SELECT q FROM (SELECT i, j, 6 / (x - y) AS q FROM a, b) d WHERE i = j;
--  ROWS-NEXT:                            ^~~~~~~~~~~

-- No equality waits above.
-- NOT-FIRED: FailBelowCrossProductRule
SELECT MAX(6 / x) AS q FROM a, b;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[q=col("MAX(6 / x)")]
--  PLAN-NEXT:  Aggregate[keys=[], aggregates=["MAX(6 / x)"=MAX(6 / col(a.x))]]
--  PLAN-NEXT:    InnerJoin[]
--  PLAN-NEXT:      Scan[a]
--  PLAN-NEXT:      Scan[b]
-- ROWS-EMPTY:
--  ROWS-NEXT:q
--  ROWS-NEXT:6
