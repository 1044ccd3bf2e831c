-- RUN: qe-plan --no-header --stage rewritten %s | %check(PLAN)
-- RUN: %fired %s
-- RUN: qe-run --format csv --engine interpreted --plan bound %s | %check(ROWS)
-- RUN: qe-run --format csv --engine vectorized %s | %check(ROWS)

CREATE TABLE t (a BIGINT, d DATE);
INSERT INTO t VALUES (0, '2024-02-29'), (7, '2024-03-01');

-- Folded, the cast cannot fail, and so the subquery can be unnested from under the OR.
-- FIRED: ConstantFoldRule
SELECT a FROM t
WHERE a = 1 OR EXISTS (SELECT 1 FROM t u WHERE u.a = t.a AND u.d < CAST('2024-' || '03-01' AS DATE));
--      PLAN:Project[a=col(t.a)]
-- PLAN-NEXT:  Filter[(col(t.a) = 1) OR (EXISTS subquery(1))]
-- PLAN-NEXT:    Subquery[1, position=38] correlation=[outer(1):col(t.a)]
-- PLAN-NEXT:      Project["1"=1]
-- PLAN-NEXT:        Filter[col(u.a) = outer(1):col(t.a), col(u.d) < '2024-03-01'::DATE]
-- PLAN-NEXT:          Scan[t AS u]
-- PLAN-NEXT:    Scan[t]
--      ROWS:a
-- ROWS-NEXT:0
