-- RUN: qe-plan --no-header --rules FilterIntoInputRule %s | %check(PLAN)
-- RUN: %fired --rules FilterIntoInputRule %s
-- RUN: %exit 1 qe-run --keep-going --format csv --engine interpreted --plan bound %s 2>&1 | %check(ROWS)
-- RUN: %exit 1 qe-run --keep-going --format csv --rules FilterIntoInputRule %s 2>&1 | %check(ROWS)
-- RUN: %exit 1 qe-run --keep-going --format csv %s 2>&1 | %check(ROWS)
-- RUN: %without FilterIntoInputRule.operator-cannot-fail --rules FilterIntoInputRule %s | %check(INPUT)
-- RUN: %without FilterIntoInputRule.reads-only-partition --rules FilterIntoInputRule %s | %check(FRAME)
-- RUN: %without FilterIntoInputRule.exact-keys --rules FilterIntoInputRule %s | %check(EXACT)
-- RUN: %without FilterIntoInputRule.conjunct-cannot-fail --rules FilterIntoInputRule %s | %check(FAIL)

CREATE TABLE t (k BIGINT, x BIGINT, z DOUBLE);
INSERT INTO t VALUES (0, 1, 1e0), (1, 2, -0e0), (1, 3, 2e0), (2, 4, 2e0), (2, 5, 2e0), (3, 6, 2e0);

-- Through a Project, with the item in place of its name, and through a Sort and a Distinct.
-- FIRED: FilterIntoInputRule
SELECT n FROM (SELECT DISTINCT k + 1 AS n FROM t ORDER BY n) d WHERE n = 2;
--       PLAN:Project[n=col(n)]
--  PLAN-NEXT:  Sort[col(n) ASC] order=required
--  PLAN-NEXT:    Distinct
--  PLAN-NEXT:      Project[n=col(t.k) + 1]
--  PLAN-NEXT:        Filter[(col(t.k) + 1) = 2]
--  PLAN-NEXT:          Scan[t]
--       ROWS:n
--  ROWS-NEXT:2

-- Into both inputs of a set operation.
-- FIRED: FilterIntoInputRule
SELECT k FROM (SELECT k FROM t EXCEPT ALL SELECT x FROM t) d WHERE k = 2;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[k=col(k)]
--  PLAN-NEXT:  ExceptAll[k=[col(k), col(x)]]
--  PLAN-NEXT:    Project[k=col(t.k)]
--  PLAN-NEXT:      Filter[col(t.k) = 2]
--  PLAN-NEXT:        Scan[t]
--  PLAN-NEXT:    Project[x=col(t.x)]
--  PLAN-NEXT:      Filter[col(t.x) = 2]
--  PLAN-NEXT:        Scan[t]
-- ROWS-EMPTY:
--  ROWS-NEXT:k
--  ROWS-NEXT:2

-- To the rows that ask a lateral subquery. What reads the subquery's columns stays.
-- FIRED: FilterIntoInputRule
SELECT x, y FROM t, LATERAL (SELECT u.x AS y FROM t u WHERE u.k = t.k) d WHERE x = 2 AND y > 2;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[x=col(t.x), y=col(d.y)]
--  PLAN-NEXT:  Filter[col(d.y) > 2]
--  PLAN-NEXT:    Lateral[subquery(1), columns=[d.y]]
--  PLAN-NEXT:      Subquery[1, position=29] correlation=[outer(1):col(t.k)]
--  PLAN-NEXT:        Project[y=col(u.x)]
--  PLAN-NEXT:          Filter[col(u.k) = outer(1):col(t.k)]
--  PLAN-NEXT:            Scan[t AS u]
--  PLAN-NEXT:      Filter[col(t.x) = 2]
--  PLAN-NEXT:        Scan[t]
-- ROWS-EMPTY:
--  ROWS-NEXT:x,y
--  ROWS-NEXT:2,3

-- A LIMIT counts the rows that the filter rejects.
SELECT x FROM (SELECT x FROM t ORDER BY x LIMIT 2) d WHERE x > 1;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[x=col(x)]
--  PLAN-NEXT:  Filter[col(x) > 1]
--  PLAN-NEXT:    Limit[2] order=required
--  PLAN-NEXT:      Sort[col(x) ASC] order=required
--  PLAN-NEXT:        Project[x=col(t.x)]
--  PLAN-NEXT:          Scan[t]
-- ROWS-EMPTY:
--  ROWS-NEXT:x
--  ROWS-NEXT:2

