-- RUN: qe-plan --why-not FilterIntoJoinRule %s | %check
-- RUN: qe-plan --why-not FilterIntoJoinRule --disable-rule FilterIntoJoinRule -c "SELECT 1" | %check(OFF)
--         OFF:FilterIntoJoinRule is switched off
-- RUN: qe-plan --why-not FilterIntoJoinRule --rule-limit 0 -c "SELECT 1" | %check(LIMIT)
--       LIMIT:FilterIntoJoinRule did not fire within the rule limit
-- RUN: %exit 2 qe-plan --why-not FilterIntoJionRule -c "SELECT 1" 2>&1 | %check(TYPO)
--        TYPO:qe-plan: there is no rule 'FilterIntoJionRule'; did you mean 'FilterIntoJoinRule'?
--   TYPO-NEXT:Try 'qe-plan --help'.
-- RUN: qe-plan --why-not ExistsToSemiJoinRule -c "SELECT 1 WHERE FALSE = TRUE OR NULL OR EXISTS (SELECT 2)" | %check(NESTED)
--      NESTED:ExistsToSemiJoinRule did not fire
-- NESTED-NEXT:<command line>:1:16: policy whole-conjunct declined NULL::BOOLEAN OR (EXISTS subquery(1))
-- NESTED-NEXT:<command line>:1:16: policy whole-conjunct declined (FALSE = TRUE) OR NULL::BOOLEAN OR (EXISTS subquery(1))

CREATE TABLE t (a BIGINT, b BIGINT);
INSERT INTO t VALUES (1, 0), (2, 3);

-- A guard, at the join that it is about.
SELECT x.a FROM t x LEFT JOIN t y ON x.a = y.b WHERE y.a IS NULL;
--       CHECK:FilterIntoJoinRule did not fire
--  CHECK-NEXT:{{.*}}why_not.sql:[[@LINE-2]]:21: guard not-left-join declined LeftJoin[col(x.a) = col(y.b)]

-- A policy, at its conjunct, although the rule moved another.
SELECT x.a FROM t x JOIN t y ON x.a = y.b WHERE x.b > 1 AND (x.a = 1 OR y.a = 2);
-- CHECK-EMPTY:
--  CHECK-NEXT:FilterIntoJoinRule fired: #1, #3, #4
--  CHECK-NEXT:{{.*}}why_not.sql:[[@LINE-3]]:62: policy one-side-or-comparison declined (col(x.a) = 1) OR (col(y.a) = 2)

-- No filter stands over a join.
SELECT a FROM t WHERE a > 1;
-- CHECK-EMPTY:
--  CHECK-NEXT:FilterIntoJoinRule did not fire: its pattern matched nowhere
