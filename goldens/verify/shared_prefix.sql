-- Whether a LIMIT stops before an error depends on the order of the rows that a CTE's join gives.
-- So that join is pinned, and every plan gives the one answer.
-- RUN: qe-run --verify --format csv %s 2>&1 | %match

CREATE TABLE t (a BIGINT);
INSERT INTO t VALUES (1), (0);
CREATE TABLE u (a BIGINT);
INSERT INTO u VALUES (0), (1), (2), (3);

WITH c AS (SELECT t.a FROM t JOIN u ON t.a = u.a)
SELECT 6 / a AS q FROM c UNION ALL SELECT a FROM c LIMIT 1;
--      CHECK:verified: {{.*}}
-- CHECK-NEXT:q
-- CHECK-NEXT:6
