-- RUN: qe-plan --no-header %s | %check(PLAN)
-- RUN: %fired %s
-- RUN: qe-run --format csv --engine interpreted --plan bound %s | %check(ROWS)
-- RUN: qe-run --format csv %s | %check(ROWS)

CREATE TABLE o (k BIGINT, t BIGINT);
CREATE TABLE p (k BIGINT, t BIGINT, price BIGINT);
INSERT INTO o VALUES (1, 1), (1, 4), (1, 9), (2, 4), (1, NULL);
INSERT INTO p VALUES (1, 2, 30), (1, 4, 10), (1, 4, 11), (1, 7, 20), (2, 5, 50), (1, NULL, 0);

-- The latest row at or before. Each outer row joins with one row at most.
-- FIRED: UnnestSubqueryRule
SELECT k, t, (SELECT price FROM p WHERE p.k = o.k AND p.t <= o.t ORDER BY p.t DESC, price LIMIT 1) AS latest
FROM o;
--      PLAN:Project[k=col(o.k), t=col(o.t), latest=col(price)]
-- PLAN-NEXT:  LeftJoin[col(p.k) = col(o.k), col(p.t#2) <= col(o.t), (col(__earlier) IS NULL) OR (col(__earlier) > col(o.t))] order=required
-- PLAN-NEXT:    Scan[o]
-- PLAN-NEXT:    Project[col(price), col(p.k), col(p.t#2), col(__earlier)] order=required
-- PLAN-NEXT:      Window[__earlier=FIRST_VALUE(col(p.t#2)) OVER (partition=[col(p.k)], order=[col(p.t#1) DESC NULLS LAST, col(price) ASC], frame=rows[1 PRECEDING, 1 PRECEDING])] order=required
-- PLAN-NEXT:        Project[price=col(p.price), p.t#1=col(p.t#2), col(p.k), col(p.t#2)] order=pinned(nested-limit)
-- PLAN-NEXT:          Scan[p, columns=[k, t#2, price]] order=pinned(nested-limit)
--      ROWS:k,t,latest
-- ROWS-NEXT:1,1,
-- ROWS-NEXT:1,4,10
-- ROWS-NEXT:1,9,20
-- ROWS-NEXT:2,4,
-- ROWS-NEXT:1,,

-- The earliest is among the first of all.
-- FIRED: UnnestSubqueryRule
SELECT t, (SELECT price FROM p WHERE p.t <= o.t ORDER BY p.t LIMIT 1) AS earliest FROM o;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[t=col(o.t), earliest=col(price)]
-- PLAN-NEXT:  LeftJoin[col(p.t#2) <= col(o.t)] order=required
-- PLAN-NEXT:    Scan[o, columns=[t]]
-- PLAN-NEXT:    Project[col(price), col(p.t#2)] order=required
-- PLAN-NEXT:      Filter[col(__row) <= 1]
-- PLAN-NEXT:        Window[__row=ROW_NUMBER() OVER (partition=[], order=[col(p.t#1) ASC])] order=required
-- PLAN-NEXT:          Project[price=col(p.price), p.t#1=col(p.t#2), col(p.t#2)] order=pinned(nested-limit)
-- PLAN-NEXT:            Scan[p, columns=[t#2, price]] order=pinned(nested-limit)
-- ROWS-EMPTY:
-- ROWS-NEXT:t,earliest
-- ROWS-NEXT:1,
-- ROWS-NEXT:4,30
-- ROWS-NEXT:9,30
-- ROWS-NEXT:4,30
-- ROWS-NEXT:,

-- Running aggregates, which take in the rows that tie.
-- FIRED: UnnestSubqueryRule
SELECT t, (SELECT MIN(price) * 100 + COUNT(*) FROM p WHERE p.t > o.t - 1) AS later FROM o;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[t=col(o.t), later=(col(MIN(price)) * 100) + coalesce(col(COUNT(*)), 0)]
-- PLAN-NEXT:  LeftJoin[col(p.t) > (col(o.t) - 1), (col(__later) IS NULL) OR (col(__later) <= (col(o.t) - 1))] order=required
-- PLAN-NEXT:    Scan[o, columns=[t]]
-- PLAN-NEXT:    Window[__later=FIRST_VALUE(col(p.t)) OVER (partition=[], order=[col(p.t) DESC NULLS LAST], frame=rows[1 FOLLOWING, 1 FOLLOWING]), MIN(price)=MIN(col(p.price)) OVER (partition=[], order=[col(p.t) DESC NULLS LAST], frame=range), COUNT(*)=COUNT(*) OVER (partition=[], order=[col(p.t) DESC NULLS LAST], frame=range)]
-- PLAN-NEXT:      Scan[p, columns=[t, price]]
-- ROWS-EMPTY:
-- ROWS-NEXT:t,later
-- ROWS-NEXT:1,1005
-- ROWS-NEXT:4,1004
-- ROWS-NEXT:9,
-- ROWS-NEXT:4,1004
-- ROWS-NEXT:,

-- A median cannot run, so it needs the domain.
-- FIRED: UnnestSubqueryRule
SELECT t, (SELECT MEDIAN(price) FROM p WHERE p.t < o.t) AS middle FROM o;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[t=col(o.t), middle=col(median(price))]
-- PLAN-NEXT:  With[__outer_1]
-- PLAN-NEXT:    Scan[o, columns=[t]]
-- PLAN-NEXT:    LeftJoin[col(o.t) IS NOT DISTINCT FROM col(__outer_1.t)] order=required
-- PLAN-NEXT:      Ref[__outer_1, columns=[col(o.t)]]
-- PLAN-NEXT:      Aggregate[keys=[col(__outer_1.t)], aggregates=[median(price)=PERCENTILE_CONT(CAST(col(p.price) AS DOUBLE), 0.5e0)]]
-- PLAN-NEXT:        InnerJoin[col(p.t) < col(__outer_1.t)]
-- PLAN-NEXT:          Scan[p, columns=[t, price]]
-- PLAN-NEXT:          Distinct
-- PLAN-NEXT:            Ref[__outer_1, columns=[__outer_1.t=col(o.t)]]
-- ROWS-EMPTY:
-- ROWS-NEXT:t,middle
-- ROWS-NEXT:1,
-- ROWS-NEXT:4,30.0
-- ROWS-NEXT:9,20.0
-- ROWS-NEXT:4,30.0
-- ROWS-NEXT:,

-- What reads the outer row is computed after the LIMIT.
-- FIRED: UnnestSubqueryRule
SELECT t, (SELECT o.t - p.t FROM p WHERE p.t <= o.t ORDER BY p.t DESC LIMIT 1) AS waited FROM o;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[t=col(o.t), waited=col("o.t - p.t")]
-- PLAN-NEXT:  With[__outer_1]
-- PLAN-NEXT:    Scan[o, columns=[t]]
-- PLAN-NEXT:    LeftJoin[col(o.t) IS NOT DISTINCT FROM col(__outer_1.t)] order=required
-- PLAN-NEXT:      Ref[__outer_1, columns=[col(o.t)]]
-- PLAN-NEXT:      Project[col("o.t - p.t"), col(__outer_1.t)] order=required
-- PLAN-NEXT:        Project["o.t - p.t"=col(__outer_1.t) - col(p.t), col(__outer_1.t)] order=required
-- PLAN-NEXT:          InnerJoin[col(p.t) <= col(__outer_1.t), (col(__earlier) IS NULL) OR (col(__earlier) > col(__outer_1.t))]
-- PLAN-NEXT:            Window[__earlier=FIRST_VALUE(col(p.t)) OVER (partition=[], order=[col(p.t) DESC NULLS LAST], frame=rows[1 PRECEDING, 1 PRECEDING])] order=required
-- PLAN-NEXT:              Scan[p, columns=[t]] order=pinned(nested-limit)
-- PLAN-NEXT:            Distinct
-- PLAN-NEXT:              Ref[__outer_1, columns=[__outer_1.t=col(o.t)]]
-- ROWS-EMPTY:
-- ROWS-NEXT:t,waited
-- ROWS-NEXT:1,
-- ROWS-NEXT:4,0
-- ROWS-NEXT:9,2
-- ROWS-NEXT:4,0
-- ROWS-NEXT:,

-- So is a bound on how far to look back.
-- FIRED: UnnestSubqueryRule
SELECT t, (SELECT p.t FROM p WHERE p.t <= o.t AND p.t > o.t - 2 ORDER BY p.t DESC LIMIT 1) AS recent
FROM o;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[t=col(o.t), recent=col(p.t#1)]
-- PLAN-NEXT:  LeftJoin[col(p.t#2) <= col(o.t), col(p.t#2) > (col(o.t) - 2), (col(__earlier) IS NULL) OR (col(__earlier) > col(o.t))] order=required
-- PLAN-NEXT:    Scan[o, columns=[t]]
-- PLAN-NEXT:    Window[__earlier=FIRST_VALUE(col(p.t#2)) OVER (partition=[], order=[col(p.t#1) DESC NULLS LAST], frame=rows[1 PRECEDING, 1 PRECEDING])] order=required
-- PLAN-NEXT:      Project[p.t#1=col(p.t#2), col(p.t#2)] order=pinned(nested-limit)
-- PLAN-NEXT:        Scan[p, columns=[t#2]] order=pinned(nested-limit)
-- ROWS-EMPTY:
-- ROWS-NEXT:t,recent
-- ROWS-NEXT:1,
-- ROWS-NEXT:4,4
-- ROWS-NEXT:9,
-- ROWS-NEXT:4,4
-- ROWS-NEXT:,
