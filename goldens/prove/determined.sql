-- Queries that pick among rows, and whose rows SQL determines all the same.
-- RUN: qe-check %s | grep '^  ' | sed 's/ at [0-9:]*:/:/' | %check

CREATE TABLE c (id BIGINT PRIMARY KEY, name VARCHAR, email VARCHAR UNIQUE);
CREATE TABLE o (id BIGINT PRIMARY KEY, cid BIGINT NOT NULL REFERENCES c, amt DOUBLE, day DATE);

SELECT cid, rank() OVER (ORDER BY day), SUM(amt) OVER (ORDER BY day) FROM o ORDER BY day;
--      CHECK:  Nothing in it picks among rows.

-- A key settles the order, even one that the answer does not show or that a condition completes.
SELECT amt FROM o ORDER BY day, id LIMIT 3;
-- CHECK-NEXT:  LIMIT: no rows tie, by the key (o.id).
SELECT amt FROM o WHERE id = 7 LIMIT 1;
-- CHECK-NEXT:  Nothing in it picks among rows.
SELECT cid, SUM(amt) AS total FROM o GROUP BY cid ORDER BY total, cid LIMIT 3;
-- CHECK-NEXT:  LIMIT: no rows tie, by the key (cid).
SELECT lag(amt) OVER (ORDER BY id) FROM o;
-- CHECK-NEXT:  LAG: no rows tie, by the key (o.id).

SELECT id FROM c WHERE email IS NOT NULL ORDER BY email LIMIT 1;
-- CHECK-NEXT:  LIMIT: no rows tie, by the key (c.email).
SELECT amt FROM (SELECT amt, row_number() OVER (ORDER BY id) AS n FROM o) ORDER BY n LIMIT 1;
-- CHECK-NEXT:  ROW_NUMBER: no rows tie, by the key (o.id).
-- CHECK-NEXT:  LIMIT: no rows tie, by the key (ROW_NUMBER() OVER (ORDER BY id)).
SELECT arg_max(day, amt ORDER BY id) OVER (ORDER BY id) FROM o;
-- CHECK-NEXT:  ARG_MAX: no rows tie, by the key (o.id).

-- The rows that tie are alike in all that is read of them.
SELECT amt FROM o ORDER BY amt LIMIT 1;
-- CHECK-NEXT:  LIMIT: rows that tie agree in all that is read of them.
SELECT year(day) FROM o ORDER BY day LIMIT 1;
-- CHECK-NEXT:  LIMIT: rows that tie agree in all that is read of them.
SELECT name FROM o JOIN c ON c.id = cid ORDER BY cid LIMIT 2;
-- CHECK-NEXT:  LIMIT: rows that tie agree in all that is read of them.
SELECT name FROM o LEFT JOIN c ON c.id = cid ORDER BY cid LIMIT 2;
-- CHECK-NEXT:  LIMIT: rows that tie agree in all that is read of them.
SELECT COUNT(*) FROM (SELECT * FROM o LIMIT 5);
-- CHECK-NEXT:  LIMIT: rows that tie agree in all that is read of them.
SELECT name FROM c WHERE EXISTS (SELECT amt FROM o WHERE cid = c.id LIMIT 1);
-- CHECK-NEXT:  LIMIT: rows that tie agree in all that is read of them.
SELECT DISTINCT ON (cid) cid, day FROM o ORDER BY cid, day;
-- CHECK-NEXT:  DISTINCT ON: rows that tie agree in all that is read of them.
SELECT day, row_number() OVER (ORDER BY day) FROM o;
-- CHECK-NEXT:  ROW_NUMBER: rows that tie agree in all that is read of them.
SELECT string_agg(name, ',' ORDER BY name) FROM c;
-- CHECK-NEXT:  STRING_AGG: rows that tie agree in all that is read of them.
SELECT cid, any_value(name) FROM o JOIN c ON c.id = cid GROUP BY cid;
-- CHECK-NEXT:  ANY_VALUE: rows that tie agree in all that is read of them.
SELECT arg_max(amt, id) FROM o;
-- CHECK-NEXT:  ARG_MAX: no rows tie, by the key (o.id).

-- Nothing reads the pick.
SELECT id FROM (SELECT id, row_number() OVER () AS n FROM o);
-- CHECK-NEXT:  Nothing in it picks among rows.

-- No key settles these, and no rows show them to be open.
SELECT id FROM o ORDER BY -id LIMIT 1;
-- CHECK-NEXT:  LIMIT: no key settles it, but no rows were found on which it matters.
-- CHECK-NEXT:  To settle it, add o.id to its ORDER BY.
SELECT random() FROM o;
-- CHECK-NEXT:  A random choice: each engine draws its own numbers.

-- Either window alone would be determined, but an engine may pair their numbers in two ways.
SELECT row_number() OVER (ORDER BY cid), row_number() OVER (ORDER BY cid DESC), cid FROM o;
-- CHECK-NEXT:  ROW_NUMBER: no key settles it, but no rows were found on which it matters.
-- CHECK-NEXT:  To settle it, add o.id to its ORDER BY.
