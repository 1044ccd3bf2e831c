-- RUN: qe-explain --analyze --disable-rule UnnestSubqueryRule %s | grep actual= | %check

CREATE TABLE t (a BIGINT, b BIGINT);
INSERT INTO t VALUES (1, 1), (2, 1), (3, 1), (4, 2);

-- Three rows have b = 1, where a uniform column would have two.
SELECT DISTINCT b FROM t WHERE b = 1;
--      CHECK:  Distinct rows=2.00 cost=11.50 actual=1
-- CHECK-NEXT:    Project[b=col(t.b)] rows=2.00 cost=7.50 actual=3
-- CHECK-NEXT:      Filter[col(t.b) = 1] rows=2.00 cost=7.00 actual=3
-- CHECK-NEXT:        Scan[t, columns=[b]] rows=4.00 cost=4.00 actual=4

-- A correlated subquery's rows add up over its runs, one for each distinct b.
SELECT a FROM t x WHERE a > (SELECT MIN(a) FROM t WHERE b = x.b);
-- CHECK-NEXT:  Project[a=col(x.a)] rows=1.33 cost=100110.83 actual=2
-- CHECK-NEXT:    Filter[col(x.a) > subquery(1)] rows=1.33 cost=100110.50 actual=2
-- CHECK-NEXT:        Project[MIN(a)=col(MIN(a))] rows=1.00 cost=10.25 actual=2
-- CHECK-NEXT:          Aggregate[keys=[], aggregates=[MIN(a)=MIN(col(t.a))]] rows=1.00 cost=10.00 actual=2
-- CHECK-NEXT:            Filter[col(t.b) = outer(1):col(x.b)] rows=2.00 cost=7.00 actual=4
-- CHECK-NEXT:              Scan[t] rows=4.00 cost=4.00 actual=8
-- CHECK-NEXT:      Scan[t AS x] rows=4.00 cost=4.00 actual=4
