-- An update rewrites the plans below, and leaves the claims about rules as they are.
-- RUN: %fired %s
-- RUN: qe-plan --no-header %s | %check

CREATE TABLE l (a BIGINT); INSERT INTO l VALUES (1), (2), (3);
CREATE TABLE r (a BIGINT); INSERT INTO r VALUES (0), (1);

-- The filter rejects the NULL-extended rows.
-- FIRED: LeftJoinToInnerRule, FilterIntoJoinRule
SELECT l.a FROM l LEFT JOIN r ON l.a = r.a WHERE r.a > 0;
--      CHECK:Project[l.a=col(l.a)]
-- CHECK-NEXT:  InnerJoin[col(l.a) = col(r.a)]
-- CHECK-NEXT:    Scan[l]
-- CHECK-NEXT:    Filter[col(r.a) > 0]
-- CHECK-NEXT:      Scan[r]

-- This one keeps them.
-- NOT-FIRED: LeftJoinToInnerRule
SELECT l.a FROM l LEFT JOIN r ON l.a = r.a WHERE r.a IS NULL;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[l.a=col(l.a)]
-- CHECK-NEXT:  Filter[col(r.a) IS NULL]
-- CHECK-NEXT:    LeftJoin[col(l.a) = col(r.a)]
-- CHECK-NEXT:      Scan[l]
-- CHECK-NEXT:      Scan[r]
