-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check

CREATE TABLE trades (sym VARCHAR, at BIGINT);
CREATE TABLE prices (sym VARCHAR, at BIGINT, price BIGINT);
INSERT INTO trades VALUES ('a', 1), ('a', 4), ('a', 9), ('b', 4), ('a', NULL);
INSERT INTO prices VALUES ('a', 7, 20), ('a', 4, 10), ('a', 2, 30), ('b', 5, 50), ('a', NULL, 0);

-- The latest price at or before each trade.
SELECT t.sym, t.at, price FROM trades t ASOF JOIN prices p ON t.sym = p.sym AND t.at >= p.at ORDER BY 1, 2;
--      CHECK:t.sym,t.at,price
-- CHECK-NEXT:a,4,10
-- CHECK-NEXT:a,9,20

-- The first price after it, and the trades that have none.
SELECT t.sym, t.at, price FROM trades t ASOF LEFT JOIN prices p ON t.sym = p.sym AND p.at > t.at ORDER BY 1, 2;
-- CHECK-EMPTY:
-- CHECK-NEXT:t.sym,t.at,price
-- CHECK-NEXT:a,1,30
-- CHECK-NEXT:a,4,20
-- CHECK-NEXT:a,9,
-- CHECK-NEXT:a,,
-- CHECK-NEXT:b,4,50

-- USING takes its last column for the time, and shows the left row's.
SELECT * FROM trades ASOF JOIN prices USING (sym, at) ORDER BY 1, 2;
-- CHECK-EMPTY:
-- CHECK-NEXT:sym,at,price
-- CHECK-NEXT:a,4,10
-- CHECK-NEXT:a,9,20

-- A nearer row that fails a condition does not hide the others.
SELECT t.at, price FROM trades t ASOF JOIN prices p ON t.sym = p.sym AND t.at >= p.at AND price > 25 ORDER BY 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:t.at,price
-- CHECK-NEXT:4,30
-- CHECK-NEXT:9,30

-- Of rows that tie, the first matches.
SELECT name FROM (VALUES (5)) l(at) ASOF JOIN (VALUES (3, 'first'), (3, 'second')) r(at, name) USING (at);
-- CHECK-EMPTY:
-- CHECK-NEXT:name
-- CHECK-NEXT:first

-- It is still a name, unless a join follows.
SELECT asof.at FROM trades asof WHERE sym = 'b';
-- CHECK-EMPTY:
-- CHECK-NEXT:asof.at
-- CHECK-NEXT:4

-- It needs one inequality, and no more.
SELECT 1 FROM trades t ASOF JOIN prices p ON t.sym = p.sym;
-- CHECK-NEXT:{{.*}}as_of_join.sql:[[@LINE-1]]:24: bind error: an ASOF JOIN needs an inequality between its tables, as in ON l.time >= r.time
-- CHECK-NEXT:SELECT 1 FROM trades t ASOF JOIN prices p ON t.sym = p.sym;
-- CHECK-NEXT:                       ^~~~~~~~~
SELECT 1 FROM trades t ASOF JOIN prices p ON t.at >= p.at AND t.at < p.price;
-- CHECK-NEXT:{{.*}}as_of_join.sql:[[@LINE-1]]:63: bind error: beside its one inequality, an ASOF JOIN may compare its tables only with =
-- CHECK-NEXT:SELECT 1 FROM trades t ASOF JOIN prices p ON t.at >= p.at AND t.at < p.price;
-- CHECK-NEXT:                                                              ^~~~~~~~~~~~~~
-- CHECK-NEXT:test this in WHERE, or use LEFT JOIN LATERAL (SELECT ... ORDER BY ... LIMIT 1)
