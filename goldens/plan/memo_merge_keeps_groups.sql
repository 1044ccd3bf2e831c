-- RUN: %engines qe-run --format csv %s | %check

CREATE TABLE t (a BIGINT, c BIGINT);
INSERT INTO t VALUES (1, 0);

-- A merge finds a group's only expression in a group above it too. The lower one must keep it.
SELECT c FROM t WHERE a <> 0 GROUP BY c HAVING COUNT(*) <> c AND c = 0 AND -1 > 0;
--      CHECK:c
