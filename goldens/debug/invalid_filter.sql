-- A rule that makes an invalid plan is named, and printing that plan derives nothing from it.
-- RUN: %exit 3 qe-bisect --drop-guard FilterThroughAggregateRule.reads-only-keys %s | FileCheck %s
-- CHECK: rule: FilterThroughAggregateRule

CREATE TABLE t (a BIGINT);
INSERT INTO t VALUES (0), (2);
SELECT a FROM t GROUP BY a HAVING 1 / a > 0 AND MAX(a) <> 0;
