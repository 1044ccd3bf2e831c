-- RUN: qe-plan --no-header --rules UnnestSubqueryRule %s | %check(PLAN)
-- RUN: %fired --rules UnnestSubqueryRule %s
-- RUN: %exit 1 qe-run --keep-going --format csv --engine interpreted --plan bound %s 2>&1 | %check(ROWS)
-- RUN: %exit 1 qe-run --keep-going --format csv --rules UnnestSubqueryRule %s 2>&1 | %check(ROWS)
-- RUN: %exit 1 qe-run --keep-going --format csv %s 2>&1 | %check(ROWS)
-- RUN: %without UnnestSubqueryRule.cannot-fail --rules UnnestSubqueryRule %s | %check(FAIL)
-- RUN: %without UnnestSubqueryRule.operand-cannot-fail --rules UnnestSubqueryRule %s | %check(OPERAND)
-- RUN: %without UnnestSubqueryRule.exact-keys --rules UnnestSubqueryRule %s | %check(EXACT)
-- RUN: %without UnnestSubqueryRule.whole-input --rules UnnestSubqueryRule %s | %check(PREFIX)

CREATE TABLE l (k BIGINT, x BIGINT, z DOUBLE);
CREATE TABLE r (k BIGINT, y BIGINT);
INSERT INTO l VALUES (1, 5, 0e0), (2, 7, -0e0), (3, 0, 1e0), (NULL, 5, 1e0);
INSERT INTO r VALUES (1, 5), (1, 6), (2, 0), (NULL, 5);

-- An equality becomes a grouping key. A row that finds no group counts 0, and not NULL.
-- FIRED: UnnestSubqueryRule
SELECT x, (SELECT COUNT(*) FROM r WHERE r.k = l.k) AS n FROM l;
--         PLAN:Project[x=col(l.x), n=coalesce(col(COUNT(*)), 0)]
--    PLAN-NEXT:  LeftJoin[col(r.k) = col(l.k)] order=required
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:    Aggregate[keys=[col(r.k)], aggregates=[COUNT(*)=COUNT(*)]]
--    PLAN-NEXT:      Scan[r]
--         ROWS:x,n
--    ROWS-NEXT:5,2
--    ROWS-NEXT:7,1
--    ROWS-NEXT:0,0
--    ROWS-NEXT:5,0

-- Any other correlation is joined with the distinct outer keys, NULL among them.
-- FIRED: UnnestSubqueryRule
SELECT x, (SELECT SUM(y) FROM r WHERE r.k < l.k OR l.k IS NULL) AS total FROM l;
--   PLAN-EMPTY:
--    PLAN-NEXT:Project[x=col(l.x), total=col(SUM(y))]
--    PLAN-NEXT:  With[__outer_1]
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:    LeftJoin[col(l.k) IS NOT DISTINCT FROM col(__outer_1.k)] order=required
--    PLAN-NEXT:      Ref[__outer_1, columns=[col(l.k), col(l.x), col(l.z)]]
--    PLAN-NEXT:      Aggregate[keys=[col(__outer_1.k)], aggregates=[SUM(y)=SUM(col(r.y))]]
--    PLAN-NEXT:        InnerJoin[(col(r.k) < col(__outer_1.k)) OR (col(__outer_1.k) IS NULL)]
--    PLAN-NEXT:          Scan[r]
--    PLAN-NEXT:          Distinct
--    PLAN-NEXT:            Ref[__outer_1, columns=[__outer_1.k=col(l.k)]]
--   ROWS-EMPTY:
--    ROWS-NEXT:x,total
--    ROWS-NEXT:5,
--    ROWS-NEXT:7,11
--    ROWS-NEXT:0,11
--    ROWS-NEXT:5,16

-- A whole conjunct is a semi join, whatever its comparison.
-- FIRED: UnnestSubqueryRule
SELECT x FROM l WHERE EXISTS (SELECT 1 FROM r WHERE r.k = l.k AND y <> x);
--   PLAN-EMPTY:
--    PLAN-NEXT:Project[x=col(l.x)]
--    PLAN-NEXT:  SemiJoin[col(r.k) = col(l.k), col(r.y) <> col(l.x)]
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:    Project["1"=1, col(r.k), col(r.y)]
--    PLAN-NEXT:      Scan[r]
--   ROWS-EMPTY:
--    ROWS-NEXT:x
--    ROWS-NEXT:5
--    ROWS-NEXT:7

