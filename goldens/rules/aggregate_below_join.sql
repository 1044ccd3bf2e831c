-- RUN: qe-plan --no-header --rules AggregateBelowJoinRule %s | %check(PLAN)
-- RUN: %fired --rules AggregateBelowJoinRule %s
-- RUN: %engines qe-run --format csv --plan bound %s | %check(ROWS)
-- RUN: %engines qe-run --format csv --rules AggregateBelowJoinRule %s | %check(ROWS)
-- RUN: %engines qe-run --format csv %s | %check(ROWS)
-- RUN: %without AggregateBelowJoinRule.cannot-fail --rules AggregateBelowJoinRule %s | %check(FAIL)
-- RUN: %without AggregateBelowJoinRule.splits-exactly --rules AggregateBelowJoinRule %s | %check(SPLIT)
-- RUN: %without AggregateBelowJoinRule.skips-padding --rules AggregateBelowJoinRule %s | %check(PADDING)
-- RUN: %without AggregateBelowJoinRule.has-keys --rules AggregateBelowJoinRule %s | %check(KEYS)
-- RUN: %without AggregateBelowJoinRule.exact-keys --rules AggregateBelowJoinRule %s | %check(ZEROS)
-- RUN: %without AggregateBelowJoinRule.sets-apart --rules AggregateBelowJoinRule %s | %check(APART)
-- RUN: %without AggregateBelowJoinRule.unpinned --rules AggregateBelowJoinRule %s | %check(PINNED)

CREATE TABLE shops (id BIGINT, city VARCHAR);
INSERT INTO shops VALUES (1, 'Oslo'), (2, 'Oslo'), (3, 'Rome'), (4, 'Bern');
-- Ten sales in each of the shops 0 to 3. Shop 0 is not listed, and Bern has no sale.
CREATE TABLE sales AS SELECT value % 4 AS shop, value % 8 AS units FROM range(40);
CREATE TABLE zeros (z DOUBLE);
INSERT INTO zeros VALUES (0e0), (-0e0);

