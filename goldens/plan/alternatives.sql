-- RUN: qe-plan --stage alternatives --no-header %s | %check(PLAN)
-- RUN: qe-plan --stage alternatives %s | %engines qe-run --from plan --format csv | %check(ALL)
-- RUN: qe-run --plan 1 --format csv %s | %check(ONE)
-- RUN: %exit 1 qe-run --plan 2 %s 2>&1 | %check(NONE)

CREATE TABLE l (a BIGINT);
CREATE TABLE r (b BIGINT);
INSERT INTO l VALUES (1), (2);
INSERT INTO r VALUES (3), (4);

-- Alternative 0 is the bound plan. Each one runs as given, in its own row order.
SELECT a, b FROM l, r;
--      PLAN:-- alternative 0
-- PLAN-NEXT:Project[a=col(l.a), b=col(r.b)]
-- PLAN-NEXT:  InnerJoin[]
-- PLAN-NEXT:    Scan[l]
-- PLAN-NEXT:    Scan[r]
-- PLAN-NEXT:-- alternative 1
-- PLAN-NEXT:Project[a=col(l.a), b=col(r.b)]
-- PLAN-NEXT:  InnerJoin[]
-- PLAN-NEXT:    Scan[r]
-- PLAN-NEXT:    Scan[l]
--       ALL:a,b
--  ALL-NEXT:1,3
--  ALL-NEXT:1,4
--  ALL-NEXT:2,3
--  ALL-NEXT:2,4
-- ALL-EMPTY:
--  ALL-NEXT:a,b
--  ALL-NEXT:1,3
--  ALL-NEXT:2,3
--  ALL-NEXT:1,4
--  ALL-NEXT:2,4
--       ONE:a,b
--  ONE-NEXT:1,3
--  ONE-NEXT:2,3
--  ONE-NEXT:1,4
--  ONE-NEXT:2,4
--      NONE:{{.*}}alternatives.sql:[[@LINE-27]]:1: input error: there is no alternative 2: this query's last is 1
-- NONE-NEXT:SELECT a, b FROM l, r;
-- NONE-NEXT:^
