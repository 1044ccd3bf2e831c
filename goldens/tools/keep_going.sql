-- RUN: %exit 1 qe-run --format csv %s 2>&1 | %check(STOP)
-- RUN: %exit 1 qe-run --format csv --keep-going %s 2>&1 | %check(GO)

-- A result is printed before the next statement is looked at.
SELECT 1 AS first;
--      STOP:first
-- STOP-NEXT:1
--        GO:first
--   GO-NEXT:1

-- The first failure ends the script, unless --keep-going is given.
SELECT 1 +;
-- STOP-NEXT:{{.*}}keep_going.sql:[[@LINE-1]]:11: parse error: expected an expression, found ';'
-- STOP-NEXT:SELECT 1 +;
-- STOP-NEXT:          ^
--   GO-NEXT:{{.*}}keep_going.sql:[[@LINE-4]]:11: parse error: expected an expression, found ';'
--   GO-NEXT:SELECT 1 +;
--   GO-NEXT:          ^
SELECT 1 / 0;
--   GO-NEXT:{{.*}}keep_going.sql:[[@LINE-1]]:8: runtime error: division by zero
--   GO-NEXT:SELECT 1 / 0;
--   GO-NEXT:       ^~~~~

-- The exit status stays 1 after a later success.
SELECT 2 AS last;
--  GO-EMPTY:
--   GO-NEXT:last
--   GO-NEXT:2
