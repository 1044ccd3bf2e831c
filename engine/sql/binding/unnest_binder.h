// UNNEST, as a table in FROM and as a call in a select list. Of a list it makes rows, and of a
// struct columns.
#pragma once

#include <string>
#include <vector>

#include "engine/sql/binding/expr_binder.h"

namespace qe::sql {

bool IsUnnest(const TableRef& table);
// The table's rows for each row of `input`, whose columns `scope` has. The fields are only the new
// ones.
Relation BindUnnestTable(const TableRef& table, OperatorPtr input, const Scope& scope,
                         bool keeps_empty, BindContext& context);

// A call of a list, which gives a column that PushUnnests defines later.
ScalarExpr BindUnnestCall(const ExprBinder& binder, const Expr& call);

struct NamedValue {
  std::string name;
  ScalarExpr value;
};
// The outputs of a select item that may stand for several: unnest(s) or s.* of a struct. Empty if
// it is neither a call of UNNEST nor such a star. The call of a list gives one, without a name.
std::vector<NamedValue> BindSpreadItem(const ExprBinder& binder, const Expr& item);

// Removes from `calls` those that `exprs` depend on, and returns them.
std::vector<UnnestCall> TakeUnnestsOf(std::vector<ScalarExpr> exprs,
                                      std::vector<UnnestCall>& calls);
// Calls at the same depth are zipped, and the deepest come first.
OperatorPtr PushUnnests(OperatorPtr plan, std::vector<UnnestCall> calls, Span span);

}  // namespace qe::sql
