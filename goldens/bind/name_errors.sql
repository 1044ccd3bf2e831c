-- RUN: %exit 1 qe-bind --keep-going %s 2>&1 | %check

CREATE TABLE orders (id BIGINT, amount BIGINT);
CREATE TABLE items (id BIGINT);

-- An unknown name gets the nearest known one as a suggestion.
SELECT id FROM order_s;
--      CHECK:{{.*}}name_errors.sql:[[@LINE-1]]:16: bind error: unknown table 'order_s'
-- CHECK-NEXT:SELECT id FROM order_s;
-- CHECK-NEXT:               ^~~~~~~
-- CHECK-NEXT:did you mean 'orders'?
SELECT amuont FROM orders;
-- CHECK-NEXT:{{.*}}name_errors.sql:[[@LINE-1]]:8: bind error: unknown column 'amuont'
-- CHECK-NEXT:SELECT amuont FROM orders;
-- CHECK-NEXT:       ^~~~~~
-- CHECK-NEXT:did you mean 'amount'?
SELECT lenght('a');
-- CHECK-NEXT:{{.*}}name_errors.sql:[[@LINE-1]]:8: unsupported error: function lenght is not supported
-- CHECK-NEXT:SELECT lenght('a');
-- CHECK-NEXT:       ^~~~~~~~~~~
-- CHECK-NEXT:did you mean 'length'?

-- A quoted name must match exactly.
SELECT "ID" FROM orders;
-- CHECK-NEXT:{{.*}}name_errors.sql:[[@LINE-1]]:8: bind error: unknown column 'ID'
-- CHECK-NEXT:SELECT "ID" FROM orders;
-- CHECK-NEXT:       ^~~~
-- CHECK-NEXT:did you mean 'id'?

-- A column of two tables needs a qualifier.
SELECT id FROM orders, items;
-- CHECK-NEXT:{{.*}}name_errors.sql:[[@LINE-1]]:8: bind error: ambiguous column 'id'
-- CHECK-NEXT:SELECT id FROM orders, items;
-- CHECK-NEXT:       ^~
-- CHECK-NEXT:it could be orders.id or items.id

-- An alias hides the table's own name, and no two tables may share one.
SELECT orders.id FROM orders o;
-- CHECK-NEXT:{{.*}}name_errors.sql:[[@LINE-1]]:8: bind error: unknown table or alias 'orders'
-- CHECK-NEXT:SELECT orders.id FROM orders o;
-- CHECK-NEXT:       ^~~~~~
SELECT 1 FROM orders JOIN orders ON TRUE;
-- CHECK-NEXT:{{.*}}name_errors.sql:[[@LINE-1]]:27: bind error: duplicate table binding 'orders'
-- CHECK-NEXT:SELECT 1 FROM orders JOIN orders ON TRUE;
-- CHECK-NEXT:                          ^~~~~~
-- CHECK-NEXT:give one of them another name with AS

-- ON does not see across a comma, nor WHERE into the select list.
SELECT 1 FROM orders, items a JOIN items b ON amount = 1;
-- CHECK-NEXT:{{.*}}name_errors.sql:[[@LINE-1]]:47: bind error: unknown column 'amount'
-- CHECK-NEXT:SELECT 1 FROM orders, items a JOIN items b ON amount = 1;
-- CHECK-NEXT:                                              ^~~~~~
SELECT total, amount AS total FROM orders;
-- CHECK-NEXT:{{.*}}name_errors.sql:[[@LINE-1]]:8: bind error: unknown column 'total'
-- CHECK-NEXT:SELECT total, amount AS total FROM orders;
-- CHECK-NEXT:       ^~~~~
-- CHECK-NEXT:an output may use only the aliases that come before it

-- Output names must differ.
SELECT id, amount AS id FROM orders;
-- CHECK-NEXT:{{.*}}name_errors.sql:[[@LINE-1]]:12: bind error: duplicate output name 'id'
-- CHECK-NEXT:SELECT id, amount AS id FROM orders;
-- CHECK-NEXT:           ^~~~~~
-- CHECK-NEXT:give one of them another name with AS
