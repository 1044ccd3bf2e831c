// Building structs and maps, and reading parts of nested values and of JSON text.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/sql/binding/expr_binder.h"

namespace qe::sql {

// A struct of the arguments of `expr`. One without a name is called c0, c1 and so on by its place.
ScalarExpr BindStruct(const ExprBinder& binder, const Expr& expr);
// A map of keys and values in turn.
ScalarExpr MapOfPairs(const std::vector<ScalarExpr>& args, Span span);

// `whole.name`, of a struct or of a map with text for keys.
ScalarExpr FieldOf(const ScalarExpr& whole, const Name& name, Span span);
// `whole[index]`, of a list, a struct, a map or text.
ScalarExpr Subscripted(const ExprBinder& binder, const ScalarExpr& whole, const ScalarExpr& index,
                       Span span);
ScalarExpr BindSlice(const ExprBinder& binder, const Expr& slice);

// json_extract of a nested value.
ScalarExpr PartAsJson(const ExprBinder& binder, const ScalarExpr& whole, const ScalarExpr& path,
                      Span span);

// Empty unless the infix operator is one of JSON's, or has a list for an operand.
std::optional<ScalarExpr> ApplyNestedOperator(const ExprBinder& binder, std::string_view symbol,
                                              const std::vector<ScalarExpr>& args, Span span);
// array_concat, which first wraps a list in as many lists as it is shallower than the deepest.
ScalarExpr ConcatenatedLists(std::vector<ScalarExpr> lists, Span span);

}  // namespace qe::sql
