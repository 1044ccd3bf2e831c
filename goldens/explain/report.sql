-- EXPLAIN gives the report as rows, the same on each engine.
-- RUN: qe-explain --cost-model basic %s | %check(TEXT)
-- RUN: %engines qe-run --cost-model basic %s | %check(ROWS)
-- RUN: qe-bind %s | qe-run --from plan --cost-model basic | %check(ROWS)

CREATE TABLE t (a BIGINT);
INSERT INTO t VALUES (0), (1);

-- The query does not run, so its division by zero goes unseen.
EXPLAIN SELECT 1 / a AS q FROM t WHERE 1 < 2;
--      TEXT:bound plan:
-- TEXT-NEXT:  Project[q=1 / col(t.a)]
-- TEXT-NEXT:    Filter[1 < 2]
-- TEXT-NEXT:      Scan[t]
-- TEXT-NEXT:memo:
-- TEXT-NEXT:  groups=3 iterations=2 reached_fixpoint=true
-- TEXT-NEXT:fired rules:
-- TEXT-NEXT:  ConstantFoldRule, DropAlwaysTrueFilterRule, ConstantFoldRule, DropAlwaysTrueFilterRule
-- TEXT-NEXT:chosen plan:
-- TEXT-NEXT:  Project[q=1 / col(t.a)] rows=2.00 cost=2.00
-- TEXT-NEXT:    Scan[t] rows=2.00 cost=2.00
-- TEXT-NEXT:total cost: 2.00
--      ROWS:plan
-- ROWS-NEXT:----------------------------------------------------------------------------------------
-- ROWS-NEXT:bound plan:
-- ROWS-NEXT:  Project[q=1 / col(t.a)]
-- ROWS-NEXT:    Filter[1 < 2]
-- ROWS-NEXT:      Scan[t]
-- ROWS-NEXT:memo:
-- ROWS-NEXT:  groups=3 iterations=2 reached_fixpoint=true
-- ROWS-NEXT:fired rules:
-- ROWS-NEXT:  ConstantFoldRule, DropAlwaysTrueFilterRule, ConstantFoldRule, DropAlwaysTrueFilterRule
-- ROWS-NEXT:chosen plan:
-- ROWS-NEXT:  Project[q=1 / col(t.a)] rows=2.00 cost=2.00
-- ROWS-NEXT:    Scan[t] rows=2.00 cost=2.00
-- ROWS-NEXT:total cost: 2.00
-- ROWS-NEXT:(12 rows)
