-- RUN: qe-plan --no-header --rules JoinOrderRule %s | %check(PLAN)
-- RUN: %fired --rules JoinOrderRule %s
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --plan bound %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --rules JoinOrderRule %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)
-- RUN: %without JoinOrderRule.unpinned --rules JoinOrderRule %s | %check(PIN)
-- RUN: %without JoinOrderRule.cannot-fail --rules JoinOrderRule %s | %check(FAIL)

CREATE TABLE a (i BIGINT);
CREATE TABLE b (j BIGINT);
CREATE TABLE ab (i BIGINT, j BIGINT, v BIGINT);
INSERT INTO a VALUES (1), (2), (3);
INSERT INTO b VALUES (1), (2), (3);
INSERT INTO ab VALUES
  (2, 2, 9223372036854775807), (3, 3, 1), (1, 1, -5), (7, 0, 0), (8, 8, 0), (9, 9, 0),
  (1, 7, 0), (7, 1, 0), (2, 8, 0), (8, 2, 0);

-- The written order starts with a cross product; the new one follows the conjuncts.
-- FIRED: JoinOrderRule
SELECT a.i, v FROM a, b, ab WHERE a.i = ab.i AND b.j = ab.j ORDER BY v;
--      PLAN:Sort[col(v) ASC] order=required
-- PLAN-NEXT:  Project[a.i=col(a.i), v=col(ab.v)]
-- PLAN-NEXT:    InnerJoin[col(b.j) = col(ab.j)]
-- PLAN-NEXT:      InnerJoin[col(a.i) = col(ab.i)]
-- PLAN-NEXT:        Scan[ab]
-- PLAN-NEXT:        Scan[a]
-- PLAN-NEXT:      Scan[b]
--      ROWS:a.i,v
-- ROWS-NEXT:1,-5
-- ROWS-NEXT:3,1
-- ROWS-NEXT:2,9223372036854775807

-- unpinned: in the written order the sum takes -5 first and fits; in ab's order it overflows.
-- NOT-FIRED: JoinOrderRule
SELECT SUM(v) FROM a, b, ab WHERE a.i = ab.i AND b.j = ab.j;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[SUM(v)=col(SUM(v))]
-- PLAN-NEXT:  Aggregate[keys=[], aggregates=[SUM(v)=SUM(col(ab.v))]]
-- PLAN-NEXT:    Filter[col(a.i) = col(ab.i), col(b.j) = col(ab.j)] order=pinned(checked-sum)
-- PLAN-NEXT:      InnerJoin[] order=pinned(checked-sum)
-- PLAN-NEXT:        InnerJoin[] order=pinned(checked-sum)
-- PLAN-NEXT:          Scan[a] order=pinned(checked-sum)
-- PLAN-NEXT:          Scan[b] order=pinned(checked-sum)
-- PLAN-NEXT:        Scan[ab] order=pinned(checked-sum)
-- ROWS-EMPTY:
-- ROWS-NEXT:SUM(v)
-- ROWS-NEXT:9223372036854775803
--       PIN:- SUM(v)
--  PIN-NEXT:- 9223372036854775803
--  PIN-NEXT:+ {{.*}}join_order.sql:[[@LINE-15]]:8: runtime error: BIGINT overflow

-- cannot-fail: the division raises on a row of ab that the later join would have removed first.
CREATE TABLE one (i BIGINT);
INSERT INTO one VALUES (2);
SELECT b.j FROM ab JOIN b ON 6 / ab.j = b.j JOIN one ON ab.i = one.i;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[b.j=col(b.j)]
-- PLAN-NEXT:  InnerJoin[col(ab.i) = col(one.i)]
-- PLAN-NEXT:    InnerJoin[(6 / col(ab.j)) = col(b.j)]
-- PLAN-NEXT:      Scan[ab]
-- PLAN-NEXT:      Scan[b]
-- PLAN-NEXT:    Scan[one]
-- ROWS-NEXT:{{.*}}join_order.sql:[[@LINE-8]]:30: runtime error: division by zero
-- ROWS-NEXT:SELECT b.j FROM ab JOIN b ON 6 / ab.j = b.j JOIN one ON ab.i = one.i;
-- ROWS-NEXT:                             ^~~~~~~~
--      FAIL:- {{.*}}join_order.sql:[[@LINE-11]]:30: runtime error: division by zero
-- FAIL-NEXT:+ b.j
-- FAIL-NEXT:+ 3
