-- RUN: %exit 1 qe-bind --keep-going %s 2>&1 | %check

CREATE TABLE l (k BIGINT, x BIGINT);
CREATE TABLE r (k BIGINT, y BIGINT);

-- A scalar or IN subquery has one column.
SELECT k FROM l WHERE x = (SELECT k, y FROM r);
--      CHECK:{{.*}}subquery_errors.sql:[[@LINE-1]]:27: bind error: a scalar subquery must have one column, not 2
-- CHECK-NEXT:SELECT k FROM l WHERE x = (SELECT k, y FROM r);
-- CHECK-NEXT:                          ^~~~~~~~~~~~~~~~~~~~
SELECT k FROM l WHERE x NOT IN (SELECT * FROM r);
-- CHECK-NEXT:{{.*}}subquery_errors.sql:[[@LINE-1]]:32: bind error: an IN subquery must have one column, not 2
-- CHECK-NEXT:SELECT k FROM l WHERE x NOT IN (SELECT * FROM r);
-- CHECK-NEXT:                               ^~~~~~~~~~~~~~~~~

-- That column must be comparable with the other operand.
SELECT k FROM l WHERE x = (SELECT 'a');
-- CHECK-NEXT:{{.*}}subquery_errors.sql:[[@LINE-1]]:23: bind error: cannot compare BIGINT and VARCHAR
-- CHECK-NEXT:SELECT k FROM l WHERE x = (SELECT 'a');
-- CHECK-NEXT:                      ^~~~~~~~~~~~~~~~
SELECT k FROM l WHERE 'a' IN (SELECT y FROM r);
-- CHECK-NEXT:{{.*}}subquery_errors.sql:[[@LINE-1]]:23: bind error: cannot compare VARCHAR and BIGINT
-- CHECK-NEXT:SELECT k FROM l WHERE 'a' IN (SELECT y FROM r);
-- CHECK-NEXT:                      ^~~~~~~~~~~~~~~~~~~~~~~~

-- The first level that has a name decides, even if it has it twice.
SELECT k FROM l WHERE EXISTS (SELECT 1 FROM r a, r b WHERE k = 1);
-- CHECK-NEXT:{{.*}}subquery_errors.sql:[[@LINE-1]]:60: bind error: ambiguous column 'k'
-- CHECK-NEXT:SELECT k FROM l WHERE EXISTS (SELECT 1 FROM r a, r b WHERE k = 1);
-- CHECK-NEXT:                                                           ^
-- CHECK-NEXT:it could be a.k or b.k
SELECT x FROM l, r WHERE EXISTS (SELECT 1 WHERE k = 1);
-- CHECK-NEXT:{{.*}}subquery_errors.sql:[[@LINE-1]]:49: bind error: ambiguous column 'k'
-- CHECK-NEXT:SELECT x FROM l, r WHERE EXISTS (SELECT 1 WHERE k = 1);
-- CHECK-NEXT:                                                ^
-- CHECK-NEXT:it could be l.k or r.k

-- An inner alias hides all of an outer table of that name.
SELECT k FROM l AS t WHERE EXISTS (SELECT 1 FROM r AS t WHERE t.x = 1);
-- CHECK-NEXT:{{.*}}subquery_errors.sql:[[@LINE-1]]:63: bind error: unknown column 't.x'
-- CHECK-NEXT:SELECT k FROM l AS t WHERE EXISTS (SELECT 1 FROM r AS t WHERE t.x = 1);
-- CHECK-NEXT:                                                              ^~~

-- A subquery's tables are seen neither outside it nor by its sibling.
SELECT y FROM l WHERE EXISTS (SELECT 1 FROM r);
-- CHECK-NEXT:{{.*}}subquery_errors.sql:[[@LINE-1]]:8: bind error: unknown column 'y'
-- CHECK-NEXT:SELECT y FROM l WHERE EXISTS (SELECT 1 FROM r);
-- CHECK-NEXT:       ^
SELECT k FROM l WHERE EXISTS (SELECT 1 FROM r) AND EXISTS (SELECT r.y);
-- CHECK-NEXT:{{.*}}subquery_errors.sql:[[@LINE-1]]:67: bind error: unknown table or alias 'r'
-- CHECK-NEXT:SELECT k FROM l WHERE EXISTS (SELECT 1 FROM r) AND EXISTS (SELECT r.y);
-- CHECK-NEXT:                                                                  ^

-- From ON, a subquery does not see a table that is joined later.
SELECT 1 FROM l JOIN r ON EXISTS (SELECT z.k) JOIN r z ON TRUE;
-- CHECK-NEXT:{{.*}}subquery_errors.sql:[[@LINE-1]]:42: bind error: unknown table or alias 'z'
-- CHECK-NEXT:SELECT 1 FROM l JOIN r ON EXISTS (SELECT z.k) JOIN r z ON TRUE;
-- CHECK-NEXT:                                         ^

-- Above a grouping, it sees only the keys.
SELECT k FROM l GROUP BY k HAVING EXISTS (SELECT 1 FROM r WHERE y = x);
-- CHECK-NEXT:{{.*}}subquery_errors.sql:[[@LINE-1]]:35: bind error: column 'l.x' must be in GROUP BY or inside an aggregate
-- CHECK-NEXT:SELECT k FROM l GROUP BY k HAVING EXISTS (SELECT 1 FROM r WHERE y = x);
-- CHECK-NEXT:                                  ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
