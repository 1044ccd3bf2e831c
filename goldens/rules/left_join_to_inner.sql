-- An inner join pays off by letting filters down, so FilterIntoJoinRule runs too.
-- RUN: qe-plan --no-header --rules LeftJoinToInnerRule,FilterIntoJoinRule %s | %check(PLAN)
-- RUN: %fired --rules LeftJoinToInnerRule,FilterIntoJoinRule %s
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --plan bound %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --rules LeftJoinToInnerRule,FilterIntoJoinRule %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)
-- RUN: %without LeftJoinToInnerRule.rejects-null --rules LeftJoinToInnerRule,FilterIntoJoinRule %s | %check(NULLS)
-- RUN: %without LeftJoinToInnerRule.conjunct-cannot-fail --rules LeftJoinToInnerRule,FilterIntoJoinRule %s | %check(FAIL)

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
INSERT INTO l VALUES (1, 1), (2, 0), (3, 1), (4, 1);
INSERT INTO r VALUES (1, 5), (9, 0);

-- A comparison of a right column rejects the NULL-extended rows.
-- FIRED: LeftJoinToInnerRule
SELECT l.k FROM l LEFT JOIN r ON l.k = r.k WHERE y > 0;
--       PLAN:Project[l.k=col(l.k)]
--  PLAN-NEXT:  InnerJoin[col(l.k) = col(r.k)]
--  PLAN-NEXT:    Scan[l]
--  PLAN-NEXT:    Filter[col(r.y) > 0]
--  PLAN-NEXT:      Scan[r]
--       ROWS:l.k
--  ROWS-NEXT:1

-- So does an OR whose every arm does.
-- FIRED: LeftJoinToInnerRule
SELECT l.k FROM l LEFT JOIN r ON l.k = r.k WHERE y = 5 OR r.k = 9;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[l.k=col(l.k)]
--  PLAN-NEXT:  Filter[(col(r.y) = 5) OR (col(r.k) = 9)]
--  PLAN-NEXT:    InnerJoin[col(l.k) = col(r.k)]
--  PLAN-NEXT:      Scan[l]
--  PLAN-NEXT:      Scan[r]
-- ROWS-EMPTY:
--  ROWS-NEXT:l.k
--  ROWS-NEXT:1

-- rejects-null: IS NULL keeps exactly the extended rows.
-- NOT-FIRED: LeftJoinToInnerRule
SELECT l.k AS unmatched FROM l LEFT JOIN r ON l.k = r.k WHERE y IS NULL;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[unmatched=col(l.k)]
--  PLAN-NEXT:  Filter[col(r.y) IS NULL]
--  PLAN-NEXT:    LeftJoin[col(l.k) = col(r.k)]
--  PLAN-NEXT:      Scan[l]
--  PLAN-NEXT:      Scan[r]
-- ROWS-EMPTY:
--  ROWS-NEXT:unmatched
--  ROWS-NEXT:2
--  ROWS-NEXT:3
--  ROWS-NEXT:4
--      NULLS:- 2
-- NULLS-NEXT:- 3
-- NULLS-NEXT:- 4

-- rejects-null: one arm of this OR holds on an extended row.
-- NOT-FIRED: LeftJoinToInnerRule
SELECT l.k AS either FROM l LEFT JOIN r ON l.k = r.k WHERE y = 5 OR x = 0;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[either=col(l.k)]
--  PLAN-NEXT:  Filter[(col(r.y) = 5) OR (col(l.x) = 0)]
--  PLAN-NEXT:    LeftJoin[col(l.k) = col(r.k)]
--  PLAN-NEXT:      Scan[l]
--  PLAN-NEXT:      Scan[r]
-- ROWS-EMPTY:
--  ROWS-NEXT:either
--  ROWS-NEXT:1
--  ROWS-NEXT:2
-- NULLS-NEXT:- 2

-- conjunct-cannot-fail: the division raises on an extended row, which an inner join lacks.
-- NOT-FIRED: LeftJoinToInnerRule
SELECT l.k FROM l LEFT JOIN r ON l.k = r.k WHERE y = 5 / x;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[l.k=col(l.k)]
--  PLAN-NEXT:  Filter[col(r.y) = (5 / col(l.x))]
--  PLAN-NEXT:    LeftJoin[col(l.k) = col(r.k)]
--  PLAN-NEXT:      Scan[l]
--  PLAN-NEXT:      Scan[r]
--  ROWS-NEXT:{{.*}}left_join_to_inner.sql:[[@LINE-7]]:54: runtime error: division by zero
--  ROWS-NEXT:SELECT l.k FROM l LEFT JOIN r ON l.k = r.k WHERE y = 5 / x;
--  ROWS-NEXT:                                                     ^~~~~
--       FAIL:- {{.*}}left_join_to_inner.sql:[[@LINE-10]]:54: runtime error: division by zero
--  FAIL-NEXT:+ l.k
--  FAIL-NEXT:+ 1

-- Arithmetic on a NULL is NULL, so this rejects the extended rows too.
-- FIRED: LeftJoinToInnerRule
SELECT l.k FROM l LEFT JOIN r ON l.k = r.k WHERE r.y + 1 > l.x;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[l.k=col(l.k)]
--  PLAN-NEXT:  Filter[(col(r.y) + 1) > col(l.x)]
--  PLAN-NEXT:    InnerJoin[col(l.k) = col(r.k)]
--  PLAN-NEXT:      Scan[l]
--  PLAN-NEXT:      Scan[r]
-- ROWS-EMPTY:
--  ROWS-NEXT:l.k
--  ROWS-NEXT:1

-- The condition of an inner join rejects them as well.
-- FIRED: LeftJoinToInnerRule
SELECT l.k FROM l LEFT JOIN r ON l.k = r.k JOIN (VALUES (5)) wanted (y) ON wanted.y = r.y;
-- PLAN-EMPTY:
--  PLAN-NEXT:Project[l.k=col(l.k)]
--  PLAN-NEXT:  InnerJoin[col(column1) = col(r.y)]
--  PLAN-NEXT:    InnerJoin[col(l.k) = col(r.k)]
--  PLAN-NEXT:      Scan[l]
--  PLAN-NEXT:      Scan[r]
--  PLAN-NEXT:    Values[columns=[column1 BIGINT], rows=[(5)]]
-- ROWS-EMPTY:
--  ROWS-NEXT:l.k
--  ROWS-NEXT:1
