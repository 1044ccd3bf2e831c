// Expands COLUMNS(...), on the syntax. An expression that holds it is repeated for each column that
// it picks: over a table (a, b), MIN(COLUMNS(*)) is MIN(a) AS a, MIN(b) AS b.
#pragma once

#include <string>
#include <vector>

#include "engine/sql/binding/context.h"

namespace qe::sql {

struct ExpandedExpr {
  Expr expr;
  // The column's name, and then what each group of the regular expression matched in it.
  std::vector<std::string> captures;
};

// Empty if `expr` has no COLUMNS outside its subqueries.
std::vector<ExpandedExpr> ExpandColumns(const Expr& expr, const std::vector<Field>& fields,
                                        BindContext& context);

// `select` itself if it has no COLUMNS, and otherwise a copy that lives as long as `context`.
const Select& WithColumnsExpanded(const Select& select, const std::vector<Field>& fields,
                                  BindContext& context);
const Select& WithColumnsExpanded(Select&& select, const std::vector<Field>& fields,
                                  BindContext& context) = delete;

}  // namespace qe::sql
