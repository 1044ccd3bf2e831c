-- RUN: qe-explain --analyze %s | grep -e ' actual=' -e ^work -e ^misestimate | %check

CREATE TABLE t AS SELECT value AS a, value % 10 AS b FROM range(1000);

-- The filter is to blame, and not the join that inherits its error.
SELECT COUNT(*) FROM range(5000) r JOIN t ON b = value WHERE value % 1000 = 1;
--      CHECK:  Project[COUNT(*)=col(COUNT(*))] rows=1.00 cost=15829.25 actual=1 error=1.0x
-- CHECK-NEXT:    Aggregate[keys=[], aggregates=[COUNT(*)=COUNT(*)]] rows=1.00 cost=15829.00 actual=1 error=1.0x
-- CHECK-NEXT:      InnerJoin[col(t.b) = col(r.value)] rows=100.00 cost=15725.00 actual=100 error=1.0x
-- CHECK-NEXT:        Scan[t, columns=[b]] rows=1000.00 cost=1000.00 actual=1000 error=1.0x
-- CHECK-NEXT:        Filter[(col(r.value) % 1000) = 1] rows=500.00 cost=11250.00 actual=5 error=100.0x-high
-- CHECK-NEXT:          Series[r.value, from=0, before=5000, step=1] rows=5000.00 cost=5000.00 actual=5000 error=1.0x
-- CHECK-NEXT:work: 6112 rows
-- CHECK-NEXT:misestimate: 100.0x-high at Filter[(col(r.value) % 1000) = 1]

-- An estimate can be too low as well.
SELECT value FROM range(1000) WHERE value % 1 = 0 AND value * 0 = 0;
-- CHECK-NEXT:  Project[value=col(range.value)] rows=10.00 cost=3502.50 actual=1000 error=100.0x-low
-- CHECK-NEXT:    Filter[(col(range.value) % 1) = 0, (col(range.value) * 0) = 0] rows=10.00 cost=3500.00 actual=1000 error=100.0x-low
-- CHECK-NEXT:      Series[range.value, from=0, before=1000, step=1] rows=1000.00 cost=1000.00 actual=1000 error=1.0x
-- CHECK-NEXT:work: 3000 rows
-- CHECK-NEXT:misestimate: 100.0x-low at Filter[(col(range.value) % 1) = 0, (col(range.value) * 0) = 0]

-- A Sort that a LIMIT cuts short is no misestimate.
SELECT a FROM t ORDER BY b, a LIMIT 3;
-- CHECK-NEXT:  Project[col(a)] order=required rows=3.00 cost=11466.53 actual=3 error=1.0x
-- CHECK-NEXT:    Limit[3] order=required rows=3.00 cost=11465.78 actual=3 error=1.0x
-- CHECK-NEXT:      Sort[col(t.b) ASC, col(a) ASC] order=required rows=1000.00 cost=11465.78 actual=3 cut-short
-- CHECK-NEXT:        Project[a=col(t.a), t.b=col(t.b)] rows=1000.00 cost=1500.00 actual=1000 error=1.0x
-- CHECK-NEXT:          Scan[t] rows=1000.00 cost=1000.00 actual=1000 error=1.0x
-- CHECK-NEXT:work: 2009 rows
-- CHECK-NEXT:misestimate: none of 10x or more

-- Nor is an input that never starts.
SELECT a FROM t UNION ALL SELECT b FROM t LIMIT 1;
-- CHECK-NEXT:  Limit[1] rows=1.00 cost=3000.00 actual=1 error=1.0x
-- CHECK-NEXT:    Project[a=col(a)] rows=2000.00 cost=3000.00 actual=1000 cut-short
-- CHECK-NEXT:      UnionAll[a=[col(a), col(b)]] rows=2000.00 cost=2500.00 actual=1000 cut-short
-- CHECK-NEXT:        Project[a=col(t.a)] rows=1000.00 cost=1250.00 actual=1000 error=1.0x
-- CHECK-NEXT:          Scan[t, columns=[a]] rows=1000.00 cost=1000.00 actual=1000 error=1.0x
-- CHECK-NEXT:        Project[b=col(t.b)] rows=1000.00 cost=1250.00 actual=0 not-run
-- CHECK-NEXT:          Scan[t, columns=[b]] rows=1000.00 cost=1000.00 actual=0 not-run
-- CHECK-NEXT:work: 4001 rows
-- CHECK-NEXT:misestimate: none of 10x or more

-- The estimate is for one run, and the rows for all.
WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 5) SELECT n FROM c;
-- CHECK-NEXT:  Project[n=col(c.n)] rows=334.33 cost=2168.42 actual=5 error=66.9x-high
-- CHECK-NEXT:    Project[c.n=col("1")] rows=334.33 cost=2084.83 actual=5 error=66.9x-high
-- CHECK-NEXT:      Recursive[c, columns=["1"=[col("1"), col("n + 1")]]] rows=334.33 cost=2001.25 actual=5 error=66.9x-high
-- CHECK-NEXT:        Project["1"=1] rows=1.00 cost=1.25 actual=1 error=1.0x
-- CHECK-NEXT:          Values[columns=[], rows=[()]] rows=1.00 cost=1.00 actual=1 error=1.0x
-- CHECK-NEXT:        Project["n + 1"=col(c.n) + 1] rows=33.33 cost=200.00 actual=4 runs=5 error=33.3x-high
-- CHECK-NEXT:          Filter[col(c.n) < 5] rows=33.33 cost=175.00 actual=4 runs=5 error=33.3x-high
-- CHECK-NEXT:            Ref[c, columns=[c.n=col("1")]] rows=100.00 cost=100.00 actual=5 runs=5 error=100.0x-high
-- CHECK-NEXT:work: 30 rows
-- CHECK-NEXT:misestimate: 100.0x-high at Ref[c, columns=[c.n=col("1")]]
