-- RUN: %engines qe-run --format csv %s | %check

CREATE TABLE t (id BIGINT, g VARCHAR, a BIGINT);
INSERT INTO t VALUES
  (1, 'x', 20), (2, NULL, 5), (3, 'x', NULL), (4, 'x', 10), (5, NULL, 5), (6, 'x', 10), (7, 'x', NULL);

-- Rows keep their order. NULL keys form a partition, and are peers that sort last. Ties are
-- numbered in input order, share a rank, and leave a gap in RANK only.
SELECT id, ROW_NUMBER() OVER (PARTITION BY g ORDER BY a) AS n,
       RANK() OVER (PARTITION BY g ORDER BY a) AS rank,
       DENSE_RANK() OVER (PARTITION BY g ORDER BY a) AS dense
FROM t;
--      CHECK:id,n,rank,dense
-- CHECK-NEXT:1,3,3,2
-- CHECK-NEXT:2,1,1,1
-- CHECK-NEXT:3,4,4,3
-- CHECK-NEXT:4,1,1,1
-- CHECK-NEXT:5,2,1,1
-- CHECK-NEXT:6,2,1,1
-- CHECK-NEXT:7,5,4,3

-- Going down, NULL is first and ties still keep their order. Peers agree in every key.
SELECT id, ROW_NUMBER() OVER (ORDER BY a DESC) AS n, RANK() OVER (ORDER BY g, a DESC) AS rank FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:id,n,rank
-- CHECK-NEXT:1,3,3
-- CHECK-NEXT:2,6,6
-- CHECK-NEXT:3,1,1
-- CHECK-NEXT:4,4,4
-- CHECK-NEXT:5,7,6
-- CHECK-NEXT:6,5,4
-- CHECK-NEXT:7,2,1

-- Without ORDER BY, rows are numbered as they come, and all are peers.
SELECT ROW_NUMBER() OVER () AS n, RANK() OVER () AS rank, DENSE_RANK() OVER () AS dense
FROM t WHERE id > 4;
-- CHECK-EMPTY:
-- CHECK-NEXT:n,rank,dense
-- CHECK-NEXT:1,1,1
-- CHECK-NEXT:2,1,1
-- CHECK-NEXT:3,1,1

-- A frame changes no ranking.
SELECT id, RANK() OVER (ORDER BY a ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS rank,
       ROW_NUMBER() OVER (ORDER BY a RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS n
FROM t WHERE a < 20;
-- CHECK-EMPTY:
-- CHECK-NEXT:id,rank,n
-- CHECK-NEXT:2,1,1
-- CHECK-NEXT:4,3,3
-- CHECK-NEXT:5,1,2
-- CHECK-NEXT:6,3,4
