-- RUN: qe-plan --no-header %s | %check(ALL)
-- RUN: qe-plan --no-header --rules ConstantFoldRule,ColumnPruningRule %s | %check(ONLY)
-- RUN: qe-plan --no-header --disable-rule JoinCommuteRule --disable-rule ColumnPruningRule %s \
-- RUN:   | %check(OFF)
-- RUN: qe-plan --no-header --rule-limit 1 %s | %check(FIRST)
-- RUN: qe-plan --no-header --rule-limit 0 %s | %check(BOUND)
-- RUN: qe-bind --no-header %s | %check(BOUND)

CREATE TABLE l (k BIGINT, unused BIGINT);
CREATE TABLE r (k BIGINT);
INSERT INTO l VALUES (1, 0);
INSERT INTO r VALUES (1), (2), (3);

-- One query with all rules, with two, with all but two, with one application and with none.
SELECT l.k + (1 + 1) AS n FROM l, r WHERE l.k = r.k;
--        ALL:Project[n=col(l.k) + 2]
--   ALL-NEXT:  InnerJoin[col(l.k) = col(r.k)]
--   ALL-NEXT:    Scan[r]
--   ALL-NEXT:    Scan[l, columns=[k]]
--       ONLY:Project[n=col(l.k) + 2]
--  ONLY-NEXT:  Filter[col(l.k) = col(r.k)]
--  ONLY-NEXT:    InnerJoin[]
--  ONLY-NEXT:      Scan[l, columns=[k]]
--  ONLY-NEXT:      Scan[r]
--        OFF:Project[n=col(l.k) + 2]
--   OFF-NEXT:  InnerJoin[col(l.k) = col(r.k)]
--   OFF-NEXT:    Scan[l]
--   OFF-NEXT:    Scan[r]
--      FIRST:Project[n=col(l.k) + 2]
-- FIRST-NEXT:  Filter[col(l.k) = col(r.k)]
-- FIRST-NEXT:    InnerJoin[]
-- FIRST-NEXT:      Scan[l]
-- FIRST-NEXT:      Scan[r]
--      BOUND:Project[n=col(l.k) + (1 + 1)]
-- BOUND-NEXT:  Filter[col(l.k) = col(r.k)]
-- BOUND-NEXT:    InnerJoin[]
-- BOUND-NEXT:      Scan[l]
-- BOUND-NEXT:      Scan[r]
