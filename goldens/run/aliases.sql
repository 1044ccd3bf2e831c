-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check(ROWS)
-- RUN: %exit 1 qe-run --keep-going --verify %s > %t 2>&1
-- RUN: qe-parse %s > %t.tree
-- RUN: qe-parse --emit text %s | qe-parse | diff %t.tree -

CREATE TABLE t (id BIGINT, gross BIGINT, budget BIGINT);
INSERT INTO t VALUES (1, 10, 4), (2, 3, 5), (3, 9, 3);

-- A later output, a window and WHERE may use an alias.
SELECT id, gross - budget AS profit, profit * 2 AS twice, RANK() OVER (ORDER BY twice, id) AS place
FROM t WHERE twice > 0 ORDER BY id;
--      ROWS:id,profit,twice,place
-- ROWS-NEXT:1,6,12,1
-- ROWS-NEXT:3,6,12,2

-- So may an aggregate's argument, and an alias may stand for an aggregate.
SELECT gross - budget AS profit, SUM(profit) AS total, total + 1 AS more FROM t GROUP BY profit ORDER BY 1;
-- ROWS-EMPTY:
-- ROWS-NEXT:profit,total,more
-- ROWS-NEXT:-2,-2,-1
-- ROWS-NEXT:6,12,13

-- A column of the same name wins.
SELECT -gross AS gross, gross AS same FROM t WHERE gross > 9;
-- ROWS-EMPTY:
-- ROWS-NEXT:gross,same
-- ROWS-NEXT:-10,10

-- So does an outer query's column, in the select list and in WHERE.
SELECT id, (SELECT 100 AS budget WHERE budget = 4) AS found FROM t ORDER BY id;
-- ROWS-EMPTY:
-- ROWS-NEXT:id,found
-- ROWS-NEXT:1,100
-- ROWS-NEXT:2,
-- ROWS-NEXT:3,

-- An alias of random() has one value on each row.
SELECT COUNT(*) AS n FROM (SELECT random() AS r, r AS again FROM t) WHERE r = again;
-- ROWS-EMPTY:
-- ROWS-NEXT:n
-- ROWS-NEXT:3

-- An output cannot use its own alias, nor a later one.
SELECT x + 1 AS x FROM t;
-- ROWS-NEXT:{{.*}}aliases.sql:[[@LINE-1]]:8: bind error: unknown column 'x'
-- ROWS-NEXT:SELECT x + 1 AS x FROM t;
-- ROWS-NEXT:       ^
SELECT y + 1 AS x, id AS y FROM t;
-- ROWS-NEXT:{{.*}}aliases.sql:[[@LINE-1]]:8: bind error: unknown column 'y'
-- ROWS-NEXT:SELECT y + 1 AS x, id AS y FROM t;
-- ROWS-NEXT:       ^
-- ROWS-NEXT:an output may use only the aliases that come before it

-- WHERE takes no aggregate or window through an alias either.
SELECT SUM(gross) AS total FROM t WHERE total > 0;
-- ROWS-NEXT:{{.*}}aliases.sql:[[@LINE-1]]:8: bind error: an aggregate is not allowed in WHERE
-- ROWS-NEXT:SELECT SUM(gross) AS total FROM t WHERE total > 0;
-- ROWS-NEXT:       ^~~~~~~~~~
SELECT RANK() OVER () AS place FROM t WHERE place = 1;
-- ROWS-NEXT:{{.*}}aliases.sql:[[@LINE-1]]:8: bind error: a window function is not allowed in WHERE
-- ROWS-NEXT:SELECT RANK() OVER () AS place FROM t WHERE place = 1;
-- ROWS-NEXT:       ^~~~~~~~~~~~~~
SELECT 1 AS a, 2 AS a, a + 1;
-- ROWS-NEXT:{{.*}}aliases.sql:[[@LINE-1]]:24: bind error: ambiguous alias 'a'
-- ROWS-NEXT:SELECT 1 AS a, 2 AS a, a + 1;
-- ROWS-NEXT:                       ^

-- Aliases that double at each step soon pass the limit on an expression's size.
SELECT id + id AS a, a + a AS b, b + b AS c, c + c AS d, d + d AS e, e + e AS f, f + f AS g, g + g AS h,
  h + h AS i, i + i AS j, j + j AS k, k + k AS l, l + l AS m, m + m AS n, n + n AS o, o + o AS p,
  p + p AS q, q + q AS r, r + r AS s, s + s AS u, u + u AS v, v + v AS w, w + w AS x FROM t;
-- ROWS-NEXT:{{.*}}aliases.sql:[[@LINE-1]]:51: limit error: an expression may have at most 4000000 nodes
-- ROWS-NEXT:  p + p AS q, q + q AS r, r + r AS s, s + s AS u, u + u AS v, v + v AS w, w + w AS x FROM t;
-- ROWS-NEXT:                                                  ^~~~~

-- A name may start with a dollar sign, if the statement has it after AS or a dot.
SELECT $f0 + t.$f1 AS total FROM (SELECT 1 AS $f0, 2 AS $f1) AS t;
-- ROWS-EMPTY:
-- ROWS-NEXT:total
-- ROWS-NEXT:3
