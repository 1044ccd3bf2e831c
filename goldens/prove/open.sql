-- Queries whose rows SQL leaves open.
-- RUN: %exit 3 qe-check %s | grep -E 'picks|settle|own rows' | sed 's/ at [0-9:]* picks.*//' | %check
-- RUN: %exit 3 qe-check --format json %s | head -n 1 | %match(JSON)
-- JSON:{"verdict": "open", {{.*}} "ties": [{"clause": "LIMIT", "line": {{[0-9]+}}, "column": 37, "verdict": "open", "tie_breaker": "add o.id to its ORDER BY", "tables": "{{.*}}", "answers": {{\[\["\(.\)"\], \["\(.\)"\]\]}}, "is_hit": true}]}

CREATE TABLE o (id BIGINT PRIMARY KEY, cid BIGINT NOT NULL, amt DOUBLE, note VARCHAR UNIQUE);
INSERT INTO o VALUES (1, 1, 5, 'a'), (2, 1, 5, 'b'), (3, 1, 5, 'c'), (4, 2, 7, 'd');

SELECT id FROM o ORDER BY amt LIMIT 1;
--      CHECK:  LIMIT
-- CHECK-NEXT:  To settle it, add o.id to its ORDER BY.
-- CHECK-NEXT:  The tables' own rows hit this tie.
SELECT id FROM o ORDER BY amt DESC LIMIT 1;
-- CHECK-NEXT:  LIMIT
-- CHECK-NEXT:  To settle it, add o.id to its ORDER BY.
-- CHECK-NEXT:  The tables' own rows do not hit this tie.
-- The middle one of three that tie is the same from either end.
SELECT id FROM o ORDER BY amt LIMIT 1 OFFSET 1;
-- CHECK-NEXT:  LIMIT
-- CHECK-NEXT:  To settle it, add o.id to its ORDER BY.
-- CHECK-NEXT:  The tables' own rows hit this tie.
SELECT cid FROM o LIMIT 100;
-- CHECK-NEXT:  LIMIT
-- CHECK-NEXT:  To settle it, give it ORDER BY o.id.
-- CHECK-NEXT:  The tables' own rows do not hit this tie.
-- NULLs tie in a unique column.
SELECT id FROM o ORDER BY note LIMIT 1;
-- CHECK-NEXT:  LIMIT
-- CHECK-NEXT:  To settle it, add o.id to its ORDER BY.
-- CHECK-NEXT:  The tables' own rows do not hit this tie.
-- 0.0 ties with -0.0.
SELECT 1 / amt FROM (SELECT amt FROM o ORDER BY amt LIMIT 1);
-- CHECK-NEXT:  LIMIT
-- CHECK-NEXT:  To settle it, add o.id to its ORDER BY.
-- CHECK-NEXT:  The tables' own rows do not hit this tie.

SELECT DISTINCT ON (cid) cid, note FROM o ORDER BY cid, amt;
-- CHECK-NEXT:  DISTINCT ON
-- CHECK-NEXT:  To settle it, add o.id to its ORDER BY.
-- CHECK-NEXT:  The tables' own rows hit this tie.
SELECT note FROM o QUALIFY row_number() OVER (PARTITION BY cid ORDER BY amt) = 1;
-- CHECK-NEXT:  ROW_NUMBER
-- CHECK-NEXT:  To settle it, add o.id to its ORDER BY.
-- CHECK-NEXT:  The tables' own rows hit this tie.
SELECT id, lag(amt) OVER (ORDER BY cid) FROM o;
-- CHECK-NEXT:  LAG
-- CHECK-NEXT:  To settle it, add o.id to its ORDER BY.
-- CHECK-NEXT:  The tables' own rows hit this tie.
SELECT id, SUM(amt) OVER (ORDER BY cid ROWS 1 PRECEDING) FROM o;
-- CHECK-NEXT:  The ROWS frame of SUM
-- CHECK-NEXT:  To settle it, add o.id to its ORDER BY.
-- CHECK-NEXT:  The tables' own rows hit this tie.

SELECT string_agg(note, ',') FROM o;
-- CHECK-NEXT:  STRING_AGG
-- CHECK-NEXT:  To settle it, give it ORDER BY o.id.
-- CHECK-NEXT:  The tables' own rows hit this tie.
SELECT cid, any_value(amt) FROM o GROUP BY cid;
-- CHECK-NEXT:  ANY_VALUE
-- CHECK-NEXT:  To settle it, give it ORDER BY o.id.
-- CHECK-NEXT:  The tables' own rows do not hit this tie.
SELECT arg_min(note, amt) FROM o;
-- CHECK-NEXT:  ARG_MIN
-- CHECK-NEXT:  To settle it, give it ORDER BY o.id.
-- CHECK-NEXT:  The tables' own rows hit this tie.
SELECT mode(cid) FROM o;
-- CHECK-NEXT:  MODE
-- CHECK-NEXT:  To settle it, count the values, and take the first by ORDER BY count DESC, value.
-- CHECK-NEXT:  The tables' own rows do not hit this tie.
WITH top AS (SELECT * FROM o ORDER BY amt LIMIT 1) SELECT a.amt, b.note FROM top a, top b;
-- CHECK-NEXT:  LIMIT
-- CHECK-NEXT:  To settle it, add o.id to its ORDER BY.
-- CHECK-NEXT:  The tables' own rows hit this tie.

-- The key of a window does not settle an order inside the call.
SELECT id, arg_max(note, amt) OVER (ORDER BY id) FROM o;
-- CHECK-NEXT:  ARG_MAX
-- CHECK-NEXT:  To settle it, give it ORDER BY o.id, inside the call's own parentheses.
-- CHECK-NEXT:  The tables' own rows hit this tie.
SELECT id, string_agg(note, ',' ORDER BY amt) OVER (ORDER BY id ROWS 2 PRECEDING) FROM o;
-- CHECK-NEXT:  STRING_AGG
-- CHECK-NEXT:  To settle it, add o.id to its ORDER BY, inside the call's own parentheses.
-- CHECK-NEXT:  The tables' own rows hit this tie.
SELECT a.id, b.note FROM o a ASOF JOIN o b ON a.cid >= b.cid;
-- CHECK-NEXT:  ASOF JOIN
-- CHECK-NEXT:  To settle it, keep only one row of its right side for each key and time.
-- CHECK-NEXT:  The tables' own rows hit this tie.
SELECT id, lag(amt, 1, 0) OVER (ORDER BY cid) FROM o;
-- CHECK-NEXT:  LAG
-- CHECK-NEXT:  To settle it, add o.id to its ORDER BY.
-- CHECK-NEXT:  The tables' own rows hit this tie.
