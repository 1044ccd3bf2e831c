-- RUN: qe-plan --no-header --rules JoinAssociateRule %s | %check(PLAN)
-- RUN: %fired --rules JoinAssociateRule %s
-- RUN: %engines qe-run --format csv --plan bound %s | %check(ROWS)
-- RUN: %engines qe-run --format csv --rules JoinAssociateRule %s | %check(ROWS)
-- RUN: %engines qe-run --format csv %s | %check(ROWS)
-- RUN: %without JoinAssociateRule.inner-join --rules JoinAssociateRule %s | %check(INNER)
-- RUN: %without JoinAssociateRule.cannot-fail --rules JoinAssociateRule %s | %check(FAIL)

CREATE TABLE a (i BIGINT);
CREATE TABLE b (i BIGINT, j BIGINT);
CREATE TABLE c (j BIGINT);
INSERT INTO a VALUES (1), (1), (1), (1), (1), (1), (2), (3);
INSERT INTO b VALUES (1, 1), (1, 2), (1, 3), (2, 4), (9, 0);
INSERT INTO c VALUES (4);

-- The selective join of b and c is done first.
-- FIRED: JoinAssociateRule
SELECT a.i, c.j FROM a JOIN b ON a.i = b.i JOIN c ON b.j = c.j;
--       PLAN:Project[a.i=col(a.i), c.j=col(c.j)]
--  PLAN-NEXT:  InnerJoin[col(a.i) = col(b.i)]
--  PLAN-NEXT:    Scan[a]
--  PLAN-NEXT:    InnerJoin[col(b.j) = col(c.j)]
--  PLAN-NEXT:      Scan[b]
--  PLAN-NEXT:      Scan[c]
--       ROWS:a.i,c.j
--  ROWS-NEXT:2,4

-- Nothing connects b and c here, and the rule makes no new cross product.
SELECT COUNT(*) AS star FROM a JOIN b ON a.i = b.i JOIN c ON a.i < c.j;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[star=col(COUNT(*))]
--  PLAN-NEXT:  Aggregate[keys=[], aggregates=[COUNT(*)=COUNT(*)]]
--  PLAN-NEXT:    InnerJoin[col(a.i) < col(c.j)]
--  PLAN-NEXT:      InnerJoin[col(a.i) = col(b.i)]
--  PLAN-NEXT:        Scan[a]
--  PLAN-NEXT:        Scan[b]
--  PLAN-NEXT:      Scan[c]
-- ROWS-EMPTY:
--  ROWS-NEXT:star
--  ROWS-NEXT:19

-- inner-join: the row of a without a partner in b must survive both joins.
-- NOT-FIRED: JoinAssociateRule
SELECT COUNT(*) AS kept FROM a LEFT JOIN b ON a.i = b.i LEFT JOIN c ON b.j = c.j;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[kept=col(COUNT(*))]
--  PLAN-NEXT:  Aggregate[keys=[], aggregates=[COUNT(*)=COUNT(*)]]
--  PLAN-NEXT:    LeftJoin[col(b.j) = col(c.j)]
--  PLAN-NEXT:      LeftJoin[col(a.i) = col(b.i)]
--  PLAN-NEXT:        Scan[a]
--  PLAN-NEXT:        Scan[b]
--  PLAN-NEXT:      Scan[c]
-- ROWS-EMPTY:
--  ROWS-NEXT:kept
--  ROWS-NEXT:20
--      INNER:- 20
-- INNER-NEXT:+ 1

-- cannot-fail: the join with a removes the row of b on which the division raises.
-- NOT-FIRED: JoinAssociateRule
SELECT a.i, b.j FROM a JOIN b ON a.i = b.i JOIN c ON 16 / b.j = c.j;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[a.i=col(a.i), b.j=col(b.j)]
--  PLAN-NEXT:  InnerJoin[(16 / col(b.j)) = col(c.j)]
--  PLAN-NEXT:    InnerJoin[col(a.i) = col(b.i)]
--  PLAN-NEXT:      Scan[a]
--  PLAN-NEXT:      Scan[b]
--  PLAN-NEXT:    Scan[c]
-- ROWS-EMPTY:
--  ROWS-NEXT:a.i,b.j
--  ROWS-NEXT:2,4
--       FAIL:- a.i,b.j
--  FAIL-NEXT:- 2,4
--  FAIL-NEXT:+ {{.*}}join_associate.sql:[[@LINE-13]]:54: runtime error: division by zero
