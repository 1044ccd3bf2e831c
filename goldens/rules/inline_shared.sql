-- A copy pays off by taking its reader's filters, so the rules that push them run too.
-- RUN: qe-plan --no-header --rules InlineSharedRule,FilterIntoInputRule,FilterIntoJoinRule %s | %check(PLAN)
-- RUN: %fired --rules InlineSharedRule,FilterIntoInputRule,FilterIntoJoinRule %s
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --plan bound %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --rules InlineSharedRule,FilterIntoInputRule,FilterIntoJoinRule %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)
-- RUN: %without InlineSharedRule.cannot-fail --rules InlineSharedRule,FilterIntoInputRule,FilterIntoJoinRule %s | %check(FAIL)
-- RUN: %without InlineSharedRule.whole-input --rules InlineSharedRule,FilterIntoInputRule,FilterIntoJoinRule %s | %check(PREFIX)

CREATE TABLE t (g BIGINT, a BIGINT);
INSERT INTO t VALUES (7, 1), (7, 2), (7, 0), (7, 3), (7, 4);

-- 25 pairs come from ten rows.
-- FIRED: InlineSharedRule
WITH c AS (SELECT l.a, r.a AS b FROM t l JOIN t r USING (g))
SELECT SUM(a) AS s FROM c WHERE b = 1 UNION ALL SELECT SUM(b) FROM c WHERE a = 2;
--        PLAN:UnionAll[s=[col(s), col(SUM(b))]]
--   PLAN-NEXT:  Project[s=col(SUM(a))]
--   PLAN-NEXT:    Aggregate[keys=[], aggregates=[SUM(a)=SUM(col(c.a))]]
--   PLAN-NEXT:      Project[c.a=col(l.a), c.b=col(b)]
--   PLAN-NEXT:        Project[l.a=col(l.a), b=col(r.a)]
--   PLAN-NEXT:          InnerJoin[col(l.g) = col(r.g)]
--   PLAN-NEXT:            Scan[t AS l]
--   PLAN-NEXT:            Filter[col(r.a) = 1]
--   PLAN-NEXT:              Scan[t AS r]
--   PLAN-NEXT:  Project[SUM(b)=col(SUM(b))]
--   PLAN-NEXT:    Aggregate[keys=[], aggregates=[SUM(b)=SUM(col(c.b))]]
--   PLAN-NEXT:      Project[c.a=col(l.a), c.b=col(b)]
--   PLAN-NEXT:        Project[l.a=col(l.a), b=col(r.a)]
--   PLAN-NEXT:          InnerJoin[col(l.g) = col(r.g)]
--   PLAN-NEXT:            Filter[col(l.a) = 2]
--   PLAN-NEXT:              Scan[t AS l]
--   PLAN-NEXT:            Scan[t AS r]
--        ROWS:s
--   ROWS-NEXT:10
--   ROWS-NEXT:10

-- The policy multiplies-rows: this one is cheaper to hold.
-- NOT-FIRED: InlineSharedRule
WITH c AS (SELECT a FROM t WHERE a > 0)
SELECT SUM(a) AS s FROM c UNION ALL SELECT MAX(a) FROM c WHERE a > 3;
--  PLAN-EMPTY:
--   PLAN-NEXT:With[c]
--   PLAN-NEXT:  Project[a=col(t.a)]
--   PLAN-NEXT:    Filter[col(t.a) > 0]
--   PLAN-NEXT:      Scan[t]
--   PLAN-NEXT:  UnionAll[s=[col(s), col(MAX(a))]]
--   PLAN-NEXT:    Project[s=col(SUM(a))]
--   PLAN-NEXT:      Aggregate[keys=[], aggregates=[SUM(a)=SUM(col(c.a))]]
--   PLAN-NEXT:        Ref[c, columns=[c.a=col(a)]]
--   PLAN-NEXT:    Project[MAX(a)=col(MAX(a))]
--   PLAN-NEXT:      Aggregate[keys=[], aggregates=[MAX(a)=MAX(col(c.a))]]
--   PLAN-NEXT:        Filter[col(c.a) > 3]
--   PLAN-NEXT:          Ref[c, columns=[c.a=col(a)]]
--  ROWS-EMPTY:
--   ROWS-NEXT:s
--   ROWS-NEXT:10
--   ROWS-NEXT:4

