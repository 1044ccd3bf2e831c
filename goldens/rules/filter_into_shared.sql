-- The filter pays off once other rules have pushed it down, so they run too.
-- RUN: qe-plan --no-header --rules FilterIntoSharedRule,FilterIntoInputRule,FilterIntoJoinRule %s | %check(PLAN)
-- RUN: %fired --rules FilterIntoSharedRule,FilterIntoInputRule,FilterIntoJoinRule %s
-- RUN: %engines qe-run --format csv --plan bound %s | %check(ROWS)
-- RUN: %engines qe-run --format csv --rules FilterIntoSharedRule,FilterIntoInputRule,FilterIntoJoinRule %s | %check(ROWS)
-- RUN: %engines qe-run --format csv %s | %check(ROWS)
-- RUN: %without FilterIntoSharedRule.every-reader --rules FilterIntoSharedRule,FilterIntoInputRule,FilterIntoJoinRule %s | %check(READER)
-- RUN: %without FilterIntoSharedRule.conjunct-cannot-fail --rules FilterIntoSharedRule,FilterIntoInputRule,FilterIntoJoinRule %s | %check(FAIL)

CREATE TABLE t (k BIGINT, x BIGINT);
INSERT INTO t VALUES (0, 5), (1, 10), (1, 11), (2, 20), (3, 30);
INSERT INTO t SELECT 4, value FROM range(40, 60);

-- Neither reader wants the other rows.
-- FIRED: FilterIntoSharedRule
WITH c AS (SELECT l.k, l.x FROM t l, t r WHERE l.x = r.x)
SELECT x FROM c WHERE k = 2 UNION ALL SELECT x FROM c WHERE k = 3;
--        PLAN:With[c]
--   PLAN-NEXT:  Project[l.k=col(l.k), l.x=col(l.x)]
--   PLAN-NEXT:    InnerJoin[col(l.x) = col(r.x)]
--   PLAN-NEXT:      Filter[(col(l.k) = 2) OR (col(l.k) = 3)]
--   PLAN-NEXT:        Scan[t AS l]
--   PLAN-NEXT:      Scan[t AS r]
--   PLAN-NEXT:  UnionAll[x=[col(x#1), col(x#2)]]
--   PLAN-NEXT:    Project[x#1=col(c.x)]
--   PLAN-NEXT:      Filter[col(c.k) = 2]
--   PLAN-NEXT:        Ref[c, columns=[c.k=col(l.k), c.x=col(l.x)]]
--   PLAN-NEXT:    Project[x#2=col(c.x)]
--   PLAN-NEXT:      Filter[col(c.k) = 3]
--   PLAN-NEXT:        Ref[c, columns=[c.k=col(l.k), c.x=col(l.x)]]
--        ROWS:x
--   ROWS-NEXT:20
--   ROWS-NEXT:30

-- every-reader: the second wants every row.
-- NOT-FIRED: FilterIntoSharedRule
WITH c AS (SELECT l.k, l.x FROM t l, t r WHERE l.x = r.x)
SELECT x FROM c WHERE k = 3 UNION ALL SELECT SUM(x) FROM c;
--  PLAN-EMPTY:
--   PLAN-NEXT:With[c]
--   PLAN-NEXT:  Project[l.k=col(l.k), l.x=col(l.x)]
--   PLAN-NEXT:    InnerJoin[col(l.x) = col(r.x)]
--   PLAN-NEXT:      Scan[t AS l]
--   PLAN-NEXT:      Scan[t AS r]
--   PLAN-NEXT:  UnionAll[x=[col(x), col(SUM(x))]]
--   PLAN-NEXT:    Project[x=col(c.x)]
--   PLAN-NEXT:      Filter[col(c.k) = 3]
--   PLAN-NEXT:        Ref[c, columns=[c.k=col(l.k), c.x=col(l.x)]]
--   PLAN-NEXT:    Project[SUM(x)=col(SUM(x))]
--   PLAN-NEXT:      Aggregate[keys=[], aggregates=[SUM(x)=SUM(col(c.x))]]
--   PLAN-NEXT:        Ref[c, columns=[c.k=col(l.k), c.x=col(l.x)]]
--  ROWS-EMPTY:
--   ROWS-NEXT:x
--   ROWS-NEXT:30
--   ROWS-NEXT:1066
--      READER:- 1066
-- READER-NEXT:+ 30

-- conjunct-cannot-fail: x = 20 masks the error of the row with k = 0, which must pass the second
-- reader's test of x. So only the tests of x enter the definition.
-- FIRED: FilterIntoSharedRule
WITH c AS (SELECT l.k, l.x FROM t l, t r WHERE l.x = r.x)
SELECT x FROM c WHERE 2 / k = 1 AND x = 20 UNION ALL SELECT x FROM c WHERE k = 3 AND x = 5;
--  PLAN-EMPTY:
--   PLAN-NEXT:With[c]
--   PLAN-NEXT:  Project[l.k=col(l.k), l.x=col(l.x)]
--   PLAN-NEXT:    InnerJoin[col(l.x) = col(r.x)]
--   PLAN-NEXT:      Filter[(col(l.x) = 20) OR (col(l.x) = 5)]
--   PLAN-NEXT:        Scan[t AS l]
--   PLAN-NEXT:      Scan[t AS r]
--   PLAN-NEXT:  UnionAll[x=[col(x#1), col(x#2)]]
--   PLAN-NEXT:    Project[x#1=col(c.x)]
--   PLAN-NEXT:      Filter[(2 / col(c.k)) = 1, col(c.x) = 20]
--   PLAN-NEXT:        Ref[c, columns=[c.k=col(l.k), c.x=col(l.x)]]
--   PLAN-NEXT:    Project[x#2=col(c.x)]
--   PLAN-NEXT:      Filter[col(c.k) = 3, col(c.x) = 5]
--   PLAN-NEXT:        Ref[c, columns=[c.k=col(l.k), c.x=col(l.x)]]
--  ROWS-EMPTY:
--   ROWS-NEXT:x
--   ROWS-NEXT:20
-- READER-NEXT:- 20
--        FAIL:- x
--   FAIL-NEXT:- 20
--   FAIL-NEXT:+ {{.*}}filter_into_shared.sql:[[@LINE-21]]:23: runtime error: division by zero
