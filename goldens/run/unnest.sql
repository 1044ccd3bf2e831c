-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | messages-only | %check
-- RUN: %exit 1 qe-run --keep-going --verify %s > %t 2>&1
-- RUN: qe-parse %s > %t.tree
-- RUN: qe-parse --emit text %s | qe-parse | diff %t.tree -

CREATE TABLE o (id INT, tags TEXT[], lines STRUCT(sku TEXT, qty INT)[], buyer STRUCT(name TEXT, home STRUCT(city TEXT)));
INSERT INTO o VALUES (1, ['a', 'b'], [('x', 2), ('y', 5), ('z', NULL)], ('Ann', {city: 'Oslo'})),
  (2, [], NULL, NULL), (3, ['a', NULL], [{qty: 1, sku: 'x'}], {name: 'Bo', home: NULL});

-- Lists in one select list are zipped. An empty or NULL list gives no rows.
SELECT id, unnest(tags) AS tag, unnest(lines).sku AS sku FROM o;
--      CHECK:id,tag,sku
-- CHECK-NEXT:1,a,x
-- CHECK-NEXT:1,b,y
-- CHECK-NEXT:1,,z
-- CHECK-NEXT:3,a,x
-- CHECK-NEXT:3,,

-- An item may be a grouping key.
SELECT unnest(tags) AS tag, count(*) AS n FROM o GROUP BY tag ORDER BY tag;
-- CHECK-EMPTY:
-- CHECK-NEXT:tag,n
-- CHECK-NEXT:a,2
-- CHECK-NEXT:b,1
-- CHECK-NEXT:,1

-- Otherwise the rows are made after the groups, and before DISTINCT, ORDER BY and LIMIT.
SELECT DISTINCT unnest([min(id), max(id), 1]) AS id FROM o ORDER BY id DESC LIMIT 5;
-- CHECK-EMPTY:
-- CHECK-NEXT:id
-- CHECK-NEXT:3
-- CHECK-NEXT:1

-- A struct gives columns, and `recursive` goes all the way down.
SELECT unnest(buyer) FROM o WHERE id = 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:name,home
-- CHECK-NEXT:Ann,{city: Oslo}
SELECT buyer.*, id FROM o WHERE id = 3;
-- CHECK-EMPTY:
-- CHECK-NEXT:name,home,id
-- CHECK-NEXT:Bo,,3
SELECT id, unnest(lines, recursive := true) FROM o;
-- CHECK-EMPTY:
-- CHECK-NEXT:id,sku,qty
-- CHECK-NEXT:1,x,2
-- CHECK-NEXT:1,y,5
-- CHECK-NEXT:1,z,
-- CHECK-NEXT:3,x,1
SELECT unnest([[1, 2], [], [3]], recursive := true) AS a;
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:1
-- CHECK-NEXT:2
-- CHECK-NEXT:3
SELECT unnest(unnest([[4, 5], [6]])) AS b;
-- CHECK-EMPTY:
-- CHECK-NEXT:b
-- CHECK-NEXT:4
-- CHECK-NEXT:5
-- CHECK-NEXT:6

-- In FROM it sees the tables before it, and its alias names its column.
SELECT id, line.sku, line.qty FROM o, unnest(lines) AS line WHERE line.qty > 1;
-- CHECK-EMPTY:
-- CHECK-NEXT:id,line.sku,line.qty
-- CHECK-NEXT:1,x,2
-- CHECK-NEXT:1,y,5
SELECT id, tag, place FROM o LEFT JOIN unnest(tags) WITH ORDINALITY AS u (tag, place) ON TRUE;
-- CHECK-EMPTY:
-- CHECK-NEXT:id,tag,place
-- CHECK-NEXT:1,a,1
-- CHECK-NEXT:1,b,2
-- CHECK-NEXT:2,,
-- CHECK-NEXT:3,a,1
-- CHECK-NEXT:3,,2
SELECT id, tag FROM o LEFT JOIN unnest(tags) AS u (tag) ON tag = 'b';
-- CHECK-EMPTY:
-- CHECK-NEXT:id,tag
-- CHECK-NEXT:1,b
-- CHECK-NEXT:2,
-- CHECK-NEXT:3,
SELECT * FROM unnest([1, 2], ['a']) AS u (n, s);
-- CHECK-EMPTY:
-- CHECK-NEXT:n,s
-- CHECK-NEXT:1,a
-- CHECK-NEXT:2,
SELECT id, (SELECT sum(l.qty) FROM unnest(lines) AS l) AS total FROM o WHERE EXISTS (FROM unnest(tags) t WHERE t = 'a');
-- CHECK-EMPTY:
-- CHECK-NEXT:id,total
-- CHECK-NEXT:1,7
-- CHECK-NEXT:3,1

