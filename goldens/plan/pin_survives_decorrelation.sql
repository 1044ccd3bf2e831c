-- RUN: qe-plan --no-header --stage alternatives %s | %check(PLAN)
-- RUN: qe-run --verify --format csv %s | %check(ROWS)

CREATE TABLE few (k BIGINT);
CREATE TABLE many (k BIGINT, v BIGINT);
INSERT INTO few VALUES (1), (2);
INSERT INTO many VALUES (2, 9223372036854775807), (2, 1), (1, -5);

-- As a join's input, the sum keeps its pin. No plan commutes the join below it, which would overflow.
SELECT k FROM few f WHERE k NOT IN (SELECT SUM(v) AS s FROM few JOIN many ON few.k = many.k);
--      PLAN:-- alternative 0
-- PLAN-NEXT:Project[k=col(f.k)]
-- PLAN-NEXT:  Filter[col(f.k) NOT IN subquery(1)]
-- PLAN-NEXT:    Subquery[1, position=35]
-- PLAN-NEXT:      Project[s=col(SUM(v))]
-- PLAN-NEXT:        Aggregate[keys=[], aggregates=[SUM(v)=SUM(col(many.v))]]
-- PLAN-NEXT:          InnerJoin[col(few.k) = col(many.k)] order=pinned(checked-sum)
-- PLAN-NEXT:            Scan[few] order=pinned(checked-sum)
-- PLAN-NEXT:            Scan[many] order=pinned(checked-sum)
-- PLAN-NEXT:    Scan[few AS f]
-- PLAN-NEXT:-- alternative 1
-- PLAN-NEXT:Project[k=col(f.k)]
-- PLAN-NEXT:  NullAwareAntiJoin[candidates=[], membership=col(f.k) = col(s)]
-- PLAN-NEXT:    Scan[few AS f]
-- PLAN-NEXT:    Project[s=col(SUM(v))]
-- PLAN-NEXT:      Aggregate[keys=[], aggregates=[SUM(v)=SUM(col(many.v))]]
-- PLAN-NEXT:        InnerJoin[col(few.k) = col(many.k)] order=pinned(checked-sum)
-- PLAN-NEXT:          Scan[few] order=pinned(checked-sum)
-- PLAN-NEXT:          Scan[many] order=pinned(checked-sum)
--      ROWS:k
-- ROWS-NEXT:1
-- ROWS-NEXT:2
