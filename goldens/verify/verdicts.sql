-- RUN: %exit 1 qe-run --verify --keep-going --format csv %s 2>&1 | %check

CREATE TABLE t (a BIGINT, b BIGINT);
INSERT INTO t VALUES (1, 0), (2, NULL), (2, 1);

-- What was covered comes first, and then the result.
SELECT x.a FROM t x JOIN t y ON x.a = y.b;
--      CHECK:verified: plans=3 alternatives=2 paths=12
-- CHECK-NEXT:x.a
-- CHECK-NEXT:1

-- A query that fails on every path is verified too.
SELECT a / b FROM t;
-- CHECK-NEXT:verified: plans=1 alternatives=1 paths=4
-- CHECK-NEXT:{{.*}}verdicts.sql:[[@LINE-2]]:8: runtime error: division by zero
-- CHECK-NEXT:SELECT a / b FROM t;
-- CHECK-NEXT:       ^~~~~

-- EXPLAIN runs nothing, so it is not.
EXPLAIN SELECT 1;
-- CHECK-NEXT:incomplete: plans=0 alternatives=0 paths=0; EXPLAIN runs no plan
-- CHECK-EMPTY:
-- CHECK-NEXT:plan
-- CHECK-NEXT:bound plan:
-- CHECK-NEXT:"  Project[""1""=1]"
-- CHECK-NEXT:"    Values[columns=[], rows=[()]]"
-- CHECK-NEXT:memo:
-- CHECK-NEXT:"  groups=2 iterations=1 reached_fixpoint=true"
-- CHECK-NEXT:fired rules:
-- CHECK-NEXT:"  none"
-- CHECK-NEXT:chosen plan:
-- CHECK-NEXT:"  Project[""1""=1] rows=1.00 cost=1.25"
-- CHECK-NEXT:"    Values[columns=[], rows=[()]] rows=1.00 cost=1.00"
-- CHECK-NEXT:total cost: 1.25

-- Nor is one whose memo is only sampled.
SELECT COUNT(*) FROM t a JOIN t b ON a.a = b.b JOIN t c ON a.a = c.b JOIN t d ON a.a = d.b JOIN t e ON a.a = e.b JOIN t f ON a.a = f.b WHERE a.a = 9;
-- CHECK-NEXT:incomplete: plans=984 alternatives=983 paths=3936; the memo has more alternatives than the 983 that were sampled
-- CHECK-EMPTY:
-- CHECK-NEXT:COUNT(*)
-- CHECK-NEXT:0
