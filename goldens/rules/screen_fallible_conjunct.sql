-- RUN: qe-plan --no-header --rules ScreenFallibleConjunctRule,FilterIntoJoinRule %s | %check(PLAN)
-- RUN: %fired --rules ScreenFallibleConjunctRule,FilterIntoJoinRule %s
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --plan bound %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --rules ScreenFallibleConjunctRule,FilterIntoJoinRule %s | %check(ROWS)
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);
INSERT INTO l VALUES (1, 1), (2, 50), (3, 0), (4, 60), (5, 70), (6, 80);
INSERT INTO r VALUES (1, 2), (2, 2), (2, 2), (2, 2), (2, 2), (2, 2), (2, 2), (2, 2), (2, 3);

-- The screen goes below the join. The row with x = 0 passes it and finds no partner: no error.
-- FIRED: ScreenFallibleConjunctRule
SELECT l.k FROM l JOIN r ON l.k = r.k WHERE 10 / x > 0;
--      PLAN:Project[l.k=col(l.k)]
-- PLAN-NEXT:  Filter[(10 / col(l.x)) > 0]
-- PLAN-NEXT:    InnerJoin[col(l.k) = col(r.k)]
-- PLAN-NEXT:      Filter[((10 / col(l.x)) > 0) OR fails((10 / col(l.x)) > 0)]
-- PLAN-NEXT:        Scan[l]
-- PLAN-NEXT:      Scan[r]
--      ROWS:l.k
-- ROWS-NEXT:1

-- Here that row finds a partner, and the conjunct above the join raises.
-- FIRED: ScreenFallibleConjunctRule
SELECT l.k FROM l JOIN r ON l.k = r.y WHERE 10 / x > 0;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[l.k=col(l.k)]
-- PLAN-NEXT:  Filter[(10 / col(l.x)) > 0]
-- PLAN-NEXT:    InnerJoin[col(l.k) = col(r.y)]
-- PLAN-NEXT:      Filter[((10 / col(l.x)) > 0) OR fails((10 / col(l.x)) > 0)]
-- PLAN-NEXT:        Scan[l]
-- PLAN-NEXT:      Scan[r]
-- ROWS-NEXT:{{.*}}screen_fallible_conjunct.sql:[[@LINE-8]]:45: runtime error: division by zero
-- ROWS-NEXT:SELECT l.k FROM l JOIN r ON l.k = r.y WHERE 10 / x > 0;
-- ROWS-NEXT:                                            ^~~~~~

-- A conjunct that reads both tables has nowhere to go, and gets no screen.
SELECT l.k FROM l JOIN r ON l.k = r.k WHERE (10 / x > y OR y > 100);
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[l.k=col(l.k)]
-- PLAN-NEXT:  Filter[((10 / col(l.x)) > col(r.y)) OR (col(r.y) > 100)]
-- PLAN-NEXT:    InnerJoin[col(l.k) = col(r.k)]
-- PLAN-NEXT:      Scan[l]
-- PLAN-NEXT:      Scan[r]
-- ROWS-EMPTY:
-- ROWS-NEXT:l.k
-- ROWS-NEXT:1

-- A conjunct that cannot fail needs none.
SELECT l.k FROM l JOIN r ON l.k = r.k WHERE 10 / l.k > 5;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[l.k=col(l.k)]
-- PLAN-NEXT:  InnerJoin[col(l.k) = col(r.k)]
-- PLAN-NEXT:    Filter[(10 / col(l.k)) > 5]
-- PLAN-NEXT:      Scan[l]
-- PLAN-NEXT:    Scan[r]
-- ROWS-EMPTY:
-- ROWS-NEXT:l.k
-- ROWS-NEXT:1

