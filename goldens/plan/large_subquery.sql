-- An IN subquery's rows must fit in memory, and a join's can spill. So a large one becomes a join,
-- though the subquery would cost a little less.
-- RUN: qe-plan --stage physical %s | %check

SELECT n FROM range(9000000) AS g(n) WHERE n NOT IN (FROM range(1048576));
--      CHECK:Project[n=col(g.value)]
-- CHECK-NEXT:  Filter[col(g.value) NOT IN subquery(1)]
-- CHECK-NEXT:    Subquery[1, position=52] once
-- CHECK-NEXT:      Project[value=col(range.value)]
-- CHECK-NEXT:        Series[range.value, from=0, before=1048576, step=1]
-- CHECK-NEXT:    Series[g.value, from=0, before=9000000, step=1]

SELECT n FROM range(9000000) AS g(n) WHERE n NOT IN (FROM range(1048577));
-- CHECK-EMPTY:
-- CHECK-NEXT:Project[n=col(g.value)]
-- CHECK-NEXT:  HashNullAwareAntiJoin[probe=[col(g.value)], build=[col(value)]]
-- CHECK-NEXT:    Series[g.value, from=0, before=9000000, step=1]
-- CHECK-NEXT:    Project[value=col(range.value)]
-- CHECK-NEXT:      Series[range.value, from=0, before=1048577, step=1]
