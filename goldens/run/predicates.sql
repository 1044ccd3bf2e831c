-- RUN: %engines qe-run --format csv %s | %check
-- RUN: qe-run --verify %s > %t 2>&1
-- RUN: qe-run %s > %t.direct && qe-bind %s | qe-plan --from plan | qe-run --from plan | diff %t.direct -

CREATE TABLE t (a BIGINT);
INSERT INTO t VALUES (1), (3), (NULL);

-- The IS tests are never NULL.
SELECT a, (a > 1) IS TRUE AS t, (a > 1) IS NOT FALSE AS not_f, a IS DISTINCT FROM 1 AS d FROM t ORDER BY a;
--      CHECK:a,t,not_f,d
-- CHECK-NEXT:1,false,false,false
-- CHECK-NEXT:3,true,true,true
-- CHECK-NEXT:,false,true,true

-- ANY and ALL are NULL where a NULL could decide them. Over no rows, they are FALSE and TRUE.
SELECT 2 > ANY (SELECT a FROM t) AS some, 0 > ANY (SELECT a FROM t) AS unknown_any,
       2 > ALL (SELECT a FROM t) AS not_all, 4 > ALL (SELECT a FROM t) AS unknown_all,
       NULL > ALL (SELECT a FROM t WHERE a < 0) AS vacuous;
-- CHECK-EMPTY:
-- CHECK-NEXT:some,unknown_any,not_all,unknown_all,vacuous
-- CHECK-NEXT:true,,false,,true
SELECT a FROM t WHERE NOT a >= ALL (SELECT u.a FROM t u WHERE u.a >= t.a);
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:1

-- Patterns.
SELECT '50%' LIKE '50!%' ESCAPE '!' AS escaped, 'a\' LIKE 'a\' ESCAPE '' AS plain, 'ÉTÉ' ILIKE 'ét_' AS any_case;
-- CHECK-EMPTY:
-- CHECK-NEXT:escaped,plain,any_case
-- CHECK-NEXT:true,true,true
SELECT 'abc' ~ '^a.' AS matches, 'ABC' ~* 'b' AS any_case, 'abc' !~ 'z' AS lacks;
-- CHECK-EMPTY:
-- CHECK-NEXT:matches,any_case,lacks
-- CHECK-NEXT:true,true,true

-- TRY_CAST gives NULL where CAST fails.
SELECT TRY_CAST('12' AS INT) AS good, TRY_CAST('x' AS INT) AS bad, TRY_CAST(300 AS TINYINT) AS large;
-- CHECK-EMPTY:
-- CHECK-NEXT:good,bad,large
-- CHECK-NEXT:12,,
