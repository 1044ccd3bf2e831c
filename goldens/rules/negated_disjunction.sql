-- RUN: qe-plan --no-header --rules NegatedDisjunctionRule %s | %check(PLAN)
-- RUN: %fired --rules NegatedDisjunctionRule %s
-- RUN: %engines qe-run --format csv --plan bound %s | %check(ROWS)
-- RUN: %engines qe-run --format csv --rules NegatedDisjunctionRule %s | %check(ROWS)
-- RUN: %engines qe-run --format csv %s | %check(ROWS)

CREATE TABLE spans AS SELECT value * 2 AS lo, value * 2 + 2 AS hi FROM range(40);
INSERT INTO spans VALUES (NULL, 5);

-- Each span overlaps itself and its neighbours, and the one without a start overlaps none.
-- FIRED: NegatedDisjunctionRule
SELECT COUNT(*) AS n FROM spans a JOIN spans b ON NOT (a.hi < b.lo OR b.hi < a.lo);
--      PLAN:Project[n=col(COUNT(*))]
-- PLAN-NEXT:  Aggregate[keys=[], aggregates=[COUNT(*)=COUNT(*)]]
-- PLAN-NEXT:    InnerJoin[col(a.hi) >= col(b.lo), col(b.hi) >= col(a.lo)]
-- PLAN-NEXT:      Scan[spans AS a]
-- PLAN-NEXT:      Scan[spans AS b]
--      ROWS:n
-- ROWS-NEXT:118

-- The policy plain-comparisons: a test for NULL has no opposite comparison.
-- NOT-FIRED: NegatedDisjunctionRule
SELECT COUNT(*) AS n FROM spans WHERE NOT (lo IS NULL OR hi > 6);
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[n=col(COUNT(*))]
-- PLAN-NEXT:  Aggregate[keys=[], aggregates=[COUNT(*)=COUNT(*)]]
-- PLAN-NEXT:    Filter[NOT ((col(spans.lo) IS NULL) OR (col(spans.hi) > 6))]
-- PLAN-NEXT:      Scan[spans]
-- ROWS-EMPTY:
-- ROWS-NEXT:n
-- ROWS-NEXT:3
