-- Names and literals are printed so that they read back the same.
-- RUN: qe-bind --no-header %s | grep . | %check
-- RUN: qe-bind %s > %t.plan
-- RUN: qe-bind --from plan %t.plan | diff %t.plan -

-- A name is bare only if it is a word, or a call of one plain argument.
SELECT 1 "f(t.*)", 2 "f(a b)", 3 "f(", 4 "f()x", 5 "col(a)", 6 "1a", 7 "a\b", 8 "NULLS", 9 "f()";
--      CHECK:Project[f(t.*)=1, "f(a b)"=2, "f("=3, "f()x"=4, "col(a)"=5, "1a"=6, "a\\b"=7, NULLS=8, f()=9]
-- CHECK-NEXT:  Values[columns=[], rows=[()]]

-- A literal has its type wherever its digits would read as another.
SELECT 1e100, -1e-100, 2e0, coalesce(1, 2.50), coalesce(NULL, 'a\''b'), DOUBLE 'inf', -9223372036854775808;
-- CHECK-NEXT:Project["1e100"=1e+100, "-1e-100"=-1e-100, "2e0"=2.0e0, "coalesce(1, 2.50)"=coalesce(1.00, 2.50), "coalesce(NULL, 'a\\''b')"=coalesce(NULL::VARCHAR, 'a\\''b'), "DOUBLE 'inf'"='inf'::DOUBLE, "-9223372036854775808"=-9223372036854775808]
-- CHECK-NEXT:  Values[columns=[], rows=[()]]

-- Only an operator needs parentheses as an operand.
SELECT coalesce(a, 1) + CASE WHEN a > 1 THEN 1 END * TRY_CAST(a AS INT UNSIGNED) x,
  (a <= ALL (SELECT 1)) = (NOT EXISTS (SELECT 1)) y, (SELECT 1) << -a z FROM (SELECT 1 a);
-- CHECK-NEXT:Project[x=coalesce(col(a), 1) + (CASE WHEN col(a) > 1 THEN 1 ELSE NULL END * TRY_CAST(col(a) AS INTEGER UNSIGNED)), y=(col(a) <= ALL subquery(1)) = (NOT EXISTS subquery(2)), z=subquery(3) << (-(col(a)))]
-- CHECK-NEXT:  Subquery[1, position=96]
-- CHECK-NEXT:    Project["1"=1]
-- CHECK-NEXT:      Values[columns=[], rows=[()]]
-- CHECK-NEXT:  Subquery[2, position=122]
-- CHECK-NEXT:    Project["1"=1]
-- CHECK-NEXT:      Values[columns=[], rows=[()]]
-- CHECK-NEXT:  Subquery[3, position=137]
-- CHECK-NEXT:    Project["1"=1]
-- CHECK-NEXT:      Values[columns=[], rows=[()]]
-- CHECK-NEXT:  Project[a=1]
-- CHECK-NEXT:    Values[columns=[], rows=[()]]

-- Keys and frames show only what is not the default.
SELECT sum(value) OVER (ORDER BY value DESC NULLS LAST GROUPS BETWEEN 1 PRECEDING AND 2 FOLLOWING) x,
  sum(value) OVER (ORDER BY value NULLS FIRST ROWS UNBOUNDED PRECEDING) y FROM range(3, 0, -1) OFFSET 1;
-- CHECK-NEXT:Limit[ALL, offset=1]
-- CHECK-NEXT:  Project[x=col("SUM(value) OVER (ORDER BY value DESC NULLS LAST GROUPS BETWEEN 1 PRECEDING AND 2 FOLLOWING)"), y=col("SUM(value) OVER (ORDER BY value NULLS FIRST ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)")]
-- CHECK-NEXT:    Window["SUM(value) OVER (ORDER BY value DESC NULLS LAST GROUPS BETWEEN 1 PRECEDING AND 2 FOLLOWING)"=SUM(col(range.value)) OVER (partition=[], order=[col(range.value) DESC NULLS LAST], frame=groups[1 PRECEDING, 2 FOLLOWING]), "SUM(value) OVER (ORDER BY value NULLS FIRST ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)"=SUM(col(range.value)) OVER (partition=[], order=[col(range.value) ASC NULLS FIRST], frame=rows)]
-- CHECK-NEXT:      Series[range.value, from=3, before=0, step=-1]
