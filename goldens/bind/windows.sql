-- RUN: qe-bind --no-header %s | %check

CREATE TABLE t (g BIGINT, a BIGINT);

-- The frame is the whole partition without ORDER BY, and a range with it.
SELECT MIN(a) OVER (PARTITION BY g) AS whole, MIN(a) OVER (ORDER BY g DESC) AS running FROM t;
--      CHECK:Project[whole=col("MIN(a) OVER (PARTITION BY g)"), running=col("MIN(a) OVER (ORDER BY g DESC)")]
-- CHECK-NEXT:  Window["MIN(a) OVER (PARTITION BY g)"=MIN(col(t.a)) OVER (partition=[col(t.g)], order=[], frame=whole), "MIN(a) OVER (ORDER BY g DESC)"=MIN(col(t.a)) OVER (partition=[], order=[col(t.g) DESC], frame=range)]
-- CHECK-NEXT:    Scan[t]

-- A written frame holds without ORDER BY too.
SELECT MAX(a) OVER (RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS m FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[m=col("MAX(a) OVER (RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)")]
-- CHECK-NEXT:  Window["MAX(a) OVER (RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)"=MAX(col(t.a)) OVER (partition=[], order=[], frame=range)]
-- CHECK-NEXT:    Scan[t]
SELECT MAX(a) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS m FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[m=col("MAX(a) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)")]
-- CHECK-NEXT:  Window["MAX(a) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)"=MAX(col(t.a)) OVER (partition=[], order=[], frame=rows)]
-- CHECK-NEXT:    Scan[t] order=pinned(window)

-- Equal definitions share a column, and an output without an alias is named by its text.
SELECT RANK() OVER (ORDER BY a), rank() over (order by a asc) AS again FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project["RANK() OVER (ORDER BY a)"=col("RANK() OVER (ORDER BY a)"), again=col("RANK() OVER (ORDER BY a)")]
-- CHECK-NEXT:  Window["RANK() OVER (ORDER BY a)"=RANK() OVER (partition=[], order=[col(t.a) ASC])]
-- CHECK-NEXT:    Scan[t]

-- Windows come after HAVING and before DISTINCT, and read the grouping's keys and aggregates.
SELECT DISTINCT SUM(COUNT(*)) OVER (ORDER BY g) AS n FROM t WHERE a > 0
GROUP BY g HAVING MIN(a) < 9 ORDER BY n LIMIT 2;
-- CHECK-EMPTY:
-- CHECK-NEXT:Limit[2] order=required
-- CHECK-NEXT:  Sort[col(n) ASC] order=required
-- CHECK-NEXT:    Distinct
-- CHECK-NEXT:      Project[n=col("SUM(COUNT(*)) OVER (ORDER BY g)")]
-- CHECK-NEXT:        Window["SUM(COUNT(*)) OVER (ORDER BY g)"=SUM(col(COUNT(*))) OVER (partition=[], order=[col(t.g) ASC], frame=range)]
-- CHECK-NEXT:          Filter[col(MIN(a)) < 9]
-- CHECK-NEXT:            Aggregate[keys=[col(t.g)], aggregates=[COUNT(*)=COUNT(*), MIN(a)=MIN(col(t.a))]]
-- CHECK-NEXT:              Filter[col(t.a) > 0]
-- CHECK-NEXT:                Scan[t]
