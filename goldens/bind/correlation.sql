-- A name is looked up in its own query first, then outward.
-- RUN: qe-bind --no-header %s | %check

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);

-- Both tables have k, so it is the inner one. Only l has x.
SELECT k FROM l WHERE EXISTS (SELECT y FROM r WHERE k = x);
--      CHECK:Project[k=col(l.k)]
-- CHECK-NEXT:  Filter[EXISTS subquery(1)]
-- CHECK-NEXT:    Subquery[1, position=29] correlation=[outer(1):col(l.x)]
-- CHECK-NEXT:      Project[y=col(r.y)]
-- CHECK-NEXT:        Filter[col(r.k) = outer(1):col(l.x)]
-- CHECK-NEXT:          Scan[r]
-- CHECK-NEXT:    Scan[l]

-- An inner alias hides an outer one, which leaves this subquery uncorrelated.
SELECT k FROM l AS t WHERE EXISTS (SELECT y FROM r AS t WHERE t.k = 1);
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[k=col(t.k)]
-- CHECK-NEXT:  Filter[EXISTS subquery(1)]
-- CHECK-NEXT:    Subquery[1, position=34]
-- CHECK-NEXT:      Project[y=col(t.y)]
-- CHECK-NEXT:        Filter[col(t.k) = 1]
-- CHECK-NEXT:          Scan[r AS t]
-- CHECK-NEXT:    Scan[l AS t]

-- A column is listed once, however often it is read.
SELECT k FROM l WHERE EXISTS (SELECT y FROM r WHERE y > x AND r.k = l.k AND r.k < x);
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[k=col(l.k)]
-- CHECK-NEXT:  Filter[EXISTS subquery(1)]
-- CHECK-NEXT:    Subquery[1, position=29] correlation=[outer(1):col(l.x), outer(1):col(l.k)]
-- CHECK-NEXT:      Project[y=col(r.y)]
-- CHECK-NEXT:        Filter[col(r.y) > outer(1):col(l.x), col(r.k) = outer(1):col(l.k), col(r.k) < outer(1):col(l.x)]
-- CHECK-NEXT:          Scan[r]
-- CHECK-NEXT:    Scan[l]

-- The middle query reads no outer column itself, but needs the one that the innermost reads.
SELECT k FROM l WHERE EXISTS (SELECT y FROM r WHERE EXISTS (SELECT s.y FROM r s WHERE s.k = x));
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[k=col(l.k)]
-- CHECK-NEXT:  Filter[EXISTS subquery(1)]
-- CHECK-NEXT:    Subquery[1, position=29] correlation=[outer(1):col(l.x)]
-- CHECK-NEXT:      Project[y=col(r.y)]
-- CHECK-NEXT:        Filter[EXISTS subquery(1)]
-- CHECK-NEXT:          Subquery[1, position=59] correlation=[outer(2):col(l.x)]
-- CHECK-NEXT:            Project[s.y=col(s.y)]
-- CHECK-NEXT:              Filter[col(s.k) = outer(2):col(l.x)]
-- CHECK-NEXT:                Scan[r AS s]
-- CHECK-NEXT:          Scan[r]
-- CHECK-NEXT:    Scan[l]

-- A reference to the middle query stops there.
SELECT k FROM l WHERE EXISTS (SELECT y FROM r WHERE EXISTS (SELECT s.y FROM r s WHERE s.k = r.y));
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[k=col(l.k)]
-- CHECK-NEXT:  Filter[EXISTS subquery(1)]
-- CHECK-NEXT:    Subquery[1, position=29]
-- CHECK-NEXT:      Project[y=col(r.y)]
-- CHECK-NEXT:        Filter[EXISTS subquery(1)]
-- CHECK-NEXT:          Subquery[1, position=59] correlation=[outer(1):col(r.y)]
-- CHECK-NEXT:            Project[s.y=col(s.y)]
-- CHECK-NEXT:              Filter[col(s.k) = outer(1):col(r.y)]
-- CHECK-NEXT:                Scan[r AS s]
-- CHECK-NEXT:          Scan[r]
-- CHECK-NEXT:    Scan[l]

-- An outer column is a constant to a grouping, so it need not be a key.
SELECT k FROM l WHERE k IN (SELECT x FROM r GROUP BY y HAVING COUNT(*) > x);
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[k=col(l.k)]
-- CHECK-NEXT:  Filter[col(l.k) IN subquery(1)]
-- CHECK-NEXT:    Subquery[1, position=27] correlation=[outer(1):col(l.x)]
-- CHECK-NEXT:      Project[x=outer(1):col(l.x)]
-- CHECK-NEXT:        Filter[col(COUNT(*)) > outer(1):col(l.x)]
-- CHECK-NEXT:          Aggregate[keys=[col(r.y)], aggregates=[COUNT(*)=COUNT(*)]]
-- CHECK-NEXT:            Scan[r]
-- CHECK-NEXT:    Scan[l]

-- From HAVING, a subquery reads the keys.
SELECT k FROM l GROUP BY k HAVING EXISTS (SELECT y FROM r WHERE y = l.k);
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[k=col(l.k)]
-- CHECK-NEXT:  Filter[EXISTS subquery(1)]
-- CHECK-NEXT:    Subquery[1, position=41] correlation=[outer(1):col(l.k)]
-- CHECK-NEXT:      Project[y=col(r.y)]
-- CHECK-NEXT:        Filter[col(r.y) = outer(1):col(l.k)]
-- CHECK-NEXT:          Scan[r]
-- CHECK-NEXT:    Aggregate[keys=[col(l.k)], aggregates=[]]
-- CHECK-NEXT:      Scan[l]
