-- RUN: qe-plan --emit sql --plan bound --dialect spark %s | %match
CREATE TABLE t (a BIGINT);

-- Spark's IN is FALSE where it should be NULL, which a filter cannot tell.
SELECT a FROM t WHERE a NOT IN (SELECT a FROM t);
-- CHECK:WHERE {{[^ ]*}} NOT IN (

-- A value can, and is NULL unless one of the two is TRUE.
SELECT a IN (SELECT a FROM t) AS found FROM t;
-- CHECK:  CASE WHEN {{[^ ]*}} IN (
-- CHECK:{{ *}}) THEN TRUE WHEN {{[^ ]*}} NOT IN (
-- CHECK:{{ *}}) THEN FALSE END AS `found`
