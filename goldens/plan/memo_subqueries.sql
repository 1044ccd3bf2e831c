-- RUN: qe-plan --stage memo --rules NotInToNullAwareAntiJoinRule %s | %check

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);

-- A subquery is part of its owner's expression. As a join's input it gets groups, and the filter
-- stays first in its own.
SELECT k FROM l WHERE x NOT IN (SELECT y FROM r);
--      CHECK:memo root=3
-- CHECK-NEXT:group 1
-- CHECK-NEXT:  Scan[l]
-- CHECK-NEXT:group 2
-- CHECK-NEXT:  Filter[col(l.x) NOT IN subquery(1)] inputs=[1]
-- CHECK-NEXT:    Subquery[1, position=31]
-- CHECK-NEXT:      Project[y=col(r.y)]
-- CHECK-NEXT:        Scan[r]
-- CHECK-NEXT:  NullAwareAntiJoin[candidates=[], membership=col(l.x) = col(y)] inputs=[1, 5] by=normalization#1
-- CHECK-NEXT:group 3
-- CHECK-NEXT:  Project[k=col(l.k)] inputs=[2]
-- CHECK-NEXT:group 4
-- CHECK-NEXT:  Scan[r] by=normalization#1
-- CHECK-NEXT:group 5
-- CHECK-NEXT:  Project[y=col(r.y)] inputs=[4] by=normalization#1
-- CHECK-NEXT:group 6 -> representative 2

-- A Window is one expression with all its definitions.
SELECT RANK() OVER (ORDER BY k) AS a, MIN(x) OVER () AS b FROM l;
-- CHECK-EMPTY:
-- CHECK-NEXT:memo root=3
-- CHECK-NEXT:group 1
-- CHECK-NEXT:  Scan[l]
-- CHECK-NEXT:group 2
-- CHECK-NEXT:  Window["RANK() OVER (ORDER BY k)"=RANK() OVER (partition=[], order=[col(l.k) ASC]), "MIN(x) OVER ()"=MIN(col(l.x)) OVER (partition=[], order=[], frame=whole)] inputs=[1]
-- CHECK-NEXT:group 3
-- CHECK-NEXT:  Project[a=col("RANK() OVER (ORDER BY k)"), b=col("MIN(x) OVER ()")] inputs=[2]
