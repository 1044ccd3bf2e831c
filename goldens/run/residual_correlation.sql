-- The vectorized engine alone refuses a subquery that is still correlated. By default it runs.
-- RUN: %exit 1 qe-run --engine vectorized --disable-rule UnnestSubqueryRule --keep-going --format csv %s 2>&1 | %check(VECTOR)
-- RUN: qe-run --disable-rule UnnestSubqueryRule --format csv %s | %check(AUTO)
-- RUN: qe-run --engine vectorized --format csv %s | %check(AUTO)
-- RUN: qe-run --engine interpreted --format csv %s | %check(AUTO)

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
INSERT INTO l VALUES (1, 10), (2, 20);
INSERT INTO r VALUES (1, 10);

-- This one becomes a join.
SELECT k FROM l WHERE EXISTS (SELECT 1 FROM r WHERE r.k = l.k);
--      VECTOR:k
-- VECTOR-NEXT:1
--        AUTO:k
--   AUTO-NEXT:1

-- Without general unnesting a scalar subquery does not, nor one under OR.
SELECT k FROM l WHERE x > (SELECT MAX(y) FROM r WHERE r.k < l.k);
-- VECTOR-NEXT:{{.*}}residual_correlation.sql:[[@LINE-1]]:27: unsupported error: vectorized execution does not support residual correlated subqueries at position 26
-- VECTOR-NEXT:SELECT k FROM l WHERE x > (SELECT MAX(y) FROM r WHERE r.k < l.k);
-- VECTOR-NEXT:                          ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
--  AUTO-EMPTY:
--   AUTO-NEXT:k
--   AUTO-NEXT:2
SELECT k FROM l WHERE k = 2 OR x IN (SELECT y FROM r WHERE r.k = l.k);
-- VECTOR-NEXT:{{.*}}residual_correlation.sql:[[@LINE-1]]:37: unsupported error: vectorized execution does not support residual correlated subqueries at position 36
-- VECTOR-NEXT:SELECT k FROM l WHERE k = 2 OR x IN (SELECT y FROM r WHERE r.k = l.k);
-- VECTOR-NEXT:                                    ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
--  AUTO-EMPTY:
--   AUTO-NEXT:k
--   AUTO-NEXT:1
--   AUTO-NEXT:2

-- One inside an uncorrelated subquery is refused at its own position.
SELECT (SELECT MAX(k) FROM l WHERE EXISTS (SELECT 1 FROM r WHERE y < x)) AS k;
-- VECTOR-NEXT:{{.*}}residual_correlation.sql:[[@LINE-1]]:43: unsupported error: vectorized execution does not support residual correlated subqueries at position 42
-- VECTOR-NEXT:SELECT (SELECT MAX(k) FROM l WHERE EXISTS (SELECT 1 FROM r WHERE y < x)) AS k;
-- VECTOR-NEXT:                                          ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~
--  AUTO-EMPTY:
--   AUTO-NEXT:k
--   AUTO-NEXT:2
