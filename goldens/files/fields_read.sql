-- RUN: qe-plan --stage physical --no-header %s | %check
-- RUN: qe-run --verify %s > /dev/null

CREATE TABLE t (id BIGINT, s STRUCT(a BIGINT, b STRUCT(c BIGINT, d BIGINT), e BIGINT[]));

-- A scan reads only the fields at the ends of the paths that the plan follows.
SELECT s.b.c FROM t WHERE s.a > 0;
--      CHECK:Project["s.b".c=get_field(get_field(col(t.s), 'b'), 'c')]
-- CHECK-NEXT:  Filter[get_field(col(t.s), 'a') > 0]
-- CHECK-NEXT:    Scan[t, columns=[s]] reads=[t.s.b.c, t.s.a]

-- A path that ends at a struct needs all of that.
SELECT s.b.c, s.b, s.e[1] FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project["s.b".c=get_field(get_field(col(t.s), 'b'), 'c'), s.b=get_field(col(t.s), 'b'), "s.e[1]"=array_element(get_field(col(t.s), 'e'), 1)]
-- CHECK-NEXT:  Scan[t, columns=[s]] reads=[t.s.b, t.s.e]

-- The column may pass through other operators on its way to the use.
SELECT SUM(x.s.a) FROM t AS x JOIN t AS y ON x.id = y.s.b.d;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[SUM(x.s.a)=col(SUM(x.s.a))]
-- CHECK-NEXT:  Aggregate[keys=[], aggregates=[SUM(x.s.a)=SUM(get_field(col(x.s), 'a'))]]
-- CHECK-NEXT:    HashInnerJoin[probe=[col(x.id)], build=[get_field(get_field(col(y.s), 'b'), 'd')]] filters=[x.id]
-- CHECK-NEXT:      Scan[t AS x] reads=[x.id, x.s.a]
-- CHECK-NEXT:      Scan[t AS y, columns=[s]] reads=[y.s.b.d]

-- It may get another name too, or a part of it may.
SELECT part.c FROM (SELECT s.b AS part FROM t ORDER BY id LIMIT 5);
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[part.c=get_field(col(part), 'c')]
-- CHECK-NEXT:  Limit[5] stops-early
-- CHECK-NEXT:    Sort[col(t.id) ASC] top=5
-- CHECK-NEXT:      Project[part=get_field(col(t.s), 'b'), t.id=col(t.id)]
-- CHECK-NEXT:        Scan[t] reads=[t.id, t.s.b.c]

-- The result, a grouping, DISTINCT and a comparison each need the whole value.
SELECT s, s.a FROM t;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[s=col(t.s), s.a=get_field(col(t.s), 'a')]
-- CHECK-NEXT:  Scan[t, columns=[s]] reads=[t.s]
SELECT s.a FROM t GROUP BY s;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[s.a=get_field(col(t.s), 'a')]
-- CHECK-NEXT:  HashAggregate[keys=[col(t.s)], aggregates=[]]
-- CHECK-NEXT:    Scan[t, columns=[s]] reads=[t.s]
SELECT s.a FROM (SELECT DISTINCT s FROM t);
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[s.a=get_field(col(s), 'a')]
-- CHECK-NEXT:  HashDistinct
-- CHECK-NEXT:    Project[s=col(t.s)]
-- CHECK-NEXT:      Scan[t, columns=[s]] reads=[t.s]
SELECT x.s.a FROM t AS x JOIN t AS y ON x.s = y.s;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project["x.s".a=get_field(col(x.s), 'a')]
-- CHECK-NEXT:  HashInnerJoin[probe=[col(x.s)], build=[col(y.s)]]
-- CHECK-NEXT:    Scan[t AS x, columns=[s]] reads=[x.s]
-- CHECK-NEXT:    Scan[t AS y, columns=[s]] reads=[y.s]

-- A cast that only gives the session's zone to the timestamps hides no field. Any other cast does.
CREATE TABLE z (s STRUCT(a BIGINT, t TIMESTAMPTZ));
SET TIME ZONE 'Asia/Tokyo';
SELECT s.a FROM z;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[s.a=get_field(CAST(col(z.s) AS STRUCT(a BIGINT, t TIMESTAMPTZ('Asia/Tokyo'))), 'a')]
-- CHECK-NEXT:  Scan[z] reads=[z.s.a]
SELECT get_field(CAST(s AS STRUCT(a BIGINT, t DATE)), 'a') FROM z;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project["get_field(CAST(s AS STRUCT(a BIGINT, t DATE)), 'a')"=get_field(CAST(CAST(col(z.s) AS STRUCT(a BIGINT, t TIMESTAMPTZ('Asia/Tokyo'))) AS STRUCT(a BIGINT, t DATE)), 'a')]
-- CHECK-NEXT:  Scan[z] reads=[z.s]
