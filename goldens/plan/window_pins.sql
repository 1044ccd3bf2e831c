-- A window that can observe its input's order pins it. Elsewhere the join below is free to commute.
-- RUN: qe-plan --no-header --rules JoinCommuteRule %s | grep -E 'Join|Scan' | %check
-- RUN: qe-run --verify %s > %t

CREATE TABLE few (k BIGINT PRIMARY KEY);
CREATE TABLE many (id BIGINT PRIMARY KEY, k BIGINT, mixed BIGINT, small BIGINT);
INSERT INTO few VALUES (1), (2);
INSERT INTO many VALUES (1, 2, 9223372036854775807, 3), (2, 2, -1, -1), (3, 1, -5, 3), (4, 7, 0, 0);

-- ROW_NUMBER and a ROWS frame break ties by input order.
SELECT ROW_NUMBER() OVER (ORDER BY small) FROM few JOIN many ON few.k = many.k;
--      CHECK:    InnerJoin[col(few.k) = col(many.k)] order=pinned(window)
-- CHECK-NEXT:      Scan[few] order=pinned(window)
-- CHECK-NEXT:      Scan[many] order=pinned(window)
SELECT COUNT(*) OVER (ORDER BY small ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)
FROM few JOIN many ON few.k = many.k;
-- CHECK-NEXT:    InnerJoin[col(few.k) = col(many.k)] order=pinned(window)
-- CHECK-NEXT:      Scan[few] order=pinned(window)
-- CHECK-NEXT:      Scan[many] order=pinned(window)

-- There are no ties where the window's keys cover a key of its input.
SELECT ROW_NUMBER() OVER (ORDER BY id) FROM few JOIN many ON few.k = many.k;
-- CHECK-NEXT:    InnerJoin[col(few.k) = col(many.k)]
-- CHECK-NEXT:      Scan[many]
-- CHECK-NEXT:      Scan[few]
SELECT SUM(mixed) OVER (PARTITION BY id ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)
FROM few JOIN many ON few.k = many.k;
-- CHECK-NEXT:    InnerJoin[col(few.k) = col(many.k)]
-- CHECK-NEXT:      Scan[many]
-- CHECK-NEXT:      Scan[few]

-- A table's key is no key of a join that repeats its rows.
SELECT ROW_NUMBER() OVER (ORDER BY few.k) FROM few JOIN many ON few.k = many.k;
-- CHECK-NEXT:    InnerJoin[col(few.k) = col(many.k)] order=pinned(window)
-- CHECK-NEXT:      Scan[few] order=pinned(window)
-- CHECK-NEXT:      Scan[many] order=pinned(window)

-- A whole partition's sum pins, unless it cannot overflow.
SELECT SUM(mixed) OVER () FROM few JOIN many ON few.k = many.k;
-- CHECK-NEXT:    InnerJoin[col(few.k) = col(many.k)] order=pinned(checked-sum)
-- CHECK-NEXT:      Scan[few] order=pinned(checked-sum)
-- CHECK-NEXT:      Scan[many] order=pinned(checked-sum)
SELECT SUM(small) OVER () FROM few JOIN many ON few.k = many.k;
-- CHECK-NEXT:    InnerJoin[col(few.k) = col(many.k)]
-- CHECK-NEXT:      Scan[many]
-- CHECK-NEXT:      Scan[few]

-- Ranks, RANGE frames and the other whole-partition aggregates never pin.
SELECT RANK() OVER (ORDER BY small), SUM(mixed) OVER (ORDER BY small), MIN(mixed) OVER (),
       DENSE_RANK() OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW), COUNT(*) OVER ()
FROM few JOIN many ON few.k = many.k;
-- CHECK-NEXT:    InnerJoin[col(few.k) = col(many.k)]
-- CHECK-NEXT:      Scan[many]
-- CHECK-NEXT:      Scan[few]

-- A grouping below the window keeps its own pin.
SELECT RANK() OVER (ORDER BY SUM(mixed)) FROM few JOIN many ON few.k = many.k GROUP BY small;
-- CHECK-NEXT:      InnerJoin[col(few.k) = col(many.k)] order=pinned(checked-sum)
-- CHECK-NEXT:        Scan[few] order=pinned(checked-sum)
-- CHECK-NEXT:        Scan[many] order=pinned(checked-sum)
