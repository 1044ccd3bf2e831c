-- Each query's estimate comes from one branch of the default cost model.
-- Without the answers of the tables' samples, only the formulas are left.
-- RUN: qe-bind --without-rows %s | grep -v '^  measured' > %t
-- RUN: qe-explain --from plan --rule-limit 0 %t | grep 'cost=[0-9]' | %check

CREATE TABLE t (k BIGINT, x BIGINT, one BIGINT, s VARCHAR);
INSERT INTO t SELECT value, CASE WHEN value < 6 THEN value % 3 END, 1, 'a' FROM range(8);
CREATE TABLE u (k BIGINT, x BIGINT);
INSERT INTO u VALUES (0, 0), (1, 1), (2, 2), (3, 3);

-- A bound keeps its share of the column's range, and at least one value.
SELECT k FROM t WHERE 2 >= k;
--      CHECK:  Project[k=col(t.k)] rows=3.00 cost=14.75
-- CHECK-NEXT:    Filter[2 >= col(t.k)] rows=3.00 cost=14.00
-- CHECK-NEXT:      Scan[t] rows=8.00 cost=8.00
SELECT k FROM t WHERE k > 1 AND k >= 4 AND k < 7;
-- CHECK-NEXT:  Project[k=col(t.k)] rows=3.00 cost=26.75
-- CHECK-NEXT:    Filter[col(t.k) > 1, col(t.k) >= 4, col(t.k) < 7] rows=3.00 cost=26.00
-- CHECK-NEXT:      Scan[t] rows=8.00 cost=8.00
SELECT k FROM t WHERE k > 100;
-- CHECK-NEXT:  Project[k=col(t.k)] rows=1.00 cost=14.25
-- CHECK-NEXT:    Filter[col(t.k) > 100] rows=1.00 cost=14.00
-- CHECK-NEXT:      Scan[t] rows=8.00 cost=8.00
SELECT k FROM t WHERE x < 2;
-- CHECK-NEXT:  Project[k=col(t.k)] rows=4.00 cost=15.00
-- CHECK-NEXT:    Filter[col(t.x) < 2] rows=4.00 cost=14.00
-- CHECK-NEXT:      Scan[t] rows=8.00 cost=8.00
SELECT k FROM (SELECT k FROM t WHERE k < 4) WHERE k >= 1;
-- CHECK-NEXT:  Project[k=col(k)] rows=3.00 cost=18.75
-- CHECK-NEXT:    Filter[col(k) >= 1] rows=3.00 cost=18.00
-- CHECK-NEXT:      Project[k=col(t.k)] rows=4.00 cost=15.00
-- CHECK-NEXT:        Filter[col(t.k) < 4] rows=4.00 cost=14.00
-- CHECK-NEXT:          Scan[t] rows=8.00 cost=8.00

-- Without a range or a constant, a comparison keeps a third of the rows without a NULL.
SELECT k FROM t WHERE one < 5;
-- CHECK-NEXT:  Project[k=col(t.k)] rows=2.67 cost=14.67
-- CHECK-NEXT:    Filter[col(t.one) < 5] rows=2.67 cost=14.00
-- CHECK-NEXT:      Scan[t] rows=8.00 cost=8.00
SELECT k FROM t WHERE k < x;
-- CHECK-NEXT:  Project[k=col(t.k)] rows=2.00 cost=14.50
-- CHECK-NEXT:    Filter[col(t.k) < col(t.x)] rows=2.00 cost=14.00
-- CHECK-NEXT:      Scan[t] rows=8.00 cost=8.00
SELECT k FROM t WHERE s < 'b';
-- CHECK-NEXT:  Project[k=col(t.k)] rows=2.67 cost=14.67
-- CHECK-NEXT:    Filter[col(t.s) < 'b'] rows=2.67 cost=14.00
-- CHECK-NEXT:      Scan[t] rows=8.00 cost=8.00

