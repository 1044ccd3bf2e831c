// What PIVOT, UNPIVOT and SUMMARIZE build their results with.
#pragma once

#include <string>
#include <vector>

#include "engine/sql/binding/context.h"

namespace qe::sql {

struct StackedColumn {
  std::string name;
  std::vector<ScalarExpr> cells;  // One for each entry, all of one type.
};

// For each row of `input`, a row for each entry. It has the fields of `input`, and then `columns`.
// With `is_sorted`, the rows are in the order of their entries. The input is joined with the
// entries' numbers, and a CASE picks each cell.
Relation Stacked(const Relation& input, const std::vector<StackedColumn>& columns, bool is_sorted,
                 Span span, BindContext& context);

// A Project of `values` over `input`, under the names of `fields`, whose columns it replaces. A
// name that an earlier field has gets _1, _2 and so on.
Relation Projected(const OperatorPtr& input, std::vector<Field> fields,
                   const std::vector<ScalarExpr>& values, Span span, BindContext& context);

}  // namespace qe::sql