-- The row count is checked where the subquery stood, so the key with two rows does not raise.
-- FIRED: UnnestSubqueryRule
SELECT CASE WHEN k > 1 THEN (SELECT y FROM r WHERE r.k = l.k) END AS y FROM l;
--   PLAN-EMPTY:
--    PLAN-NEXT:Project[y=CASE WHEN col(l.k) > 1 THEN CASE WHEN single_row('28', col(__rows)) THEN col(__value) ELSE NULL END ELSE NULL END]
--    PLAN-NEXT:  LeftJoin[col(r.k) = col(l.k)] order=required
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:    Aggregate[keys=[col(r.k)], aggregates=[__rows=COUNT(*), __value=ONLY(col(y))]]
--    PLAN-NEXT:      Project[y=col(r.y), col(r.k)]
--    PLAN-NEXT:        Scan[r]
--   ROWS-EMPTY:
--    ROWS-NEXT:y
--   ROWS-EMPTY:
--    ROWS-NEXT:0
--   ROWS-EMPTY:
--   ROWS-EMPTY:

-- Here it does.
-- FIRED: UnnestSubqueryRule
SELECT (SELECT y FROM r WHERE r.k = l.k) AS y FROM l;
--   PLAN-EMPTY:
--    PLAN-NEXT:Project[y=CASE WHEN single_row('7', col(__rows)) THEN col(__value) ELSE NULL END]
--    PLAN-NEXT:  LeftJoin[col(r.k) = col(l.k)] order=required
--    PLAN-NEXT:    Scan[l]
--    PLAN-NEXT:    Aggregate[keys=[col(r.k)], aggregates=[__rows=COUNT(*), __value=ONLY(col(y))]]
--    PLAN-NEXT:      Project[y=col(r.y), col(r.k)]
--    PLAN-NEXT:        Scan[r]
--    ROWS-NEXT:{{.*}}unnest_subquery.sql:[[@LINE-8]]:8: runtime error: scalar subquery at position 7 returned more than one row
--    ROWS-NEXT:SELECT (SELECT y FROM r WHERE r.k = l.k) AS y FROM l;
--    ROWS-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~

-- A subplan that can fail is unnested if every row asks. It sees only their keys, and so not y = 0.
-- FIRED: UnnestSubqueryRule
SELECT (SELECT SUM(30 / y) AS s FROM r WHERE r.k = l.k) AS total FROM l WHERE x = 5;
--   PLAN-EMPTY:
--    PLAN-NEXT:Project[total=col("SUM(30 / y)")]
--    PLAN-NEXT:  With[__outer_1]
--    PLAN-NEXT:    Filter[col(l.x) = 5]
--    PLAN-NEXT:      Scan[l]
--    PLAN-NEXT:    LeftJoin[col(l.k) IS NOT DISTINCT FROM col(__outer_1.k)] order=required
--    PLAN-NEXT:      Ref[__outer_1, columns=[col(l.k), col(l.x), col(l.z)]]
--    PLAN-NEXT:      Aggregate[keys=[col(__outer_1.k)], aggregates=["SUM(30 / y)"=SUM(30 / col(r.y))]]
--    PLAN-NEXT:        InnerJoin[col(r.k) = col(__outer_1.k)] order=pinned(checked-sum)
--    PLAN-NEXT:          Scan[r] order=pinned(checked-sum)
--    PLAN-NEXT:          Distinct
--    PLAN-NEXT:            Ref[__outer_1, columns=[__outer_1.k=col(l.k)]]
--   ROWS-EMPTY:
--    ROWS-NEXT:total
--    ROWS-NEXT:11
--   ROWS-EMPTY:

-- cannot-fail: the row with k = 2 never asks.
-- NOT-FIRED: UnnestSubqueryRule
SELECT CASE WHEN x = 5 THEN (SELECT SUM(30 / y) AS s FROM r WHERE r.k = l.k) END AS total FROM l;
--   PLAN-EMPTY:
--    PLAN-NEXT:Project[total=CASE WHEN col(l.x) = 5 THEN subquery(1) ELSE NULL END]
--    PLAN-NEXT:  Subquery[1, position=28] correlation=[outer(1):col(l.k)]
--    PLAN-NEXT:    Project[s=col("SUM(30 / y)")]
--    PLAN-NEXT:      Aggregate[keys=[], aggregates=["SUM(30 / y)"=SUM(30 / col(r.y))]]
--    PLAN-NEXT:        Filter[col(r.k) = outer(1):col(l.k)] order=pinned(checked-sum)
--    PLAN-NEXT:          Scan[r] order=pinned(checked-sum)
--    PLAN-NEXT:  Scan[l]
--   ROWS-EMPTY:
--    ROWS-NEXT:total
--    ROWS-NEXT:11
--   ROWS-EMPTY:
--   ROWS-EMPTY:
--   ROWS-EMPTY:
--         FAIL:- total
--    FAIL-NEXT:- 11
--    FAIL-NEXT:- NULL
--    FAIL-NEXT:- NULL
--    FAIL-NEXT:- NULL
--    FAIL-NEXT:+ {{.*}}unnest_subquery.sql:[[@LINE-20]]:41: runtime error: division by zero

