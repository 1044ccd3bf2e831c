-- RUN: qe-plan --no-header %s | %check(PLAN)
-- RUN: %fired %s
-- RUN: qe-plan %s | qe-bind --from plan --no-header | %check(PLAN)
-- RUN: qe-run --engine vectorized --verify --format csv %s | %check(ROWS)

CREATE TABLE t (b INT, c INT);
INSERT INTO t VALUES (1, -1), (-1, 2), (0, 0);

-- BETWEEN repeats its operand, and the two halves are unnested apart. Each join has its own columns.
-- FIRED: UnnestSubqueryRule
SELECT b FROM t o GROUP BY b
HAVING CASE WHEN NOT EXISTS (SELECT 1 FROM t i WHERE o.b = i.c AND i.c < 0) THEN b END BETWEEN 0 AND MIN(1);
--      PLAN:Project[b=col(o.b)]
-- PLAN-NEXT:  Filter[CASE WHEN NOT (coalesce(col(__rows), 0) > 0) THEN col(o.b) ELSE NULL END <= col(MIN(1))]
-- PLAN-NEXT:    LeftJoin[col(o.b) = col(i.c)] order=required
-- PLAN-NEXT:      Aggregate[keys=[col(o.b)], aggregates=[MIN(1)=MIN(1)]]
-- PLAN-NEXT:        Filter[CASE WHEN NOT (coalesce(col(__rows), 0) > 0) THEN col(o.b) ELSE NULL END >= 0]
-- PLAN-NEXT:          LeftJoin[col(o.b) = col(i.c)] order=required
-- PLAN-NEXT:            Scan[t AS o, columns=[b]]
-- PLAN-NEXT:            Aggregate[keys=[col(i.c)], aggregates=[__rows=COUNT(*)]]
-- PLAN-NEXT:              Filter[col(i.c) < 0]
-- PLAN-NEXT:                Scan[t AS i, columns=[c]]
-- PLAN-NEXT:      Aggregate[keys=[col(i.c)], aggregates=[__rows=COUNT(*)]]
-- PLAN-NEXT:        Filter[col(i.c) < 0]
-- PLAN-NEXT:          Scan[t AS i, columns=[c]]
--      ROWS:b
-- ROWS-NEXT:1
-- ROWS-NEXT:0

-- In one expression, one join serves both halves.
-- FIRED: UnnestSubqueryRule
SELECT b, (SELECT MAX(c) FROM t i WHERE i.b < o.b) BETWEEN 1 AND 2 AS ok FROM t o;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[b=col(o.b), ok=(col(MAX(c)) >= 1) AND (col(MAX(c)) <= 2)]
-- PLAN-NEXT:  LeftJoin[col(i.b) < col(o.b), (col(__later) IS NULL) OR (col(__later) >= col(o.b))] order=required
-- PLAN-NEXT:    Scan[t AS o, columns=[b]]
-- PLAN-NEXT:    Window[__later=FIRST_VALUE(col(i.b)) OVER (partition=[], order=[col(i.b) ASC], frame=rows[1 FOLLOWING, 1 FOLLOWING]), MAX(c)=MAX(col(i.c)) OVER (partition=[], order=[col(i.b) ASC], frame=range)]
-- PLAN-NEXT:      Scan[t AS i]
-- ROWS-EMPTY:
-- ROWS-NEXT:b,ok
-- ROWS-NEXT:1,true
-- ROWS-NEXT:-1,
-- ROWS-NEXT:0,true
