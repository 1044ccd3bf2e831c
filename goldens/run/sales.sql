-- RUN: %engines qe-run %s | %check
-- RUN: %engines qe-run --plan bound %s | %check

-- A report straight from a file.
SELECT region, COUNT(*) AS orders, SUM(amount) AS total, MAX(day) AS latest
FROM 'goldens/data/sales.csv' GROUP BY region ORDER BY total DESC;
--      CHECK:region | orders |  total | latest
-- CHECK-NEXT:-------+--------+--------+-----------
-- CHECK-NEXT:east   |      3 | 357.17 | 2024-03-08
-- CHECK-NEXT:west   |      3 | 345.40 | 2024-03-30
-- CHECK-NEXT:north  |      2 |  32.99 | 2024-03-21
-- CHECK-NEXT:(3 rows)

-- One file read twice: the later orders of the same product.
SELECT a.product, b.day - a.day AS days
FROM 'goldens/data/sales.csv' a JOIN 'goldens/data/sales.csv' b ON a.product = b.product
WHERE a.day < b.day AND b.amount IS NOT NULL ORDER BY days;
-- CHECK-EMPTY:
-- CHECK-NEXT:a.product | days
-- CHECK-NEXT:----------+-----
-- CHECK-NEXT:rope      |   16
-- CHECK-NEXT:lantern   |   23
-- CHECK-NEXT:anvil     |   55
-- CHECK-NEXT:(3 rows)
