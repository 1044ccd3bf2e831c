-- RUN: qe-plan --no-header --rules NullSafeEqualityRule %s | %check(PLAN)
-- RUN: %fired --rules NullSafeEqualityRule %s
-- RUN: %engines qe-run --format csv --plan bound %s | %check(ROWS)
-- RUN: %engines qe-run --format csv --rules NullSafeEqualityRule %s | %check(ROWS)
-- RUN: %engines qe-run --format csv %s | %check(ROWS)

CREATE TABLE l (a BIGINT, x BIGINT);
CREATE TABLE r (b BIGINT, y BIGINT);
INSERT INTO l VALUES (1, 10), (2, 20), (NULL, 30);
INSERT INTO r VALUES (1, 100), (3, 20), (NULL, 300);

-- The two NULLs match each other, and nothing else.
-- FIRED: NullSafeEqualityRule
SELECT x, y FROM l JOIN r ON a = b OR (b IS NULL AND a IS NULL) ORDER BY x;
--      PLAN:Sort[col(x) ASC] order=required
-- PLAN-NEXT:  Project[x=col(l.x), y=col(r.y)]
-- PLAN-NEXT:    InnerJoin[col(l.a) IS NOT DISTINCT FROM col(r.b)]
-- PLAN-NEXT:      Scan[l]
-- PLAN-NEXT:      Scan[r]
--      ROWS:x,y
-- ROWS-NEXT:10,100
-- ROWS-NEXT:30,300

-- Other arms stay.
-- FIRED: NullSafeEqualityRule
SELECT x, y FROM l JOIN r ON x = y OR a = b OR (a IS NULL AND b IS NULL) ORDER BY x;
-- PLAN-EMPTY:
-- PLAN-NEXT:Sort[col(x) ASC] order=required
-- PLAN-NEXT:  Project[x=col(l.x), y=col(r.y)]
-- PLAN-NEXT:    InnerJoin[(col(l.x) = col(r.y)) OR (col(l.a) IS NOT DISTINCT FROM col(r.b))]
-- PLAN-NEXT:      Scan[l]
-- PLAN-NEXT:      Scan[r]
-- ROWS-EMPTY:
-- ROWS-NEXT:x,y
-- ROWS-NEXT:10,100
-- ROWS-NEXT:20,20
-- ROWS-NEXT:30,300

-- The test for NULL is of another column.
-- NOT-FIRED: NullSafeEqualityRule
SELECT x, y FROM l JOIN r ON a = b OR (a IS NULL AND y IS NULL) ORDER BY x;
-- PLAN-EMPTY:
-- PLAN-NEXT:Sort[col(x) ASC] order=required
-- PLAN-NEXT:  Project[x=col(l.x), y=col(r.y)]
-- PLAN-NEXT:    InnerJoin[(col(l.a) = col(r.b)) OR ((col(l.a) IS NULL) AND (col(r.y) IS NULL))]
-- PLAN-NEXT:      Scan[l]
-- PLAN-NEXT:      Scan[r]
-- ROWS-EMPTY:
-- ROWS-NEXT:x,y
-- ROWS-NEXT:10,100

-- Under NOT, an unknown result differs from FALSE.
-- NOT-FIRED: NullSafeEqualityRule
SELECT x, y FROM l JOIN r ON NOT (a = b OR (a IS NULL AND b IS NULL)) ORDER BY x, y;
-- PLAN-EMPTY:
-- PLAN-NEXT:Sort[col(x) ASC, col(y) ASC] order=required
-- PLAN-NEXT:  Project[x=col(l.x), y=col(r.y)]
-- PLAN-NEXT:    InnerJoin[NOT ((col(l.a) = col(r.b)) OR ((col(l.a) IS NULL) AND (col(r.b) IS NULL)))]
-- PLAN-NEXT:      Scan[l]
-- PLAN-NEXT:      Scan[r]
-- ROWS-EMPTY:
-- ROWS-NEXT:x,y
-- ROWS-NEXT:10,20
-- ROWS-NEXT:20,20
-- ROWS-NEXT:20,100
