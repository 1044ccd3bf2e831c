-- Each subquery is optimized as a plan of its own, under its own pins.
-- RUN: qe-plan --no-header --disable-rule ColumnPruningRule %s | %check(PLAN)
-- RUN: qe-run --verify --format csv %s | %check(ROWS)

CREATE TABLE few (k BIGINT PRIMARY KEY);
CREATE TABLE many (id BIGINT PRIMARY KEY, k BIGINT, v BIGINT);
INSERT INTO few VALUES (1), (2);
INSERT INTO many VALUES (1, 2, 9223372036854775807), (2, 2, 1), (3, 1, -5), (4, 7, 0);

-- Without a pin, its cross product becomes a join and is commuted.
SELECT (SELECT MIN(v) FROM few, many WHERE few.k = many.k) AS v;
--      PLAN:Project[v=subquery(1)]
-- PLAN-NEXT:  Subquery[1, position=7]
-- PLAN-NEXT:    Project[MIN(v)=col(MIN(v))]
-- PLAN-NEXT:      Aggregate[keys=[], aggregates=[MIN(v)=MIN(col(many.v))]]
-- PLAN-NEXT:        InnerJoin[col(few.k) = col(many.k)]
-- PLAN-NEXT:          Scan[many]
-- PLAN-NEXT:          Scan[few]
-- PLAN-NEXT:  Values[columns=[], rows=[()]]
--      ROWS:v
-- ROWS-NEXT:-5

-- A sum pins its input. In the other order it would overflow.
SELECT k FROM few f WHERE k NOT IN (SELECT SUM(v) AS s FROM few JOIN many ON few.k = many.k);
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[k=col(f.k)]
-- PLAN-NEXT:  Filter[col(f.k) NOT IN subquery(1)]
-- PLAN-NEXT:    Subquery[1, position=35]
-- PLAN-NEXT:      Project[s=col(SUM(v))]
-- PLAN-NEXT:        Aggregate[keys=[], aggregates=[SUM(v)=SUM(col(many.v))]]
-- PLAN-NEXT:          InnerJoin[col(few.k) = col(many.k)] order=pinned(checked-sum)
-- PLAN-NEXT:            Scan[few] order=pinned(checked-sum)
-- PLAN-NEXT:            Scan[many] order=pinned(checked-sum)
-- PLAN-NEXT:    Scan[few AS f]
-- ROWS-EMPTY:
-- ROWS-NEXT:k
-- ROWS-NEXT:1
-- ROWS-NEXT:2

-- A LIMIT in a subquery pins, unless its ORDER BY covers a key.
SELECT (SELECT v FROM few JOIN many ON few.k = many.k LIMIT 1) AS v;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[v=subquery(1)]
-- PLAN-NEXT:  Subquery[1, position=7]
-- PLAN-NEXT:    Limit[1]
-- PLAN-NEXT:      Project[v=col(many.v)] order=pinned(nested-limit)
-- PLAN-NEXT:        InnerJoin[col(few.k) = col(many.k)] order=pinned(nested-limit)
-- PLAN-NEXT:          Scan[few] order=pinned(nested-limit)
-- PLAN-NEXT:          Scan[many] order=pinned(nested-limit)
-- PLAN-NEXT:  Values[columns=[], rows=[()]]
-- ROWS-EMPTY:
-- ROWS-NEXT:v
-- ROWS-NEXT:-5
SELECT (SELECT id FROM few JOIN many ON few.k = many.k ORDER BY id LIMIT 1) AS id;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[id=subquery(1)]
-- PLAN-NEXT:  Subquery[1, position=7]
-- PLAN-NEXT:    Limit[1] order=required
-- PLAN-NEXT:      Sort[col(id) ASC] order=required
-- PLAN-NEXT:        Project[id=col(many.id)]
-- PLAN-NEXT:          InnerJoin[col(few.k) = col(many.k)]
-- PLAN-NEXT:            Scan[many]
-- PLAN-NEXT:            Scan[few]
-- PLAN-NEXT:  Values[columns=[], rows=[()]]
-- ROWS-EMPTY:
-- ROWS-NEXT:id
-- ROWS-NEXT:1

-- A pin above a semi join holds for its left input only.
SELECT ROW_NUMBER() OVER () AS n FROM many WHERE EXISTS (SELECT k FROM few WHERE few.k = many.k);
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[n=col("ROW_NUMBER() OVER ()")]
-- PLAN-NEXT:  Window["ROW_NUMBER() OVER ()"=ROW_NUMBER() OVER (partition=[], order=[])]
-- PLAN-NEXT:    SemiJoin[col(many.k) = col(__corr_key_0)] order=pinned(window)
-- PLAN-NEXT:      Scan[many] order=pinned(window)
-- PLAN-NEXT:      Project[k=col(few.k), __corr_key_0=col(few.k)]
-- PLAN-NEXT:        Scan[few]
-- ROWS-EMPTY:
-- ROWS-NEXT:n
-- ROWS-NEXT:1
-- ROWS-NEXT:2
-- ROWS-NEXT:3