-- operator-cannot-fail: the division raises on a row that the filter rejects.
-- NOT-FIRED: FilterIntoInputRule
SELECT q FROM (SELECT k, 6 / k AS q FROM t) d WHERE k = 3;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[q=col(q)]
--  PLAN-NEXT:  Filter[col(k) = 3]
--  PLAN-NEXT:    Project[k=col(t.k), q=6 / col(t.k)]
--  PLAN-NEXT:      Scan[t]
--  ROWS-NEXT:{{.*}}filter_into_input.sql:[[@LINE-6]]:26: runtime error: division by zero
--  ROWS-NEXT:SELECT q FROM (SELECT k, 6 / k AS q FROM t) d WHERE k = 3;
--  ROWS-NEXT:                         ^~~~~
--      INPUT:- {{.*}}filter_into_input.sql:[[@LINE-9]]:26: runtime error: division by zero
-- INPUT-NEXT:+ q
-- INPUT-NEXT:+ 2

-- reads-only-partition: k picks whole partitions, but x would change a count.
SELECT n FROM (SELECT k, x, COUNT(*) OVER (PARTITION BY k) AS n FROM t) d WHERE k = 1 AND x = 2;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[n=col(n)]
--  PLAN-NEXT:  Project[k=col(t.k), x=col(t.x), n=col("COUNT(*) OVER (PARTITION BY k)")]
--  PLAN-NEXT:    Filter[col(t.x) = 2]
--  PLAN-NEXT:      Window["COUNT(*) OVER (PARTITION BY k)"=COUNT(*) OVER (partition=[col(t.k)], order=[], frame=whole)]
--  PLAN-NEXT:        Filter[col(t.k) = 1]
--  PLAN-NEXT:          Scan[t]
-- ROWS-EMPTY:
--  ROWS-NEXT:n
--  ROWS-NEXT:2
--      FRAME:- 2
-- FRAME-NEXT:+ 1

-- exact-keys: DISTINCT makes 0.0 of -0.0, for which 1 / z is -inf.
-- NOT-FIRED: FilterIntoInputRule
SELECT z FROM (SELECT DISTINCT z FROM t) d WHERE 1 / z > 100;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[z=col(z)]
--  PLAN-NEXT:  Filter[(1.0e0 / col(z)) > 100.0e0]
--  PLAN-NEXT:    Distinct
--  PLAN-NEXT:      Project[z=col(t.z)]
--  PLAN-NEXT:        Scan[t]
-- ROWS-EMPTY:
--  ROWS-NEXT:z
--  ROWS-NEXT:0.0
--      EXACT:- 0.0

-- conjunct-cannot-fail: above the window, the count masks the division's error.
SELECT x FROM (SELECT k, x, COUNT(*) OVER (PARTITION BY k) AS n FROM t) d WHERE 2 / k = 2 AND n > 1;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[x=col(x)]
--  PLAN-NEXT:  Project[k=col(t.k), x=col(t.x), n=col("COUNT(*) OVER (PARTITION BY k)")]
--  PLAN-NEXT:    Filter[(2 / col(t.k)) = 2, col("COUNT(*) OVER (PARTITION BY k)") > 1]
--  PLAN-NEXT:      Window["COUNT(*) OVER (PARTITION BY k)"=COUNT(*) OVER (partition=[col(t.k)], order=[], frame=whole)]
--  PLAN-NEXT:        Scan[t]
-- ROWS-EMPTY:
--  ROWS-NEXT:x
--  ROWS-NEXT:2
--  ROWS-NEXT:3
--       FAIL:- x
--  FAIL-NEXT:- 2
--  FAIL-NEXT:- 3

-- conjunct-cannot-fail: the result has no 0 to divide by, but the right input has.
-- NOT-FIRED: FilterIntoInputRule
SELECT x FROM (SELECT x FROM t INTERSECT ALL SELECT k FROM t) d WHERE 6 / x = 3;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[x=col(x)]
--  PLAN-NEXT:  Filter[(6 / col(x)) = 3]
--  PLAN-NEXT:    IntersectAll[x=[col(x), col(k)]]
--  PLAN-NEXT:      Project[x=col(t.x)]
--  PLAN-NEXT:        Scan[t]
--  PLAN-NEXT:      Project[k=col(t.k)]
--  PLAN-NEXT:        Scan[t]
-- ROWS-EMPTY:
--  ROWS-NEXT:x
--  ROWS-NEXT:2
--  FAIL-NEXT:- x
--  FAIL-NEXT:- 2
--  FAIL-NEXT:+ {{.*}}filter_into_input.sql:[[@LINE-31]]:81: runtime error: division by zero
--  FAIL-NEXT:+ {{.*}}filter_into_input.sql:[[@LINE-15]]:71: runtime error: division by zero
