-- In CSV, a row that is a single NULL is a blank line, like the gap between two results.
-- RUN: %without LeftJoinToInnerRule.rejects-null %s | %check

SELECT 1 AS before;

SELECT b FROM (VALUES (1)) l (a) LEFT JOIN (VALUES (2)) r (b) ON a = b WHERE b IS NULL;
-- CHECK:- NULL

SELECT NULL AS after;