-- These tests use the distinct values and the NULLs.
SELECT k FROM t WHERE x <> 1;
-- CHECK-NEXT:  Project[k=col(t.k)] rows=4.80 cost=15.20
-- CHECK-NEXT:    Filter[col(t.x) <> 1] rows=4.80 cost=14.00
-- CHECK-NEXT:      Scan[t] rows=8.00 cost=8.00
SELECT k FROM t WHERE x IS NOT DISTINCT FROM 1;
-- CHECK-NEXT:  Project[k=col(t.k)] rows=2.00 cost=14.50
-- CHECK-NEXT:    Filter[col(t.x) IS NOT DISTINCT FROM 1] rows=2.00 cost=14.00
-- CHECK-NEXT:      Scan[t] rows=8.00 cost=8.00
SELECT k FROM t WHERE x IS DISTINCT FROM 1;
-- CHECK-NEXT:  Project[k=col(t.k)] rows=5.40 cost=15.35
-- CHECK-NEXT:    Filter[col(t.x) IS DISTINCT FROM 1] rows=5.40 cost=14.00
-- CHECK-NEXT:      Scan[t] rows=8.00 cost=8.00
SELECT k FROM t WHERE x IS NOT NULL;
-- CHECK-NEXT:  Project[k=col(t.k)] rows=6.00 cost=13.50
-- CHECK-NEXT:    Filter[col(t.x) IS NOT NULL] rows=6.00 cost=12.00
-- CHECK-NEXT:      Scan[t] rows=8.00 cost=8.00
SELECT k FROM t WHERE k IS NULL;
-- CHECK-NEXT:  Project[k=col(t.k)] rows=0.08 cost=12.02
-- CHECK-NEXT:    Filter[col(t.k) IS NULL] rows=0.08 cost=12.00
-- CHECK-NEXT:      Scan[t] rows=8.00 cost=8.00
SELECT k FROM t WHERE k NOT IN (1, 2);
-- CHECK-NEXT:  Project[k=col(t.k)] rows=6.12 cost=17.53
-- CHECK-NEXT:    Filter[col(t.k) NOT IN (1, 2)] rows=6.12 cost=16.00
-- CHECK-NEXT:      Scan[t] rows=8.00 cost=8.00
SELECT k FROM t WHERE NOT (k = 1 OR (k < 4 AND x IS NULL));
-- CHECK-NEXT:  Project[k=col(t.k)] rows=6.12 cost=31.53
-- CHECK-NEXT:    Filter[NOT ((col(t.k) = 1) OR ((col(t.k) < 4) AND (col(t.x) IS NULL)))] rows=6.12 cost=30.00
-- CHECK-NEXT:      Scan[t] rows=8.00 cost=8.00

-- These have fixed shares.
SELECT k FROM t WHERE s LIKE 'a%';
-- CHECK-NEXT:  Project[k=col(t.k)] rows=0.80 cost=14.20
-- CHECK-NEXT:    Filter[like(col(t.s), 'a%')] rows=0.80 cost=14.00
-- CHECK-NEXT:      Scan[t] rows=8.00 cost=8.00
SELECT k FROM t WHERE k + 1 <> 2 AND k + 1 IS NOT NULL;
-- CHECK-NEXT:  Project[k=col(t.k)] rows=6.48 cost=27.62
-- CHECK-NEXT:    Filter[(col(t.k) + 1) <> 2, (col(t.k) + 1) IS NOT NULL] rows=6.48 cost=26.00
-- CHECK-NEXT:      Scan[t] rows=8.00 cost=8.00
SELECT k FROM t WHERE k + 1 = 2 OR k + 1 IS NULL OR k + 1 IS NOT DISTINCT FROM 3;
-- CHECK-NEXT:  Project[k=col(t.k)] rows=2.17 cost=38.54
-- CHECK-NEXT:    Filter[((col(t.k) + 1) = 2) OR ((col(t.k) + 1) IS NULL) OR ((col(t.k) + 1) IS NOT DISTINCT FROM 3)] rows=2.17 cost=38.00
-- CHECK-NEXT:      Scan[t] rows=8.00 cost=8.00

