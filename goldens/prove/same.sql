-- Pairs that are the same. Each is proved, or else the solver rules out a counterexample.
-- RUN: qe-equiv --tries 0 --max-rows 2 %s | grep -E '^-- (verdict|No)' | %match

CREATE TABLE c (id BIGINT PRIMARY KEY, name VARCHAR, vip BOOLEAN);
CREATE TABLE o (id BIGINT PRIMARY KEY, cid BIGINT NOT NULL REFERENCES c, qty INT CHECK (qty > 0),
                price DECIMAL(9, 2), day DATE, weight DOUBLE);

-- Aliases, and the order of tables and conditions, leave no trace in a plan.
SELECT x.id FROM o x JOIN c y ON x.cid = y.id WHERE y.vip AND x.qty > 1;
SELECT o.id FROM c, o WHERE 1 < qty AND c.id = cid AND vip;
-- CHECK:-- verdict: proved

-- A declared key makes DISTINCT idle.
SELECT DISTINCT id FROM o;
SELECT id FROM o;
-- CHECK-NEXT:-- verdict: proved

-- A foreign key, and a check.
SELECT o.id FROM o JOIN c ON cid = c.id WHERE qty <> 0;
SELECT id FROM o WHERE qty IS NOT NULL;
-- CHECK-NEXT:-- verdict: bounded
-- CHECK-NEXT:-- No database with up to 2 rows a table tells the queries apart.

-- Set operations and subqueries.
SELECT id FROM c EXCEPT SELECT cid FROM o;
SELECT id FROM c WHERE (SELECT COUNT(*) FROM o WHERE cid = c.id) = 0;
-- CHECK-NEXT:-- verdict: bounded
-- CHECK-NEXT:-- No database with up to 2 rows a table tells the queries apart.

-- A window and a grouping.
SELECT cid, price FROM o WHERE price IS NOT NULL QUALIFY row_number() OVER (PARTITION BY cid ORDER BY price) = 1;
SELECT cid, MIN(price) FROM o GROUP BY cid HAVING COUNT(price) > 0;
-- CHECK-NEXT:-- verdict: bounded
-- CHECK-NEXT:-- No database with up to 2 rows a table tells the queries apart.

-- A limit and an aggregate.
SELECT (SELECT day FROM o WHERE day IS NOT NULL ORDER BY day DESC LIMIT 1);
SELECT MAX(day) FROM o;
-- CHECK-NEXT:-- verdict: bounded
-- CHECK-NEXT:-- No database with up to 2 rows a table tells the queries apart.

-- A prefix is a range.
SELECT id FROM c WHERE name LIKE 'ab%';
SELECT id FROM c WHERE name >= 'ab' AND name < 'ac';
-- CHECK-NEXT:-- verdict: bounded
-- CHECK-NEXT:-- No database with up to 2 rows a table tells the queries apart.

-- So is a year.
SELECT id FROM o WHERE year(day) = 2024;
SELECT id FROM o WHERE day BETWEEN '2024-01-01' AND '2024-12-31';
-- CHECK-NEXT:-- verdict: bounded
-- CHECK-NEXT:-- No database with up to 2 rows a table tells the queries apart.

-- Columns of different types whose values compare.
SELECT qty + qty, NULL FROM o;
SELECT qty * 2.0, CASE WHEN qty < 0 THEN 'never' END FROM o;
-- CHECK-NEXT:-- verdict: bounded
-- CHECK-NEXT:-- No database with up to 2 rows a table tells the queries apart.

-- Ways to say the same of a text.
SELECT name LIKE 'ab%', name LIKE '%a\_%', name <> '' FROM c;
SELECT left(name, 2) = 'ab', contains(name, 'a_'), length(name) > 0 FROM c;
-- CHECK-NEXT:-- verdict: bounded
-- CHECK-NEXT:-- No database with up to 2 rows a table tells the queries apart.

-- A mean.
SELECT AVG(price) FROM o;
SELECT SUM(price) / COUNT(price) FROM o;
-- CHECK-NEXT:-- verdict: bounded
-- CHECK-NEXT:-- No database with up to 2 rows a table tells the queries apart.

-- Days between two dates, at any time.
SELECT id FROM o WHERE date_diff('day', day, current_date) <= 30;
SELECT id FROM o WHERE day >= current_date - 30;
-- CHECK-NEXT:-- verdict: bounded
-- CHECK-NEXT:-- No database with up to 2 rows a table tells the queries apart.

-- 0.0 equals -0.0.
SELECT MAX(weight) FROM o;
SELECT (SELECT weight FROM o WHERE weight IS NOT NULL ORDER BY 1 DESC LIMIT 1);
-- CHECK-NEXT:-- verdict: bounded
-- CHECK-NEXT:-- No database with up to 2 rows a table tells the queries apart.

-- A subquery's order is not the answer's.
SELECT id FROM (SELECT * FROM o ORDER BY price, id LIMIT 2);
SELECT id FROM o QUALIFY row_number() OVER (ORDER BY price, id) <= 2;
-- CHECK-NEXT:-- verdict: bounded
-- CHECK-NEXT:-- No database with up to 2 rows a table tells the queries apart.

-- Nor does it bind the query around it.
SELECT name FROM (SELECT name FROM c ORDER BY name);
SELECT name FROM c;
-- CHECK-NEXT:-- verdict: bounded
-- CHECK-NEXT:-- No database with up to 2 rows a table tells the queries apart.

-- A function that the solver does not know is no obstacle if both sides call it alike.
SELECT upper(name), sqrt(weight) FROM c JOIN o ON cid = c.id WHERE NOT (qty <= 3);
SELECT (SELECT upper(name) FROM c WHERE id = cid), sqrt(weight) FROM o WHERE qty >= 4;
-- CHECK-NEXT:-- verdict: bounded
-- CHECK-NEXT:-- No database with up to 2 rows a table tells the queries apart.

-- Otherwise it says what it lacks.
SELECT length(reverse(name)) FROM c;
SELECT length(name) FROM c;
-- CHECK-NEXT:-- verdict: unknown
-- CHECK-NEXT:-- No difference was found, but the solver knows too little of length, reverse.

SELECT id FROM c, unnest([1]);
SELECT id FROM c;
-- CHECK-NEXT:-- verdict: unknown
-- CHECK-NEXT:-- No difference was found, but the solver does not take UNNEST.

-- A series that is longer than the solver follows gives no bound, though its first rows agree.
SELECT value FROM c, generate_series(1, id) WHERE value < 50;
SELECT value FROM c, generate_series(1, id) WHERE value + 0 <= 49;
-- CHECK-NEXT:-- verdict: unknown
-- CHECK-NEXT:-- No difference was found, but a series can be longer than the solver takes.

-- Both leave open which name comes first, though qe takes them in two orders.
SELECT string_agg(name, ',') FROM (SELECT name FROM c ORDER BY id);
SELECT string_agg(name, ',') FROM (SELECT name FROM c ORDER BY id DESC);
-- CHECK-NEXT:-- verdict: unknown
-- CHECK-NEXT:-- No difference was found, but the answers differ only where both queries leave a tie open.
