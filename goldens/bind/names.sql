-- RUN: qe-bind --no-header %s | %check

CREATE TABLE Sales (Region VARCHAR, "Unit Price" BIGINT, n BIGINT);

-- Unquoted names match in any letter case, and print as declared.
SELECT REGION, sales.N, "Unit Price" FROM SALES;
--      CHECK:Project[Region=col(Sales.Region), Sales.n=col(Sales.n), "Unit Price"=col(Sales."Unit Price")]
-- CHECK-NEXT:  Scan[Sales]

-- Without an alias, an output is named by its formatted text.
SELECT sum(N), count( * ), max(s.n)+1, 'x', NULL FROM sales s;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[SUM(n)=col(SUM(n)), COUNT(*)=col(COUNT(*)), "MAX(s.n) + 1"=col(MAX(s.n)) + 1, "'x'"='x', NULL=NULL]
-- CHECK-NEXT:  Aggregate[keys=[], aggregates=[SUM(n)=SUM(col(s.n)), COUNT(*)=COUNT(*), MAX(s.n)=MAX(col(s.n))]]
-- CHECK-NEXT:    Scan[Sales AS s]

-- * qualifies only the names that collide.
SELECT a.*, b.n * 2 AS n FROM sales a, sales b;
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[Region=col(a.Region), "Unit Price"=col(a."Unit Price"), a.n=col(a.n), n=col(b.n) * 2]
-- CHECK-NEXT:  InnerJoin[]
-- CHECK-NEXT:    Scan[Sales AS a]
-- CHECK-NEXT:    Scan[Sales AS b]

-- GROUP BY and HAVING prefer a column to an alias; ORDER BY prefers the alias.
SELECT -n AS n, COUNT(*) AS c FROM sales GROUP BY n HAVING n > 0 AND c > 1 ORDER BY n;
-- CHECK-EMPTY:
-- CHECK-NEXT:Sort[col(n) ASC] order=required
-- CHECK-NEXT:  Project[n=-(col(Sales.n)), c=col(COUNT(*))]
-- CHECK-NEXT:    Filter[col(Sales.n) > 0, col(COUNT(*)) > 1]
-- CHECK-NEXT:      Aggregate[keys=[col(Sales.n)], aggregates=[COUNT(*)=COUNT(*)]]
-- CHECK-NEXT:        Scan[Sales]

-- A file binds under its base name.
SELECT sales.id FROM 'goldens/data/sales.csv';
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[sales.id=col(sales.id)]
-- CHECK-NEXT:  Scan[sales_2 AS sales]
