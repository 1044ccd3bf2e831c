-- A printed plan reads back as itself, and gives the query's answer at every stage.
-- RUN: qe-bind %s | %check
-- RUN: qe-bind %s > %t.bound
-- RUN: qe-bind --from plan %t.bound | diff %t.bound -
-- RUN: qe-plan %s > %t.best
-- RUN: qe-plan --from plan %t.bound | diff %t.best -
-- RUN: qe-run %s > %t.rows
-- RUN: qe-bind %s | qe-plan --from plan | %engines qe-run --from plan | diff %t.rows -
-- RUN: qe-plan --stage rewritten %s | qe-run --from plan | diff %t.rows -
-- RUN: qe-plan --stage canonical %s | qe-run --from plan | diff %t.rows -

CREATE TABLE t (b BOOLEAN, n SMALLINT NOT NULL, m DECIMAL(38,2), f DOUBLE, s VARCHAR, d DATE,
                ts TIMESTAMP, i INTERVAL);
INSERT INTO t VALUES
  (TRUE, -1, 1, -0e0, 'it''s -- a \ and a
end', '0001-01-01', '9999-12-31 23:59:59.999999', '-1 month 0.5 seconds'),
  (NULL, 2, NULL, 0e0 / 0, '', NULL, NULL, NULL);

-- Rows of every type travel in the header.
SELECT * FROM t;
--      CHECK:plan version=2 lang=sql stage=bound
-- CHECK-NEXT:table t (b BOOLEAN, n SMALLINT NOT NULL, m DECIMAL(38,2), f DOUBLE, s VARCHAR, d DATE, ts TIMESTAMP, i INTERVAL)
-- CHECK-NEXT:  row (TRUE, -1, 1.00, -0.0e0, 'it''s -- a \\ and a\nend', '0001-01-01', '9999-12-31T23:59:59.999999', '-1 mons 0.500000 secs')
-- CHECK-NEXT:  row (NULL, 2, NULL, 'NaN', '', NULL, NULL, NULL)
-- CHECK-NEXT:Project[b=col(t.b), n=col(t.n), m=col(t.m), f=col(t.f), s=col(t.s), d=col(t.d), ts=col(t.ts), i=col(t.i)]
-- CHECK-NEXT:  Scan[t]
-- CHECK-NEXT:end

-- Literals keep their types.
SELECT -9223372036854775808 AS a, 9223372036854775808 AS b, 1. AS c, 1e0 / 0 AS d, -0e0 AS e,
       CAST(NULL AS DATE) AS f, CAST(1 AS TINYINT) AS g, INTERVAL '0 days' AS h;
-- CHECK-EMPTY:
-- CHECK-NEXT:plan version=2 lang=sql stage=bound
-- CHECK-NEXT:Project[a=-9223372036854775808, b=9223372036854775808, c=1::DECIMAL(1,0), d=1.0e0 / 0.0e0, e=-0.0e0, f=CAST(NULL::DATE AS DATE), g=CAST(1 AS TINYINT), h='0 secs'::INTERVAL]
-- CHECK-NEXT:  Values[columns=[], rows=[()]]
-- CHECK-NEXT:end

-- Names that look like plan text are quoted.
CREATE TABLE "end" ("col(x)" BIGINT, "a.b" BIGINT, "q""]" BIGINT, "NULL" BIGINT, row BIGINT);
INSERT INTO "end" VALUES (1, 2, 3, 4, 5);
SELECT *, row + 1, 'x' AS "#1" FROM "end" AS "AS";
-- CHECK-EMPTY:
-- CHECK-NEXT:plan version=2 lang=sql stage=bound
-- CHECK-NEXT:table end ("col(x)" BIGINT, "a.b" BIGINT, "q""]" BIGINT, NULL BIGINT, row BIGINT)
-- CHECK-NEXT:  row (1, 2, 3, 4, 5)
-- CHECK-NEXT:Project["col(x)"=col(AS."col(x)"), "a.b"=col(AS."a.b"), "q""]"=col(AS."q""]"), NULL=col(AS.NULL), row=col(AS.row), "row + 1"=col(AS.row) + 1, "#1"='x']
-- CHECK-NEXT:  Scan[end AS AS]
-- CHECK-NEXT:end

-- Columns that share a name get a number.
CREATE TABLE u (k BIGINT);
INSERT INTO u VALUES (1), (0), (NULL);
SELECT -k AS "u.k", k + 1 AS k FROM u ORDER BY u.k, k * 2;
-- CHECK-EMPTY:
-- CHECK-NEXT:plan version=2 lang=sql stage=bound
-- CHECK-NEXT:table u (k BIGINT)
-- CHECK-NEXT:  row (1)
-- CHECK-NEXT:  row (0)
-- CHECK-NEXT:  row (NULL)
-- CHECK-NEXT:Project[col("u.k"), col(k)] order=required
-- CHECK-NEXT:  Sort[col(u.k) ASC, col("k * 2") ASC] order=required
-- CHECK-NEXT:    Project["u.k"=-(col(u.k)), k=col(u.k) + 1, u.k=col(u.k), "k * 2"=col(u.k) * 2]
-- CHECK-NEXT:      Scan[u]
-- CHECK-NEXT:end
SELECT k + 1 AS "k * 2" FROM u ORDER BY k * 2;
-- CHECK-EMPTY:
-- CHECK-NEXT:plan version=2 lang=sql stage=bound
-- CHECK-NEXT:table u (k BIGINT)
-- CHECK-NEXT:  row (1)
-- CHECK-NEXT:  row (0)
-- CHECK-NEXT:  row (NULL)
-- CHECK-NEXT:Project[col("k * 2"#1)] order=required
-- CHECK-NEXT:  Sort[col("k * 2"#2) ASC] order=required
-- CHECK-NEXT:    Project["k * 2"#1=col(u.k) + 1, "k * 2"#2=col(u.k) * 2]
-- CHECK-NEXT:      Scan[u]
-- CHECK-NEXT:end

-- Every kind of expression and operator.
SELECT DISTINCT CASE WHEN NOT a.k IN (1, 2) THEN -a.k ELSE COALESCE(abs(a.k), 7) END AS x,
       MIN('p' || 'q' NOT LIKE 'p%') AS y
FROM u a LEFT JOIN u b ON a.k = b.k WHERE 1 / a.k > 0 AND a.k <> 0 AND (a.k > 0 OR b.k IS NULL)
GROUP BY 1 ORDER BY 1 DESC NULLS LAST OFFSET 0;
-- CHECK-EMPTY:
-- CHECK-NEXT:plan version=2 lang=sql stage=bound
-- CHECK-NEXT:table u (k BIGINT)
-- CHECK-NEXT:  row (1)
-- CHECK-NEXT:  row (0)
-- CHECK-NEXT:  row (NULL)
-- CHECK-NEXT:Limit[ALL] order=required
-- CHECK-NEXT:  Sort[col(x) DESC NULLS LAST] order=required
-- CHECK-NEXT:    Distinct
-- CHECK-NEXT:      Project[x=col(x), y=col("MIN('p' || 'q' NOT LIKE 'p%')")]
-- CHECK-NEXT:        Aggregate[keys=[x=CASE WHEN NOT (col(a.k) IN (1, 2)) THEN -(col(a.k)) ELSE coalesce(abs(col(a.k)), 7) END], aggregates=["MIN('p' || 'q' NOT LIKE 'p%')"=MIN(NOT like('p' || 'q', 'p%'))]]
-- CHECK-NEXT:          Filter[(1 / col(a.k)) > 0, col(a.k) <> 0, (col(a.k) > 0) OR (col(b.k) IS NULL)]
-- CHECK-NEXT:            LeftJoin[col(a.k) = col(b.k)]
-- CHECK-NEXT:              Scan[u AS a]
-- CHECK-NEXT:              Scan[u AS b]
-- CHECK-NEXT:end

-- A file travels as its path.
SELECT product FROM 'goldens/data/sales.csv' WHERE id = 8;
-- CHECK-EMPTY:
-- CHECK-NEXT:plan version=2 lang=sql stage=bound
-- CHECK-NEXT:table sales (id BIGINT, day VARCHAR, region VARCHAR, product VARCHAR, quantity VARCHAR, amount VARCHAR) path='goldens/data/sales.csv'
-- CHECK-NEXT:Project[product=col(sales.product)]
-- CHECK-NEXT:  Filter[col(sales.id) = 8]
-- CHECK-NEXT:    Scan[sales]
-- CHECK-NEXT:end
