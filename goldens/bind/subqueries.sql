-- RUN: qe-bind --no-header %s | %check

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);

-- A subquery is printed below the operator that owns it: here a join, HAVING and the select list.
SELECT (SELECT 1 AS one) AS c FROM l JOIN r ON x IN (SELECT y FROM r AS s)
HAVING NOT EXISTS (SELECT k, y FROM r AS t);
--      CHECK:Project[c=subquery(1)]
-- CHECK-NEXT:  Subquery[1, position=7]
-- CHECK-NEXT:    Project[one=1]
-- CHECK-NEXT:      Values[columns=[], rows=[()]]
-- CHECK-NEXT:  Filter[NOT EXISTS subquery(1)]
-- CHECK-NEXT:    Subquery[1, position=93]
-- CHECK-NEXT:      Project[k=col(t.k), y=col(t.y)]
-- CHECK-NEXT:        Scan[r AS t]
-- CHECK-NEXT:    Aggregate[keys=[], aggregates=[]]
-- CHECK-NEXT:      InnerJoin[col(l.x) IN subquery(1)]
-- CHECK-NEXT:        Subquery[1, position=52]
-- CHECK-NEXT:          Project[y=col(s.y)]
-- CHECK-NEXT:            Scan[r AS s]
-- CHECK-NEXT:        Scan[l]
-- CHECK-NEXT:        Scan[r]

-- The operand of IN and the subquery's column meet in one type, and NULL takes the other's.
SELECT k FROM l WHERE x IN (SELECT 1.5 AS half) AND NULL NOT IN (SELECT 'a' AS letter);
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[k=col(l.k)]
-- CHECK-NEXT:  Filter[CAST(col(l.x) AS DECIMAL(20,1)) IN subquery(1), NULL::VARCHAR NOT IN subquery(2)]
-- CHECK-NEXT:    Subquery[1, position=27]
-- CHECK-NEXT:      Project[half=1.5]
-- CHECK-NEXT:        Values[columns=[], rows=[()]]
-- CHECK-NEXT:    Subquery[2, position=64]
-- CHECK-NEXT:      Project[letter='a']
-- CHECK-NEXT:        Values[columns=[], rows=[()]]
-- CHECK-NEXT:    Scan[l]

-- A sum pins its input inside a subquery too.
CREATE TABLE wide (v BIGINT);
INSERT INTO wide VALUES (9223372036854775807), (-1);
SELECT k FROM l WHERE x = (SELECT SUM(a.v) FROM wide a, wide b);
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[k=col(l.k)]
-- CHECK-NEXT:  Filter[col(l.x) = subquery(1)]
-- CHECK-NEXT:    Subquery[1, position=26]
-- CHECK-NEXT:      Project[SUM(a.v)=col(SUM(a.v))]
-- CHECK-NEXT:        Aggregate[keys=[], aggregates=[SUM(a.v)=SUM(col(a.v))]]
-- CHECK-NEXT:          InnerJoin[] order=pinned(checked-sum)
-- CHECK-NEXT:            Scan[wide AS a] order=pinned(checked-sum)
-- CHECK-NEXT:            Scan[wide AS b] order=pinned(checked-sum)
-- CHECK-NEXT:    Scan[l]
