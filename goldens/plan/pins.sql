-- A BIGINT sum can overflow in one row order and not in another, so it pins its input.
-- RUN: qe-plan --no-header %s | %check(PLAN)
-- RUN: %engines qe-run --format csv %s | %check(ROWS)

CREATE TABLE few (k BIGINT);
CREATE TABLE many (k BIGINT, mixed BIGINT, small BIGINT, positive BIGINT);
INSERT INTO few VALUES (1), (2);
INSERT INTO many VALUES
  (2, 9223372036854775807, 3, 1), (2, 1, -1, 1), (1, -5, 4, 1), (7, 0, 0, 9223372036854775807);

-- The pinned join is not commuted, but its conjunct still moves into it.
SELECT SUM(mixed) AS s FROM few, many WHERE few.k = many.k;
--      PLAN:Project[s=col(SUM(mixed))]
-- PLAN-NEXT:  Aggregate[keys=[], aggregates=[SUM(mixed)=SUM(col(many.mixed))]]
-- PLAN-NEXT:    InnerJoin[col(few.k) = col(many.k)] order=pinned(checked-sum)
-- PLAN-NEXT:      Scan[few] order=pinned(checked-sum)
-- PLAN-NEXT:      Scan[many, columns=[k, mixed]] order=pinned(checked-sum)
--      ROWS:s
-- ROWS-NEXT:9223372036854775803

-- Values too small to overflow need no pin.
SELECT SUM(small) AS s FROM few, many WHERE few.k = many.k;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[s=col(SUM(small))]
-- PLAN-NEXT:  Aggregate[keys=[], aggregates=[SUM(small)=SUM(col(many.small))]]
-- PLAN-NEXT:    InnerJoin[col(few.k) = col(many.k)]
-- PLAN-NEXT:      Scan[many, columns=[k, small]]
-- PLAN-NEXT:      Scan[few]
-- ROWS-EMPTY:
-- ROWS-NEXT:s
-- ROWS-NEXT:6

-- Nor do values of one sign, whose sum overflows in every order or in none.
SELECT SUM(positive) AS s FROM few, many WHERE few.k = many.k;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[s=col(SUM(positive))]
-- PLAN-NEXT:  Aggregate[keys=[], aggregates=[SUM(positive)=SUM(col(many.positive))]]
-- PLAN-NEXT:    InnerJoin[col(few.k) = col(many.k)]
-- PLAN-NEXT:      Scan[many, columns=[k, positive]]
-- PLAN-NEXT:      Scan[few]
-- ROWS-EMPTY:
-- ROWS-NEXT:s
-- ROWS-NEXT:3

-- Nor does a sum that checks only its total.
SELECT SUM(mixed::DECIMAL(19,0)) AS s FROM few, many WHERE few.k = many.k;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[s=col("SUM(CAST(mixed AS DECIMAL(19,0)))")]
-- PLAN-NEXT:  Aggregate[keys=[], aggregates=["SUM(CAST(mixed AS DECIMAL(19,0)))"=SUM(CAST(col(many.mixed) AS DECIMAL(19,0)))]]
-- PLAN-NEXT:    InnerJoin[col(few.k) = col(many.k)]
-- PLAN-NEXT:      Scan[many, columns=[k, mixed]]
-- PLAN-NEXT:      Scan[few]
-- ROWS-EMPTY:
-- ROWS-NEXT:s
-- ROWS-NEXT:9223372036854775803
