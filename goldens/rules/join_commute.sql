-- RUN: qe-plan --no-header --rules JoinCommuteRule %s | %check(PLAN)
-- RUN: %fired --rules JoinCommuteRule %s
-- RUN: %engines qe-run --format csv --plan bound %s | %check(ROWS)
-- RUN: %engines qe-run --format csv --rules JoinCommuteRule %s | %check(ROWS)
-- RUN: %engines qe-run --format csv %s | %check(ROWS)
-- RUN: %without JoinCommuteRule.inner-join --rules JoinCommuteRule %s | %check(INNER)
-- RUN: %without JoinCommuteRule.unpinned --rules JoinCommuteRule %s | %check(PIN)

CREATE TABLE few (k BIGINT);
CREATE TABLE many (k BIGINT, v BIGINT);
INSERT INTO few VALUES (1), (2);
INSERT INTO many VALUES
  (2, 9223372036854775807), (2, 1), (1, -5), (7, 0), (8, 0), (9, 0);

-- The smaller input moves to the right, where it is the build side.
-- FIRED: JoinCommuteRule
SELECT few.k, v FROM few JOIN many ON few.k = many.k ORDER BY v;
--       PLAN:Sort[col(v) ASC] order=required
--  PLAN-NEXT:  Project[few.k=col(few.k), v=col(many.v)]
--  PLAN-NEXT:    InnerJoin[col(few.k) = col(many.k)]
--  PLAN-NEXT:      Scan[many]
--  PLAN-NEXT:      Scan[few]
--       ROWS:few.k,v
--  ROWS-NEXT:1,-5
--  ROWS-NEXT:2,1
--  ROWS-NEXT:2,9223372036854775807

-- inner-join: swapping a LEFT JOIN would preserve the other table.
-- NOT-FIRED: JoinCommuteRule
SELECT COUNT(*) FROM few LEFT JOIN many ON few.k = many.k;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[COUNT(*)=col(COUNT(*))]
--  PLAN-NEXT:  Aggregate[keys=[], aggregates=[COUNT(*)=COUNT(*)]]
--  PLAN-NEXT:    LeftJoin[col(few.k) = col(many.k)]
--  PLAN-NEXT:      Scan[few]
--  PLAN-NEXT:      Scan[many]
-- ROWS-EMPTY:
--  ROWS-NEXT:COUNT(*)
--  ROWS-NEXT:3
--      INNER:- 3
-- INNER-NEXT:+ 6

-- unpinned: in the written order the sum takes -5 first and fits; swapped, it overflows.
-- NOT-FIRED: JoinCommuteRule
SELECT SUM(v) FROM few JOIN many ON few.k = many.k;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[SUM(v)=col(SUM(v))]
--  PLAN-NEXT:  Aggregate[keys=[], aggregates=[SUM(v)=SUM(col(many.v))]]
--  PLAN-NEXT:    InnerJoin[col(few.k) = col(many.k)] order=pinned(checked-sum)
--  PLAN-NEXT:      Scan[few] order=pinned(checked-sum)
--  PLAN-NEXT:      Scan[many] order=pinned(checked-sum)
-- ROWS-EMPTY:
--  ROWS-NEXT:SUM(v)
--  ROWS-NEXT:9223372036854775803
--        PIN:- SUM(v)
--   PIN-NEXT:- 9223372036854775803
--   PIN-NEXT:+ {{.*}}join_commute.sql:[[@LINE-12]]:8: runtime error: BIGINT overflow
