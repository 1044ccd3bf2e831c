-- RUN: qe-plan --no-header --stage canonical %s | %check(CANON)
-- RUN: qe-plan --no-header --stage rewritten %s | %check(SIMPLE)
-- RUN: qe-plan --no-header %s | %check(BEST)

CREATE TABLE l (k BIGINT, unused BIGINT);
CREATE TABLE r (k BIGINT);
INSERT INTO l VALUES (1, 0);
INSERT INTO r VALUES (1), (2), (3);

-- Canonical is the bound plan, rewritten is only simplified, and best is pushed down and pruned.
SELECT l.k FROM l, r WHERE l.k = r.k AND 1 < 2;
--       CANON:Project[l.k=col(l.k)]
--  CANON-NEXT:  Filter[col(l.k) = col(r.k), 1 < 2]
--  CANON-NEXT:    InnerJoin[]
--  CANON-NEXT:      Scan[l]
--  CANON-NEXT:      Scan[r]
--      SIMPLE:Project[l.k=col(l.k)]
-- SIMPLE-NEXT:  Filter[col(l.k) = col(r.k)]
-- SIMPLE-NEXT:    InnerJoin[]
-- SIMPLE-NEXT:      Scan[l]
-- SIMPLE-NEXT:      Scan[r]
--        BEST:Project[l.k=col(l.k)]
--   BEST-NEXT:  InnerJoin[col(l.k) = col(r.k)]
--   BEST-NEXT:    Scan[r]
--   BEST-NEXT:    Scan[l, columns=[k]]
