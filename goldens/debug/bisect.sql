-- RUN: qe-bisect %s | %check(SOUND)
--        SOUND:no mismatch: every plan agrees on both engines
-- RUN: %exit 3 qe-bisect --drop-guard JoinCommuteRule.unpinned %s | %check(MEMO)
-- RUN: %exit 3 qe-bisect --drop-guard AlwaysFalseFilterRule.keeps-subquery %s | %check(REWRITE)
-- RUN: %exit 3 qe-bisect --drop-guard JoinCommuteRule.inner-join %s | %check(INVALID)

CREATE TABLE t (a BIGINT);
INSERT INTO t VALUES (1), (2);

-- A memo rule that changes an order, after a sound rewrite.
SELECT ROW_NUMBER() OVER () AS n, x.a FROM t x, t y WHERE 1 = 1;
--         MEMO:query:
--    MEMO-NEXT:  SELECT ROW_NUMBER() OVER () AS n, x.a FROM t x, t y WHERE 1 = 1;
--    MEMO-NEXT:stage: memo
--    MEMO-NEXT:rule: JoinCommuteRule
--    MEMO-NEXT:application: 3
--    MEMO-NEXT:plan (- before, + after):
--    MEMO-NEXT:    InnerJoin[] order=pinned(window)
--    MEMO-NEXT:  -   Scan[t AS x] order=pinned(window)
--    MEMO-NEXT:      Scan[t AS y] order=pinned(window)
--    MEMO-NEXT:  +   Scan[t AS x] order=pinned(window)
--    MEMO-NEXT:rows (- right, + wrong):
--    MEMO-NEXT:  - (2, 1)
--    MEMO-NEXT:  - (3, 2)
--    MEMO-NEXT:  + (2, 2)
--    MEMO-NEXT:  + (3, 1)

-- A rewrite that hides an error.
SELECT a FROM t WHERE FALSE AND a = (SELECT a FROM t);
--      REWRITE:query:
-- REWRITE-NEXT:  SELECT a FROM t WHERE FALSE AND a = (SELECT a FROM t);
-- REWRITE-NEXT:stage: rewrite
-- REWRITE-NEXT:rule: AlwaysFalseFilterRule
-- REWRITE-NEXT:application: 1
-- REWRITE-NEXT:plan (- before, + after):
-- REWRITE-NEXT:  - Filter[FALSE, col(t.a) = subquery(1)]
-- REWRITE-NEXT:  -   Subquery[1, position=36]
-- REWRITE-NEXT:  -     Project[a=col(t.a)]
-- REWRITE-NEXT:  -       Scan[t]
-- REWRITE-NEXT:  + Filter[FALSE]
-- REWRITE-NEXT:      Scan[t]
-- REWRITE-NEXT:rows (- right, + wrong):
-- REWRITE-NEXT:  - error: scalar subquery at position 36 returned more than one row

-- A rule that makes an invalid plan.
SELECT a FROM t WHERE a IN (SELECT a + 1 FROM t);
--      INVALID:query:
-- INVALID-NEXT:  SELECT a FROM t WHERE a IN (SELECT a + 1 FROM t);
-- INVALID-NEXT:stage: memo
-- INVALID-NEXT:rule: JoinCommuteRule
-- INVALID-NEXT:application: 3
-- INVALID-NEXT:plan (- before, + after):
-- INVALID-NEXT:    SemiJoin[col(t.a) = col("a + 1")]
-- INVALID-NEXT:  -   Scan[t]
-- INVALID-NEXT:      Project["a + 1"=col(t.a) + 1]
-- INVALID-NEXT:        Scan[t]
-- INVALID-NEXT:  +   Scan[t]
-- INVALID-NEXT:error:
-- INVALID-NEXT:  the optimizer: after JoinCommuteRule: invalid plan: its columns have changed
