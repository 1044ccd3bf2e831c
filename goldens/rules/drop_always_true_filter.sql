-- RUN: qe-plan --no-header --rules DropAlwaysTrueFilterRule %s | %check(PLAN)
-- RUN: %fired --rules DropAlwaysTrueFilterRule %s
-- RUN: %engines qe-run --format csv --plan bound %s | %check(ROWS)
-- RUN: %engines qe-run --format csv --rules DropAlwaysTrueFilterRule %s | %check(ROWS)
-- RUN: %engines qe-run --format csv %s | %check(ROWS)

CREATE TABLE t (a BIGINT);
INSERT INTO t VALUES (1), (NULL);

-- A filter of nothing but TRUE goes.
-- FIRED: DropAlwaysTrueFilterRule
SELECT a, 'kept' AS fate FROM t WHERE TRUE;
--      PLAN:Project[a=col(t.a), fate='kept']
-- PLAN-NEXT:  Scan[t]
--      ROWS:a,fate
-- ROWS-NEXT:1,kept
-- ROWS-NEXT:,kept

-- NULL is not TRUE.
SELECT a FROM t WHERE NULL;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[a=col(t.a)]
-- PLAN-NEXT:  Filter[NULL::BOOLEAN]
-- PLAN-NEXT:    Scan[t]
-- ROWS-EMPTY:
-- ROWS-NEXT:a

-- Nor is a = a, on a NULL.
SELECT a FROM t WHERE a = a;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[a=col(t.a)]
-- PLAN-NEXT:  Filter[col(t.a) = col(t.a)]
-- PLAN-NEXT:    Scan[t]
-- ROWS-EMPTY:
-- ROWS-NEXT:a
-- ROWS-NEXT:1

-- A TRUE leaves a longer list.
-- FIRED: DropAlwaysTrueFilterRule
SELECT a FROM t WHERE TRUE AND a > 0;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[a=col(t.a)]
-- PLAN-NEXT:  Filter[col(t.a) > 0]
-- PLAN-NEXT:    Scan[t]
-- ROWS-EMPTY:
-- ROWS-NEXT:a
-- ROWS-NEXT:1