-- Two equalities between two tables find one row of the smaller.
SELECT 1 FROM t JOIN u ON t.k = u.k AND t.x = u.x;
-- CHECK-NEXT:  Project["1"=1] rows=4.00 cost=47.00
-- CHECK-NEXT:    InnerJoin[col(t.k) = col(u.k), col(t.x) = col(u.x)] rows=4.00 cost=46.00
-- CHECK-NEXT:      Scan[t] rows=8.00 cost=8.00
-- CHECK-NEXT:      Scan[u] rows=4.00 cost=4.00
SELECT 1 FROM u FULL JOIN t ON t.k = u.k AND t.x < u.x;
-- CHECK-NEXT:  Project["1"=1] rows=8.00 cost=60.00
-- CHECK-NEXT:    FullJoin[col(t.k) = col(u.k), col(t.x) < col(u.x)] rows=8.00 cost=58.00
-- CHECK-NEXT:      Scan[u] rows=4.00 cost=4.00
-- CHECK-NEXT:      Scan[t] rows=8.00 cost=8.00
SELECT 1 FROM t SEMI JOIN u ON t.k = u.k AND u.x = 1;
-- CHECK-NEXT:  Project["1"=1] rows=1.00 cost=46.25
-- CHECK-NEXT:    SemiJoin[col(t.k) = col(u.k), col(u.x) = 1] rows=1.00 cost=46.00
-- CHECK-NEXT:      Scan[t] rows=8.00 cost=8.00
-- CHECK-NEXT:      Scan[u] rows=4.00 cost=4.00
SELECT 1 FROM t ANTI JOIN u ON t.k = u.k;
-- CHECK-NEXT:  Project["1"=1] rows=4.00 cost=40.00
-- CHECK-NEXT:    AntiJoin[col(t.k) = col(u.k)] rows=4.00 cost=39.00
-- CHECK-NEXT:      Scan[t] rows=8.00 cost=8.00
-- CHECK-NEXT:      Scan[u] rows=4.00 cost=4.00

-- A series is counted if both its ends are known.
FROM range(1, 10, 3);
-- CHECK-NEXT:  Project[value=col(range.value)] rows=3.00 cost=3.75
-- CHECK-NEXT:    Series[range.value, from=1, before=10, step=3] rows=3.00 cost=3.00
FROM generate_series(10, 1, -3) WHERE value < 6;
-- CHECK-NEXT:  Project[value=col(generate_series.value)] rows=2.00 cost=7.50
-- CHECK-NEXT:    Filter[col(generate_series.value) < 6] rows=2.00 cost=7.00
-- CHECK-NEXT:      Series[generate_series.value, from=10, through=1, step=-3] rows=4.00 cost=4.00
SELECT 1 FROM u, range(k);
-- CHECK-NEXT:  Project["1"=1] rows=400.00 cost=101754.00
-- CHECK-NEXT:    Lateral[subquery(1), columns=[range.value]] rows=400.00 cost=101654.00
-- CHECK-NEXT:        Project[col(range.value)] rows=100.00 cost=125.00
-- CHECK-NEXT:          Series[range.value, from=0, before=outer(1):col(u.k), step=1] rows=100.00 cost=100.00
-- CHECK-NEXT:      Scan[u] rows=4.00 cost=4.00
SELECT 1 FROM u LEFT JOIN LATERAL (SELECT 1 y FROM t WHERE t.k = u.k AND t.x = 1) ON TRUE;
-- CHECK-NEXT:  Project["1"=1] rows=4.00 cost=100209.47
-- CHECK-NEXT:    LeftLateral[subquery(1), columns=[y]] rows=4.00 cost=100208.47
-- CHECK-NEXT:        Project[y=1] rows=0.19 cost=20.05
-- CHECK-NEXT:          Filter[col(t.k) = outer(1):col(u.k), col(t.x) = 1] rows=0.19 cost=20.00
-- CHECK-NEXT:            Scan[t] rows=8.00 cost=8.00
-- CHECK-NEXT:      Scan[u] rows=4.00 cost=4.00

