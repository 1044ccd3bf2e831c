-- Which scans a join's keys may filter, and which input runs first.
-- RUN: qe-plan --stage physical --rules '' %s | grep 'Join\[' | %check(PLAN)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --rules '' %s | %check(ROWS)

CREATE TABLE few (k BIGINT);
CREATE TABLE many (k BIGINT, x BIGINT);
CREATE TABLE other (k BIGINT);
INSERT INTO few VALUES (2), (NULL);
INSERT INTO many VALUES (1, 0), (2, 5), (3, 1), (4, 1), (5, 1), (NULL, 7);
INSERT INTO other VALUES (1), (2), (3), (4), (5), (6);

-- Keys pass through a grouping by them, and along equalities to a third table.
SELECT g.n FROM (SELECT m.k, COUNT(*) AS n FROM many m JOIN other o ON m.k = o.k GROUP BY m.k) g
JOIN few ON g.k = few.k;
--      PLAN:  HashInnerJoin[probe=[col(m.k)], build=[col(few.k)]] filters=[m.k, o.k]
-- PLAN-NEXT:        HashInnerJoin[probe=[col(m.k)], build=[col(o.k)]] filters=[m.k]
--      ROWS:g.n
-- ROWS-NEXT:1

-- A small left input runs first. It keeps its rows without a match, so only the right is filtered.
SELECT few.k, x FROM few LEFT JOIN many ON few.k = many.k;
-- PLAN-NEXT:  HashLeftJoin[probe=[col(few.k)], build=[col(many.k)]] left-first filters=[many.k]
-- ROWS-EMPTY:
-- ROWS-NEXT:few.k,x
-- ROWS-NEXT:2,5
-- ROWS-NEXT:,

-- Nor does an anti join filter its left.
SELECT COUNT(*) AS n FROM many LEFT ANTI JOIN few ON few.k = many.k;
-- PLAN-NEXT:    HashAntiJoin[probe=[col(many.k)], build=[col(few.k)]]
-- ROWS-EMPTY:
-- ROWS-NEXT:n
-- ROWS-NEXT:5

-- A skipped row could hide an error.
SELECT q FROM (SELECT k, 10 / x AS q FROM many) m JOIN few ON m.k = few.k;
-- PLAN-NEXT:  HashInnerJoin[probe=[col(k)], build=[col(few.k)]]
-- ROWS-NEXT:{{.*}}key_filters.sql:[[@LINE-2]]:26: runtime error: division by zero
-- ROWS-NEXT:SELECT q FROM (SELECT k, 10 / x AS q FROM many) m JOIN few ON m.k = few.k;
-- ROWS-NEXT:                         ^~~~~~

-- Or change which rows a LIMIT takes, or a window counts.
SELECT m.k FROM (SELECT k FROM many LIMIT 1) m JOIN few ON m.k = few.k;
-- PLAN-NEXT:  HashInnerJoin[probe=[col(k)], build=[col(few.k)]]
-- ROWS-EMPTY:
-- ROWS-NEXT:m.k

SELECT n FROM (SELECT k, COUNT(*) OVER () AS n FROM many) m JOIN few ON m.k = few.k;
-- PLAN-NEXT:  HashInnerJoin[probe=[col(k)], build=[col(few.k)]]
-- ROWS-EMPTY:
-- ROWS-NEXT:n
-- ROWS-NEXT:6

-- Where NULL matches NULL, keys with a NULL filter nothing.
SELECT x FROM many JOIN few ON many.k IS NOT DISTINCT FROM few.k;
-- PLAN-NEXT:  HashInnerJoin[probe=[col(many.k)], build=[col(few.k)]] filters=[many.k]
-- ROWS-EMPTY:
-- ROWS-NEXT:x
-- ROWS-NEXT:5
-- ROWS-NEXT:7