-- Among three tables too, a conjunct that reads two gets none, though one input of the top join
-- has both.
-- NOT-FIRED: ScreenFallibleConjunctRule
SELECT l.k FROM l JOIN r ON l.k = r.k JOIN l m ON m.k = r.k WHERE 10 / l.x > r.y + 5;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[l.k=col(l.k)]
-- PLAN-NEXT:  Filter[(10 / col(l.x)) > (col(r.y) + 5)]
-- PLAN-NEXT:    InnerJoin[col(m.k) = col(r.k)]
-- PLAN-NEXT:      InnerJoin[col(l.k) = col(r.k)]
-- PLAN-NEXT:        Scan[l]
-- PLAN-NEXT:        Scan[r]
-- PLAN-NEXT:      Scan[l AS m]
-- ROWS-EMPTY:
-- ROWS-NEXT:l.k
-- ROWS-NEXT:1

-- FIRED: ScreenFallibleConjunctRule
SELECT l.k FROM l JOIN r ON l.k = r.k JOIN l m ON m.k = r.k WHERE 10 / l.x > 5;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[l.k=col(l.k)]
-- PLAN-NEXT:  Filter[(10 / col(l.x)) > 5]
-- PLAN-NEXT:    InnerJoin[col(m.k) = col(r.k)]
-- PLAN-NEXT:      InnerJoin[col(l.k) = col(r.k)]
-- PLAN-NEXT:        Filter[((10 / col(l.x)) > 5) OR fails((10 / col(l.x)) > 5)]
-- PLAN-NEXT:          Scan[l]
-- PLAN-NEXT:        Scan[r]
-- PLAN-NEXT:      Scan[l AS m]
-- ROWS-EMPTY:
-- ROWS-NEXT:l.k
-- ROWS-NEXT:1

-- TRY_CAST never fails, so it needs no screen.
CREATE TABLE w (k BIGINT, s VARCHAR, d DATE);
INSERT INTO w VALUES (1, '2025-01-31', '2025-01-31'), (2, 'x', NULL);
SELECT l.k FROM l JOIN w ON l.k = w.k WHERE TRY_CAST(s AS TIMESTAMP) IS NULL;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[l.k=col(l.k)]
-- PLAN-NEXT:  InnerJoin[col(l.k) = col(w.k)]
-- PLAN-NEXT:    Scan[l]
-- PLAN-NEXT:    Filter[TRY_CAST(col(w.s) AS TIMESTAMP) IS NULL]
-- PLAN-NEXT:      Scan[w]
-- ROWS-EMPTY:
-- ROWS-NEXT:l.k
-- ROWS-NEXT:2

SELECT l.k FROM l JOIN w ON l.k = w.k WHERE TRY_CAST(s AS INTERVAL) IS NOT NULL;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[l.k=col(l.k)]
-- PLAN-NEXT:  InnerJoin[col(l.k) = col(w.k)]
-- PLAN-NEXT:    Scan[l]
-- PLAN-NEXT:    Filter[TRY_CAST(col(w.s) AS INTERVAL) IS NOT NULL]
-- PLAN-NEXT:      Scan[w]
-- ROWS-EMPTY:
-- ROWS-NEXT:l.k

-- NOT-FIRED: ScreenFallibleConjunctRule
SELECT l.k FROM l JOIN w ON l.k = w.k WHERE TRY_CAST(s AS DATE) IS NULL;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[l.k=col(l.k)]
-- PLAN-NEXT:  InnerJoin[col(l.k) = col(w.k)]
-- PLAN-NEXT:    Scan[l]
-- PLAN-NEXT:    Filter[TRY_CAST(col(w.s) AS DATE) IS NULL]
-- PLAN-NEXT:      Scan[w]
-- ROWS-EMPTY:
-- ROWS-NEXT:l.k
-- ROWS-NEXT:2

-- NOT-FIRED: ScreenFallibleConjunctRule
SELECT l.k FROM l JOIN w ON l.k = w.k WHERE TRY_CAST(d AS TIMESTAMP) IS NULL;
-- PLAN-EMPTY:
-- PLAN-NEXT:Project[l.k=col(l.k)]
-- PLAN-NEXT:  InnerJoin[col(l.k) = col(w.k)]
-- PLAN-NEXT:    Scan[l]
-- PLAN-NEXT:    Filter[TRY_CAST(col(w.d) AS TIMESTAMP) IS NULL]
-- PLAN-NEXT:      Scan[w]
-- ROWS-EMPTY:
-- ROWS-NEXT:l.k
-- ROWS-NEXT:2