-- cannot-fail: a shared CTE raises its error before the query meets another.
-- NOT-FIRED: InlineSharedRule
WITH c AS (SELECT q FROM (SELECT g, 1 / a AS q FROM t) JOIN t USING (g))
SELECT CAST('x' || a AS BIGINT) AS q FROM t UNION ALL SELECT q FROM c WHERE q > 1
UNION ALL SELECT q FROM c WHERE q > 2;
--  PLAN-EMPTY:
--   PLAN-NEXT:With[c]
--   PLAN-NEXT:  Project[q=col(q)]
--   PLAN-NEXT:    InnerJoin[col(g) = col(t.g)]
--   PLAN-NEXT:      Project[g=col(t.g), q=1 / col(t.a)]
--   PLAN-NEXT:        Scan[t]
--   PLAN-NEXT:      Scan[t]
--   PLAN-NEXT:  UnionAll[q=[col(q#3), col(q#4)]]
--   PLAN-NEXT:    UnionAll[q#3=[col(q#1), col(q#2)]]
--   PLAN-NEXT:      Project[q#1=CAST('x' || CAST(col(t.a) AS VARCHAR) AS BIGINT)]
--   PLAN-NEXT:        Scan[t]
--   PLAN-NEXT:      Project[q#2=col(c.q)]
--   PLAN-NEXT:        Filter[col(c.q) > 1]
--   PLAN-NEXT:          Ref[c, columns=[c.q=col(q)]]
--   PLAN-NEXT:    Project[q#4=col(c.q)]
--   PLAN-NEXT:      Filter[col(c.q) > 2]
--   PLAN-NEXT:        Ref[c, columns=[c.q=col(q)]]
--   ROWS-NEXT:{{.*}}inline_shared.sql:[[@LINE-20]]:37: runtime error: division by zero
--   ROWS-NEXT:WITH c AS (SELECT q FROM (SELECT g, 1 / a AS q FROM t) JOIN t USING (g))
--   ROWS-NEXT:                                    ^~~~~
--        FAIL:- {{.*}}inline_shared.sql:[[@LINE-23]]:37: runtime error: division by zero
--   FAIL-NEXT:+ {{.*}}inline_shared.sql:[[@LINE-23]]:8: runtime error: cannot read 'x1' as BIGINT

-- whole-input: this LIMIT stops before a = 0, but one over a join would not.
-- NOT-FIRED: InlineSharedRule
WITH c AS (SELECT l.a FROM t l JOIN t r USING (g))
(SELECT 2 / a AS q FROM c LIMIT 1) UNION ALL SELECT MAX(a) FROM c WHERE a > 3;
--  PLAN-EMPTY:
--   PLAN-NEXT:With[c]
--   PLAN-NEXT:  Project[l.a=col(l.a)] order=pinned(nested-limit)
--   PLAN-NEXT:    InnerJoin[col(l.g) = col(r.g)] order=pinned(nested-limit)
--   PLAN-NEXT:      Scan[t AS l] order=pinned(nested-limit)
--   PLAN-NEXT:      Scan[t AS r] order=pinned(nested-limit)
--   PLAN-NEXT:  UnionAll[q=[col(q), col(MAX(a))]]
--   PLAN-NEXT:    Limit[1]
--   PLAN-NEXT:      Project[q=2 / col(c.a)] order=pinned(nested-limit)
--   PLAN-NEXT:        Ref[c, columns=[c.a=col(l.a)]] order=pinned(nested-limit)
--   PLAN-NEXT:    Project[MAX(a)=col(MAX(a))]
--   PLAN-NEXT:      Aggregate[keys=[], aggregates=[MAX(a)=MAX(col(c.a))]]
--   PLAN-NEXT:        Filter[col(c.a) > 3]
--   PLAN-NEXT:          Ref[c, columns=[c.a=col(l.a)]]
--  ROWS-EMPTY:
--   ROWS-NEXT:q
--   ROWS-NEXT:2
--   ROWS-NEXT:4
--      PREFIX:- q
-- PREFIX-NEXT:- 2
-- PREFIX-NEXT:- 4
-- PREFIX-NEXT:+ {{.*}}inline_shared.sql:[[@LINE-22]]:9: runtime error: division by zero
