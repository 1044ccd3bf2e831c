-- RUN: %engines qe-run %s | %check
-- RUN: %engines qe-run --plan bound %s | %check

CREATE TABLE l (id BIGINT, n BIGINT, s VARCHAR, d DATE);
CREATE TABLE r (id BIGINT, n BIGINT, m DECIMAL(5,2), f DOUBLE, s VARCHAR, t TIMESTAMP);
INSERT INTO l VALUES
  (1, 1, '', '2024-01-01'),
  (2, -9223372036854775808, 'a string too long to be stored inline', '2024-01-02'),
  (3, 9223372036854775807, 'a string too long to be stored inlinE', NULL);
INSERT INTO r VALUES
  (4, 9223372036854775807, 1.00, 1.5e0, 'a string too long to be stored inline', '2024-01-01'),
  (5, -9223372036854775808, 1.01, 1e0, '', '2024-01-02 00:00:01'),
  (6, 1, NULL, NULL, NULL, NULL);

-- Keys may span the whole of BIGINT.
SELECT l.id, r.id FROM l JOIN r ON l.n = r.n ORDER BY 1;
--      CHECK:l.id | r.id
-- CHECK-NEXT:-----+-----
-- CHECK-NEXT:   1 |    6
-- CHECK-NEXT:   2 |    5
-- CHECK-NEXT:   3 |    4
-- CHECK-NEXT:(3 rows)

-- Strings match on every byte, and the empty string is not NULL.
SELECT l.id, r.id FROM l JOIN r ON l.s = r.s ORDER BY 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:l.id | r.id
-- CHECK-NEXT:-----+-----
-- CHECK-NEXT:   1 |    5
-- CHECK-NEXT:   2 |    4
-- CHECK-NEXT:(2 rows)

-- Keys of different types meet in the wider one.
SELECT l.id, r.id FROM l JOIN r ON l.n = r.m;
-- CHECK-EMPTY:
-- CHECK-NEXT:l.id | r.id
-- CHECK-NEXT:-----+-----
-- CHECK-NEXT:   1 |    4
-- CHECK-NEXT:(1 row)
SELECT l.id, r.id FROM l JOIN r ON l.n = r.f;
-- CHECK-EMPTY:
-- CHECK-NEXT:l.id | r.id
-- CHECK-NEXT:-----+-----
-- CHECK-NEXT:   1 |    5
-- CHECK-NEXT:(1 row)
SELECT l.id, r.id FROM l JOIN r ON l.d = r.t;
-- CHECK-EMPTY:
-- CHECK-NEXT:l.id | r.id
-- CHECK-NEXT:-----+-----
-- CHECK-NEXT:   1 |    4
-- CHECK-NEXT:(1 row)

-- A key may have several parts, and they may be computed.
SELECT l.id, r.id FROM l JOIN r ON l.id + 2 = r.id AND l.s = r.s;
-- CHECK-EMPTY:
-- CHECK-NEXT:l.id | r.id
-- CHECK-NEXT:-----+-----
-- CHECK-NEXT:   2 |    4
-- CHECK-NEXT:(1 row)