-- These are the other operators.
SELECT DISTINCT one, x FROM t LIMIT 9 OFFSET 1;
-- CHECK-NEXT:  Limit[9, offset=1] rows=3.00 cost=36.00
-- CHECK-NEXT:    Distinct rows=4.00 cost=36.00
-- CHECK-NEXT:      Project[one=col(t.one), x=col(t.x)] rows=8.00 cost=12.00
-- CHECK-NEXT:        Scan[t] rows=8.00 cost=8.00
SELECT rank() OVER (ORDER BY k), sum(k) OVER () FROM t;
-- CHECK-NEXT:  Project["RANK() OVER (ORDER BY k)"=col("RANK() OVER (ORDER BY k)"), "SUM(k) OVER ()"=col("SUM(k) OVER ()")] rows=8.00 cost=52.00
-- CHECK-NEXT:    Window["RANK() OVER (ORDER BY k)"=RANK() OVER (partition=[], order=[col(t.k) ASC]), "SUM(k) OVER ()"=SUM(col(t.k)) OVER (partition=[], order=[], frame=whole)] rows=8.00 cost=48.00
-- CHECK-NEXT:      Scan[t] rows=8.00 cost=8.00
FROM (SELECT k + 0 k FROM u UNION ALL SELECT k FROM t) WHERE k = 1;
-- CHECK-NEXT:  Project[k=col(k)] rows=1.00 cost=26.25
-- CHECK-NEXT:    Filter[col(k) = 1] rows=1.00 cost=26.00
-- CHECK-NEXT:      UnionAll[k=[col(k#1), col(k#2)]] rows=12.00 cost=17.00
-- CHECK-NEXT:        Project[k#1=col(u.k) + 0] rows=4.00 cost=7.00
-- CHECK-NEXT:          Scan[u] rows=4.00 cost=4.00
-- CHECK-NEXT:        Project[k#2=col(t.k)] rows=8.00 cost=10.00
-- CHECK-NEXT:          Scan[t] rows=8.00 cost=8.00
SELECT k FROM t EXCEPT ALL SELECT k FROM u;
-- CHECK-NEXT:  ExceptAll[k=[col(k#1), col(k#2)]] rows=4.00 cost=27.00
-- CHECK-NEXT:    Project[k#1=col(t.k)] rows=8.00 cost=10.00
-- CHECK-NEXT:      Scan[t] rows=8.00 cost=8.00
-- CHECK-NEXT:    Project[k#2=col(u.k)] rows=4.00 cost=5.00
-- CHECK-NEXT:      Scan[u] rows=4.00 cost=4.00
WITH w AS (SELECT k FROM u) SELECT 1 FROM w a, w b WHERE a.k = 1;
-- CHECK-NEXT:  With[w] rows=4.00 cost=66.00
-- CHECK-NEXT:    Project[k=col(u.k)] rows=4.00 cost=5.00
-- CHECK-NEXT:      Scan[u] rows=4.00 cost=4.00
-- CHECK-NEXT:    Project["1"=1] rows=4.00 cost=57.00
-- CHECK-NEXT:      Filter[col(a.k) = 1] rows=4.00 cost=56.00
-- CHECK-NEXT:        InnerJoin[] rows=16.00 cost=44.00
-- CHECK-NEXT:          Ref[w, columns=[a.k=col(k)]] rows=4.00 cost=4.00
-- CHECK-NEXT:          Ref[w, columns=[b.k=col(k)]] rows=4.00 cost=4.00
WITH RECURSIVE w (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM w WHERE n < 3) FROM w;
-- CHECK-NEXT:  Project[n=col(w.n)] rows=334.33 cost=2168.42
-- CHECK-NEXT:    Project[w.n=col("1")] rows=334.33 cost=2084.83
-- CHECK-NEXT:      Recursive[w, columns=["1"=[col("1"), col("n + 1")]]] rows=334.33 cost=2001.25
-- CHECK-NEXT:        Project["1"=1] rows=1.00 cost=1.25
-- CHECK-NEXT:          Values[columns=[], rows=[()]] rows=1.00 cost=1.00
-- CHECK-NEXT:        Project["n + 1"=col(w.n) + 1] rows=33.33 cost=200.00
-- CHECK-NEXT:          Filter[col(w.n) < 3] rows=33.33 cost=175.00
-- CHECK-NEXT:            Ref[w, columns=[w.n=col("1")]] rows=100.00 cost=100.00
SELECT k IN (SELECT k FROM u) FROM t;
-- CHECK-NEXT:  Project["k IN (SELECT k FROM u)"=col(t.k) IN subquery(1)] rows=8.00 cost=33.00
-- CHECK-NEXT:      Project[k=col(u.k)] rows=4.00 cost=5.00
-- CHECK-NEXT:        Scan[u] rows=4.00 cost=4.00
-- CHECK-NEXT:    Scan[t] rows=8.00 cost=8.00