-- A field is named as a column of a table is.
SELECT name, city FROM (SELECT buyer.name, o.buyer.home.city FROM o) ORDER BY name;
-- CHECK-EMPTY:
-- CHECK-NEXT:name,city
-- CHECK-NEXT:Ann,Oslo
-- CHECK-NEXT:Bo,
-- CHECK-NEXT:,

-- Nested values group, sort and join. NULL is the largest item, and -0.0 is 0.0.
SELECT l, count(*) AS n FROM (VALUES ([0e0]), ([NULL]), ([-0e0]), ([]), ([0e0, -1]), (NULL), ([-1e0])) v (l) GROUP BY l ORDER BY l;
-- CHECK-EMPTY:
-- CHECK-NEXT:l,n
-- CHECK-NEXT:[],1
-- CHECK-NEXT:[-1.0],1
-- CHECK-NEXT:[0.0],2
-- CHECK-NEXT:"[0.0, -1.0]",1
-- CHECK-NEXT:[NULL],1
-- CHECK-NEXT:,1
SELECT a.s FROM (VALUES ({x: -0e0}), ({x: 1e0})) a (s) JOIN (VALUES ({x: 0})) b (s) USING (s);
-- CHECK-EMPTY:
-- CHECK-NEXT:a.s
-- CHECK-NEXT:{x: -0.0}
SELECT [INTERVAL '24 hours'] AS l UNION SELECT [INTERVAL '1 day'];
-- CHECK-EMPTY:
-- CHECK-NEXT:l
-- CHECK-NEXT:[1 days]

-- Rows compare in three-valued logic.
SELECT (1, NULL) = (1, 2) AS a, (1, NULL) = (2, 2) AS b, (1, 2) < (1, 3) AS c, (2, NULL) > (1, 3) AS d, (1, 2) <= (1, 2) AS e,
  (1, 'a') IN ((2, 'a'), (1, 'a')) AS f, (NULL, NULL) IS NULL AS g, (1, NULL) IS NOT NULL AS h;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e,f,g,h
-- CHECK-NEXT:,false,true,true,true,true,true,false
SELECT a, b, (a, b) IN (VALUES (1, 1), (2, NULL)) AS is_in, (a, b) NOT IN (VALUES (1, 1)) AS not_in
FROM (VALUES (1, 1), (1, 2), (2, 5), (NULL, 1), (3, NULL)) v (a, b);
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,is_in,not_in
-- CHECK-NEXT:1,1,true,false
-- CHECK-NEXT:1,2,false,true
-- CHECK-NEXT:2,5,,true
-- CHECK-NEXT:,1,,
-- CHECK-NEXT:3,,false,true
SELECT id FROM o WHERE (id, buyer.name) IN (SELECT 1, 'Ann' UNION ALL SELECT 2, NULL) AND id > 0;
-- CHECK-EMPTY:
-- CHECK-NEXT:id
-- CHECK-NEXT:1

-- Each of these fails.
SELECT id FROM o WHERE unnest(tags) = 'a';
-- CHECK-NEXT:bind error: UNNEST is not allowed in WHERE
SELECT unnest(tags) AS tag FROM o WHERE tag = 'a';
-- CHECK-NEXT:bind error: UNNEST is not allowed in WHERE
SELECT count(unnest(tags)) FROM o;
-- CHECK-NEXT:bind error: UNNEST is not allowed in an aggregate's argument
SELECT unnest(id) FROM o;
-- CHECK-NEXT:bind error: UNNEST needs a list or a struct, not BIGINT
SELECT [unnest(buyer)] FROM o;
-- CHECK-NEXT:bind error: UNNEST of a struct gives several columns, so it must be a whole output
SELECT (1, 2) = (1, 2, 3);
-- CHECK-NEXT:bind error: cannot compare a row of 2 values with one of 3
SELECT (1, 2) IN (SELECT 1);
-- CHECK-NEXT:bind error: cannot compare a row of 2 values with one of 1
INSERT INTO o (buyer) VALUES ({name: 'Cy', age: 3});
-- CHECK-NEXT:bind error: column 'buyer' is STRUCT(name VARCHAR, home STRUCT(city VARCHAR)), and this is STRUCT(name VARCHAR, age BIGINT)