-- operand-cannot-fail: the division raises though the set for k = 3 is empty.
-- NOT-FIRED: UnnestSubqueryRule
SELECT k FROM l WHERE 35 / x < ANY (SELECT y FROM r WHERE r.k = l.k);
--   PLAN-EMPTY:
--    PLAN-NEXT:Project[k=col(l.k)]
--    PLAN-NEXT:  Filter[(35 / col(l.x)) < ANY subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=35] correlation=[outer(1):col(l.k)]
--    PLAN-NEXT:      Project[y=col(r.y)]
--    PLAN-NEXT:        Filter[col(r.k) = outer(1):col(l.k)]
--    PLAN-NEXT:          Scan[r]
--    PLAN-NEXT:    Scan[l]
--    ROWS-NEXT:{{.*}}unnest_subquery.sql:[[@LINE-9]]:23: runtime error: division by zero
--    ROWS-NEXT:SELECT k FROM l WHERE 35 / x < ANY (SELECT y FROM r WHERE r.k = l.k);
--    ROWS-NEXT:                      ^~~~~~
--      OPERAND:- {{.*}}unnest_subquery.sql:[[@LINE-12]]:23: runtime error: division by zero
-- OPERAND-NEXT:+ k

-- exact-keys: 0.0 and -0.0 are one key, and have different answers.
-- NOT-FIRED: UnnestSubqueryRule
SELECT (SELECT COUNT(*) FROM r WHERE (y + 1) / z > 0) AS n FROM l;
--   PLAN-EMPTY:
--    PLAN-NEXT:Project[n=subquery(1)]
--    PLAN-NEXT:  Subquery[1, position=7] correlation=[outer(1):col(l.z)]
--    PLAN-NEXT:    Project[COUNT(*)=col(COUNT(*))]
--    PLAN-NEXT:      Aggregate[keys=[], aggregates=[COUNT(*)=COUNT(*)]]
--    PLAN-NEXT:        Filter[(CAST(col(r.y) + 1 AS DOUBLE) / outer(1):col(l.z)) > 0.0e0]
--    PLAN-NEXT:          Scan[r]
--    PLAN-NEXT:  Scan[l]
--   ROWS-EMPTY:
--    ROWS-NEXT:n
--    ROWS-NEXT:4
--    ROWS-NEXT:0
--    ROWS-NEXT:4
--    ROWS-NEXT:4
--        EXACT:- 0
--   EXACT-NEXT:+ 4

-- whole-input: the LIMIT stops before x = 0, and over a join it would not.
-- NOT-FIRED: UnnestSubqueryRule
SELECT 35 / x AS q, (SELECT COUNT(*) FROM r WHERE r.k = l.k) AS n FROM l LIMIT 2;
--   PLAN-EMPTY:
--    PLAN-NEXT:Limit[2]
--    PLAN-NEXT:  Project[q=35 / col(l.x), n=subquery(1)]
--    PLAN-NEXT:    Subquery[1, position=20] correlation=[outer(1):col(l.k)]
--    PLAN-NEXT:      Project[COUNT(*)=col(COUNT(*))]
--    PLAN-NEXT:        Aggregate[keys=[], aggregates=[COUNT(*)=COUNT(*)]]
--    PLAN-NEXT:          Filter[col(r.k) = outer(1):col(l.k)]
--    PLAN-NEXT:            Scan[r]
--    PLAN-NEXT:    Scan[l]
--   ROWS-EMPTY:
--    ROWS-NEXT:q,n
--    ROWS-NEXT:7,2
--    ROWS-NEXT:5,1
--       PREFIX:- q,n
--  PREFIX-NEXT:- 7,2
--  PREFIX-NEXT:- 5,1
--  PREFIX-NEXT:+ {{.*}}unnest_subquery.sql:[[@LINE-17]]:8: runtime error: division by zero