-- The join then meets four rows, and not forty.
-- FIRED: AggregateBelowJoinRule
SELECT city, COUNT(*) AS n, SUM(units) AS total, AVG(units) AS mean, MAX(units) AS most
FROM sales JOIN shops ON shop = id GROUP BY city ORDER BY city;
--         PLAN:Sort[col(city) ASC] order=required
--    PLAN-NEXT:  Project[city=col(shops.city), n=col(COUNT(*)), total=col(SUM(units)), mean=col(AVG(units)), most=col(MAX(units))]
--    PLAN-NEXT:    Project[col(shops.city), COUNT(*)=coalesce(col(__total#6), 0), col(SUM(units)), AVG(units)=col(__total#7) / CAST(col(__total#8) AS DECIMAL(19,0)), col(MAX(units))]
--    PLAN-NEXT:      Aggregate[keys=[col(shops.city)], aggregates=[__total#6=SUM(col(__part#1)), SUM(units)=SUM(col(__part#2)), __total#7=SUM(col(__part#3)), __total#8=SUM(col(__part#4)), MAX(units)=MAX(col(__part#5))]]
--    PLAN-NEXT:        InnerJoin[col(sales.shop) = col(shops.id)]
--    PLAN-NEXT:          Aggregate[keys=[col(sales.shop)], aggregates=[__part#1=COUNT(*), __part#2=SUM(col(sales.units)), __part#3=SUM(CAST(col(sales.units) AS DECIMAL(19,0))), __part#4=COUNT(col(sales.units)), __part#5=MAX(col(sales.units))]]
--    PLAN-NEXT:            Scan[sales]
--    PLAN-NEXT:          Scan[shops]
--         ROWS:city,n,total,mean,most
--    ROWS-NEXT:Oslo,20,70,3.5,6
--    ROWS-NEXT:Rome,10,50,5.0,7

-- Grouping sets are a join with the list of sets.
-- FIRED: AggregateBelowJoinRule
SELECT shop, COUNT(*) AS n FROM sales GROUP BY ROLLUP (shop) ORDER BY shop;
--   PLAN-EMPTY:
--    PLAN-NEXT:Sort[col(shop) ASC] order=required
--    PLAN-NEXT:  Project[shop=col(sales.shop), n=col(COUNT(*))]
--    PLAN-NEXT:    Project[col(sales.shop), col(grouping_set), COUNT(*)=coalesce(col(__total), 0)]
--    PLAN-NEXT:      Aggregate[keys=[sales.shop=CASE WHEN col(grouping_set) IN (0) THEN col(sales.shop) ELSE NULL END, col(grouping_set)], aggregates=[__total=SUM(col(__part))]]
--    PLAN-NEXT:        Filter[col(is_input) OR (col(grouping_set) IN (1))]
--    PLAN-NEXT:          FullJoin[]
--    PLAN-NEXT:            Aggregate[keys=[col(sales.shop), col(is_input)], aggregates=[__part=COUNT(*, filter=col(is_input))]]
--    PLAN-NEXT:              Project[col(sales.shop), col(sales.units), is_input=TRUE]
--    PLAN-NEXT:                Scan[sales]
--    PLAN-NEXT:            Values[columns=[grouping_set BIGINT], rows=[(0), (1)]]
--   ROWS-EMPTY:
--    ROWS-NEXT:shop,n
--    ROWS-NEXT:0,10
--    ROWS-NEXT:1,10
--    ROWS-NEXT:2,10
--    ROWS-NEXT:3,10
--    ROWS-NEXT:,40

-- COUNT of a column gives 0 for the shop without a part.
-- FIRED: AggregateBelowJoinRule
SELECT city, COUNT(units) AS n FROM shops LEFT JOIN sales ON shop = id GROUP BY city ORDER BY city;
--   PLAN-EMPTY:
--    PLAN-NEXT:Sort[col(city) ASC] order=required
--    PLAN-NEXT:  Project[city=col(shops.city), n=col(COUNT(units))]
--    PLAN-NEXT:    Project[col(shops.city), COUNT(units)=coalesce(col(__total), 0)]
--    PLAN-NEXT:      Aggregate[keys=[col(shops.city)], aggregates=[__total=SUM(col(__part))]]
--    PLAN-NEXT:        LeftJoin[col(sales.shop) = col(shops.id)]
--    PLAN-NEXT:          Scan[shops]
--    PLAN-NEXT:          Aggregate[keys=[col(sales.shop)], aggregates=[__part=COUNT(col(sales.units))]]
--    PLAN-NEXT:            Scan[sales]
--   ROWS-EMPTY:
--    ROWS-NEXT:city,n
--    ROWS-NEXT:Bern,0
--    ROWS-NEXT:Oslo,20
--    ROWS-NEXT:Rome,10

-- skips-padding: COUNT(*) counts Bern's row of NULLs.
-- NOT-FIRED: AggregateBelowJoinRule
SELECT city, COUNT(*) AS n FROM shops LEFT JOIN sales ON shop = id GROUP BY city ORDER BY city;
--   PLAN-EMPTY:
--    PLAN-NEXT:Sort[col(city) ASC] order=required
--    PLAN-NEXT:  Project[city=col(shops.city), n=col(COUNT(*))]
--    PLAN-NEXT:    Aggregate[keys=[col(shops.city)], aggregates=[COUNT(*)=COUNT(*)]]
--    PLAN-NEXT:      LeftJoin[col(sales.shop) = col(shops.id)]
--    PLAN-NEXT:        Scan[shops]
--    PLAN-NEXT:        Scan[sales]
--   ROWS-EMPTY:
--    ROWS-NEXT:city,n
--    ROWS-NEXT:Bern,1
--    ROWS-NEXT:Oslo,20
--    ROWS-NEXT:Rome,10
--      PADDING:- Bern,1
-- PADDING-NEXT:+ Bern,0

-- cannot-fail: units is 0 only in shop 0, whose rows the join drops.
-- NOT-FIRED: AggregateBelowJoinRule
SELECT city, MAX(8 / units) AS s FROM sales JOIN shops ON shop = id GROUP BY city ORDER BY city;
--   PLAN-EMPTY:
--    PLAN-NEXT:Sort[col(city) ASC] order=required
--    PLAN-NEXT:  Project[city=col(shops.city), s=col("MAX(8 / units)")]
--    PLAN-NEXT:    Aggregate[keys=[col(shops.city)], aggregates=["MAX(8 / units)"=MAX(8 / col(sales.units))]]
--    PLAN-NEXT:      InnerJoin[col(sales.shop) = col(shops.id)]
--    PLAN-NEXT:        Scan[sales]
--    PLAN-NEXT:        Scan[shops]
--   ROWS-EMPTY:
--    ROWS-NEXT:city,s
--    ROWS-NEXT:Oslo,8
--    ROWS-NEXT:Rome,2
--         FAIL:- city,s
--    FAIL-NEXT:- Oslo,8
--    FAIL-NEXT:- Rome,2
--    FAIL-NEXT:+ {{.*}}aggregate_below_join.sql:[[@LINE-15]]:18: runtime error: division by zero

-- splits-exactly: both shops of Oslo have the same two values.
-- NOT-FIRED: AggregateBelowJoinRule
SELECT city, COUNT(DISTINCT units > 3) AS n FROM sales JOIN shops ON shop = id
GROUP BY city ORDER BY city;
--   PLAN-EMPTY:
--    PLAN-NEXT:Sort[col(city) ASC] order=required
--    PLAN-NEXT:  Project[city=col(shops.city), n=col("COUNT(DISTINCT units > 3)")]
--    PLAN-NEXT:    Aggregate[keys=[col(shops.city)], aggregates=["COUNT(DISTINCT units > 3)"=COUNT(DISTINCT col(sales.units) > 3)]]
--    PLAN-NEXT:      InnerJoin[col(sales.shop) = col(shops.id)]
--    PLAN-NEXT:        Scan[sales]
--    PLAN-NEXT:        Scan[shops]
--   ROWS-EMPTY:
--    ROWS-NEXT:city,n
--    ROWS-NEXT:Oslo,2
--    ROWS-NEXT:Rome,2
--        SPLIT:- Oslo,2
--   SPLIT-NEXT:- Rome,2
--   SPLIT-NEXT:+ Oslo,20
--   SPLIT-NEXT:+ Rome,10

-- has-keys: no sale passes, so there is no group.
-- NOT-FIRED: AggregateBelowJoinRule
SELECT column1, SUM(units) AS total
FROM (SELECT units FROM sales WHERE units > 99), (VALUES (1), (2), (3), (4), (5)) GROUP BY column1;
--   PLAN-EMPTY:
--    PLAN-NEXT:Project[column1=col(column1), total=col(SUM(units))]
--    PLAN-NEXT:  Aggregate[keys=[col(column1)], aggregates=[SUM(units)=SUM(col(units))]]
--    PLAN-NEXT:    InnerJoin[]
--    PLAN-NEXT:      Project[units=col(sales.units)]
--    PLAN-NEXT:        Filter[col(sales.units) > 99]
--    PLAN-NEXT:          Scan[sales]
--    PLAN-NEXT:      Values[columns=[column1 BIGINT], rows=[(1), (2), (3), (4), (5)]]
--   ROWS-EMPTY:
--    ROWS-NEXT:column1,total
--         KEYS:+ 1,
--    KEYS-NEXT:+ 2,
--    KEYS-NEXT:+ 3,
--    KEYS-NEXT:+ 4,
--    KEYS-NEXT:+ 5,

-- exact-keys: the two zeros have different signs.
-- NOT-FIRED: AggregateBelowJoinRule
SELECT 1 / z AS q, COUNT(z) AS n FROM zeros, (VALUES (1), (2), (3), (4), (5))
GROUP BY 1 / z ORDER BY q;
--   PLAN-EMPTY:
--    PLAN-NEXT:Sort[col(q) ASC] order=required
--    PLAN-NEXT:  Project[q=col("1 / z"), n=col(COUNT(z))]
--    PLAN-NEXT:    Aggregate[keys=["1 / z"=1.0e0 / col(zeros.z)], aggregates=[COUNT(z)=COUNT(col(zeros.z))]]
--    PLAN-NEXT:      InnerJoin[]
--    PLAN-NEXT:        Scan[zeros]
--    PLAN-NEXT:        Values[columns=[column1 BIGINT], rows=[(1), (2), (3), (4), (5)]]
--   ROWS-EMPTY:
--    ROWS-NEXT:q,n
--    ROWS-NEXT:-inf,5
--    ROWS-NEXT:inf,5
--        ZEROS:- -inf,5
--   ZEROS-NEXT:- inf,5
--   ZEROS-NEXT:+ inf,10

-- Only the finest set needs y, so the others come from parts without it.
CREATE TABLE points (x BIGINT, y BIGINT);
INSERT INTO points VALUES (1, 1), (1, 2), (1, 2), (1, NULL);
-- FIRED: AggregateBelowJoinRule
SELECT x, y, COUNT(*) AS n FROM points GROUP BY GROUPING SETS ((x, y), (x), (x), (x), (x), ())
ORDER BY x, y, n;
--   PLAN-EMPTY:
--    PLAN-NEXT:Sort[col(x) ASC, col(y) ASC, col(n) ASC] order=required
--    PLAN-NEXT:  Project[x=col(points.x), y=col(points.y), n=col(COUNT(*))]
--    PLAN-NEXT:    Project[col(points.x), col(points.y), col(grouping_set), COUNT(*)=coalesce(col(__total), 0)]
--    PLAN-NEXT:      With[__parts_1]
--    PLAN-NEXT:        Aggregate[keys=[col(points.x), col(points.y), col(is_input)], aggregates=[__part=COUNT(*, filter=col(is_input))]]
--    PLAN-NEXT:          Project[col(points.x), col(points.y), is_input=TRUE]
--    PLAN-NEXT:            Scan[points]
--    PLAN-NEXT:        UnionAll[points.x=[col(points.x#1), col(points.x#2)], points.y=[col(points.y#3), col(points.y#4)], grouping_set=[col(grouping_set#5), col(grouping_set#6)], __total=[col(__total#7), col(__total#8)]]
--    PLAN-NEXT:          Aggregate[keys=[points.x#1=col(points.x), points.y#3=col(points.y), col(grouping_set#5)], aggregates=[__total#7=SUM(col(__part))]]
--    PLAN-NEXT:            Filter[col(is_input) OR (col(grouping_set#5) IN (5))]
--    PLAN-NEXT:              FullJoin[]
--    PLAN-NEXT:                Ref[__parts_1, columns=[points.x=col(points.x), points.y=col(points.y), is_input=col(is_input), __part=col(__part)]]
--    PLAN-NEXT:                Values[columns=[grouping_set#5 BIGINT], rows=[(0)]]
--    PLAN-NEXT:          Aggregate[keys=[points.x#2=CASE WHEN col(grouping_set#6) IN (0, 1, 2, 3, 4) THEN col(points.x) ELSE NULL END, points.y#4=NULL, col(grouping_set#6)], aggregates=[__total#8=SUM(col(__part))]]
--    PLAN-NEXT:            Filter[col(is_input) OR (col(grouping_set#6) IN (5))]
--    PLAN-NEXT:              FullJoin[]
--    PLAN-NEXT:                Aggregate[keys=[col(points.x), col(is_input)], aggregates=[__part=SUM(col(__part))]]
--    PLAN-NEXT:                  Ref[__parts_1, columns=[points.x=col(points.x), points.y=col(points.y), is_input=col(is_input), __part=col(__part)]]
--    PLAN-NEXT:                Values[columns=[grouping_set#6 BIGINT], rows=[(1), (2), (3), (4), (5)]]
--   ROWS-EMPTY:
--    ROWS-NEXT:x,y,n
--    ROWS-NEXT:1,1,1
--    ROWS-NEXT:1,2,2
--    ROWS-NEXT:1,,1
--    ROWS-NEXT:1,,4
--    ROWS-NEXT:1,,4
--    ROWS-NEXT:1,,4
--    ROWS-NEXT:1,,4
--    ROWS-NEXT:,,4

-- sets-apart: the row without y is in one group with the rows of the other sets.
-- FIRED: AggregateBelowJoinRule
SELECT CASE WHEN column1 IN (1, 9) THEN y END AS y, x, COUNT(*) AS n
FROM points, (VALUES (1), (2), (3), (4), (5), (6)) GROUP BY 1, 2 ORDER BY 1, 3;
--   PLAN-EMPTY:
--    PLAN-NEXT:Sort[col(y) ASC, col(n) ASC] order=required
--    PLAN-NEXT:  Project[y=col(y), x=col(points.x), n=col(COUNT(*))]
--    PLAN-NEXT:    Project[col(y), col(points.x), COUNT(*)=coalesce(col(__total), 0)]
--    PLAN-NEXT:      Aggregate[keys=[y=CASE WHEN col(column1) IN (1, 9) THEN col(points.y) ELSE NULL END, col(points.x)], aggregates=[__total=SUM(col(__part))]]
--    PLAN-NEXT:        InnerJoin[]
--    PLAN-NEXT:          Aggregate[keys=[col(points.y), col(points.x)], aggregates=[__part=COUNT(*)]]
--    PLAN-NEXT:            Scan[points]
--    PLAN-NEXT:          Values[columns=[column1 BIGINT], rows=[(1), (2), (3), (4), (5), (6)]]
--   ROWS-EMPTY:
--    ROWS-NEXT:y,x,n
--    ROWS-NEXT:1,1,1
--    ROWS-NEXT:2,1,2
--    ROWS-NEXT:,1,21
--        APART:- ,1,21
--   APART-NEXT:+ ,1,1
--   APART-NEXT:+ ,1,20

-- unpinned: the groups are in the order of their first rows.
-- FIRED: AggregateBelowJoinRule
SELECT STRING_AGG(CAST(n AS VARCHAR), ' ') AS counts
FROM (SELECT COUNT(*) AS n FROM points GROUP BY GROUPING SETS ((x, y), (x), (x), (x), (x), ()));
--   PLAN-EMPTY:
--    PLAN-NEXT:Project[counts=col("STRING_AGG(CAST(n AS VARCHAR), ' ')")]
--    PLAN-NEXT:  Aggregate[keys=[], aggregates=["STRING_AGG(CAST(n AS VARCHAR), ' ')"=STRING_AGG(CAST(col(n) AS VARCHAR), ' ')]]
--    PLAN-NEXT:    Project[n=col(COUNT(*))] order=pinned(aggregate)
--    PLAN-NEXT:      Project[col(points.x), col(points.y), col(grouping_set), COUNT(*)=coalesce(col(__total), 0)] order=pinned(aggregate)
--    PLAN-NEXT:        Aggregate[keys=[points.x=CASE WHEN col(grouping_set) IN (0, 1, 2, 3, 4) THEN col(points.x) ELSE NULL END, points.y=CASE WHEN col(grouping_set) IN (0) THEN col(points.y) ELSE NULL END, col(grouping_set)], aggregates=[__total=SUM(col(__part))]] order=pinned(aggregate)
--    PLAN-NEXT:          Filter[col(is_input) OR (col(grouping_set) IN (5))] order=pinned(aggregate)
--    PLAN-NEXT:            FullJoin[] order=pinned(aggregate)
--    PLAN-NEXT:              Aggregate[keys=[col(points.x), col(points.y), col(is_input)], aggregates=[__part=COUNT(*, filter=col(is_input))]] order=pinned(aggregate)
--    PLAN-NEXT:                Project[col(points.x), col(points.y), is_input=TRUE] order=pinned(aggregate)
--    PLAN-NEXT:                  Scan[points] order=pinned(aggregate)
--    PLAN-NEXT:              Values[columns=[grouping_set BIGINT], rows=[(0), (1), (2), (3), (4), (5)]] order=pinned(aggregate)
--   ROWS-EMPTY:
--    ROWS-NEXT:counts
--    ROWS-NEXT:1 4 4 4 4 4 2 1
--       PINNED:- 1 4 4 4 4 4 2 1
--  PINNED-NEXT:+ 1 2 1 4 4 4 4 4
