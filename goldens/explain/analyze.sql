-- RUN: qe-explain --analyze --disable-rule UnnestSubqueryRule %s | grep actual= | %check

CREATE TABLE t (a BIGINT, b BIGINT);
INSERT INTO t VALUES (1, 1), (2, 1), (3, 1), (4, 2);

-- Three rows have b = 1.
SELECT DISTINCT b FROM t WHERE b = 1;
--      CHECK:  Distinct rows=1.00 cost=14.75 actual=1 error=1.0x
-- CHECK-NEXT:    Project[b=col(t.b)] rows=3.00 cost=7.75 actual=3 error=1.0x
-- CHECK-NEXT:      Filter[col(t.b) = 1] rows=3.00 cost=7.00 actual=3 error=1.0x
-- CHECK-NEXT:        Scan[t, columns=[b]] rows=4.00 cost=4.00 actual=4 error=1.0x

-- A correlated subquery's rows add up over its runs, one for each distinct b.
SELECT a FROM t x WHERE a > (SELECT MIN(a) FROM t WHERE b = x.b);
-- CHECK-NEXT:  Project[a=col(x.a)] rows=1.33 cost=100140.83 actual=2 error=1.5x-low
-- CHECK-NEXT:    Filter[col(x.a) > subquery(1)] rows=1.33 cost=100140.50 actual=2 error=1.5x-low
-- CHECK-NEXT:        Project[MIN(a)=col(MIN(a))] rows=1.00 cost=13.25 actual=2 runs=2 error=1.0x
-- CHECK-NEXT:          Aggregate[keys=[], aggregates=[MIN(a)=MIN(col(t.a))]] rows=1.00 cost=13.00 actual=2 runs=2 error=1.0x
-- CHECK-NEXT:            Filter[col(t.b) = outer(1):col(x.b)] rows=2.00 cost=7.00 actual=4 runs=2 error=1.0x
-- CHECK-NEXT:              Scan[t] rows=4.00 cost=4.00 actual=8 runs=2 error=1.0x
-- CHECK-NEXT:      Scan[t AS x] rows=4.00 cost=4.00 actual=4 error=1.0x
