-- RUN: qe-plan --no-header --rules DropLeftJoinRule %s | %check(PLAN)
-- RUN: %fired --rules DropLeftJoinRule %s
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --plan bound %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --rules DropLeftJoinRule %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)
-- RUN: %without DropLeftJoinRule.one-match --rules DropLeftJoinRule %s | %check(REPEATS)
-- RUN: %without DropLeftJoinRule.cannot-fail --rules DropLeftJoinRule %s | %check(FAIL)
-- RUN: %without DropLeftJoinRule.whole-input --rules DropLeftJoinRule %s | %check(PREFIX)

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (id BIGINT PRIMARY KEY, y BIGINT);
INSERT INTO l VALUES (1, 10), (5, 20), (2, 0);
INSERT INTO r VALUES (2, 0), (1, 1), (3, 1);

-- Each left row comes out once, with or without a match.
-- FIRED: DropLeftJoinRule
SELECT x FROM l LEFT JOIN r ON k = id;
--         PLAN:Project[x=col(l.x)]
--    PLAN-NEXT:  Scan[l]
--         ROWS:x
--    ROWS-NEXT:10
--    ROWS-NEXT:20
--    ROWS-NEXT:0

-- The query reads the right table.
-- NOT-FIRED: DropLeftJoinRule
SELECT x, y FROM l LEFT JOIN r ON k = id;
--   PLAN-EMPTY:
--    PLAN-NEXT:Project[x=col(l.x), y=col(r.y)]
--    PLAN-NEXT:  LeftJoin[col(l.k) = col(r.id)]
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:    Scan[r]
--   ROWS-EMPTY:
--    ROWS-NEXT:x,y
--    ROWS-NEXT:10,1
--    ROWS-NEXT:20,
--    ROWS-NEXT:0,0

-- one-match: two right rows have y = 1.
-- NOT-FIRED: DropLeftJoinRule
SELECT x FROM l LEFT JOIN r ON k = y;
--   PLAN-EMPTY:
--    PLAN-NEXT:Project[x=col(l.x)]
--    PLAN-NEXT:  LeftJoin[col(l.k) = col(r.y)]
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:    Scan[r]
--   ROWS-EMPTY:
--    ROWS-NEXT:x
--    ROWS-NEXT:10
--    ROWS-NEXT:10
--    ROWS-NEXT:20
--    ROWS-NEXT:0
--      REPEATS:- 10

-- cannot-fail: the right input raises, though nothing reads it.
-- NOT-FIRED: DropLeftJoinRule
SELECT x FROM l LEFT JOIN (SELECT id, 1 / y AS q FROM r) r ON k = id;
--   PLAN-EMPTY:
--    PLAN-NEXT:Project[x=col(l.x)]
--    PLAN-NEXT:  LeftJoin[col(l.k) = col(id)]
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:    Project[id=col(r.id), q=1 / col(r.y)]
--    PLAN-NEXT:      Scan[r]
--    ROWS-NEXT:{{.*}}drop_left_join.sql:[[@LINE-7]]:39: runtime error: division by zero
--    ROWS-NEXT:SELECT x FROM l LEFT JOIN (SELECT id, 1 / y AS q FROM r) r ON k = id;
--    ROWS-NEXT:                                      ^~~~~
--         FAIL:- {{.*}}drop_left_join.sql:[[@LINE-10]]:39: runtime error: division by zero
--    FAIL-NEXT:+ x
--    FAIL-NEXT:+ 10
--    FAIL-NEXT:+ 20
--    FAIL-NEXT:+ 0

-- whole-input: a LIMIT over a join reads every row, and so meets x = 0.
-- NOT-FIRED: DropLeftJoinRule
SELECT 100 / x AS q FROM l LEFT JOIN r ON k = id LIMIT 1;
--   PLAN-EMPTY:
--    PLAN-NEXT:Limit[1]
--    PLAN-NEXT:  Project[q=100 / col(l.x)]
--    PLAN-NEXT:    LeftJoin[col(l.k) = col(r.id)]
--    PLAN-NEXT:      Scan[l]
--    PLAN-NEXT:      Scan[r]
--    ROWS-NEXT:{{.*}}drop_left_join.sql:[[@LINE-7]]:8: runtime error: division by zero
--    ROWS-NEXT:SELECT 100 / x AS q FROM l LEFT JOIN r ON k = id LIMIT 1;
--    ROWS-NEXT:       ^~~~~~~
--       PREFIX:- {{.*}}drop_left_join.sql:[[@LINE-10]]:8: runtime error: division by zero
--  PREFIX-NEXT:+ q
--  PREFIX-NEXT:+ 10
