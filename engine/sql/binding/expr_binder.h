// Resolves an expression's names and gives every node its type. Calls, subqueries, rows and nested
// values are handed to files of their own, which come back here for their arguments.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/sql/binding/context.h"
#include "engine/sql/binding/select_calls.h"

namespace qe::sql {

// The parameters of a lambda whose body is being bound.
struct LambdaScope {
  std::span<const Name> names;
  std::span<const Column> columns;
  const LambdaScope* enclosing;
};

// Where an expression stands.
struct Clause {
  std::string_view name;
  SelectCalls* calls = nullptr;
  bool takes_aggregates = false;
  bool takes_windows = false;
  bool sees_aliases = false;  // Whether an alias hides an outer query's column of its name.
  bool has_one_row = false;
  std::span<const ScalarExpr> arguments;  // In a macro, $1 and so on.
  // A name that is no column may be the alias of one of the select list's first so many items.
  size_t items_before = SIZE_MAX;
  // How many calls of UNNEST surround the expression. Empty where there may be none.
  std::optional<int> unnest_depth;
  const LambdaScope* lambda = nullptr;
  // The whole of a WHERE or a like clause, in whose conjuncts NULL is as good as FALSE.
  const Expr* predicate = nullptr;
  // Under AT TIME ZONE, now() and a count since 1970 are instants even if the session is in UTC.
  bool wants_instants = false;
};

// NULLs are the largest values unless the item says otherwise.
inline SortKey SortKeyOf(const OrderItem& item, ScalarExpr key) {
  return {std::move(key), item.descending, item.nulls_first.value_or(item.descending)};
}

class ExprBinder {
 public:
  ExprBinder(const Scope& scope, BindContext& context, Clause clause)
      : scope_(scope), context_(context), clause_(clause) {}

  ScalarExpr Bind(const Expr& expr) const;
  std::vector<ScalarExpr> BindEach(std::span<const Expr> exprs) const;
  std::vector<SortKey> BindOrder(const std::vector<OrderItem>& items) const;
  // Binds a condition, and flattens its ANDs into conjuncts.
  Predicate BindPredicate(const Expr& expr) const;
  // Binds and folds `expr`, and throws unless that gives a literal. `what` names its place for the
  // error.
  ScalarExpr BindConstant(const Expr& expr, std::string_view what) const;
  // Like BindConstant, for a BIGINT. Empty if the constant is NULL.
  std::optional<int64_t> BindInteger(const Expr& expr, std::string_view what) const;
  // The expression `sql`, with `arguments` for its parameters and `span` for its every node.
  ScalarExpr Expand(std::string_view sql, const std::vector<ScalarExpr>& arguments,
                    Span span) const;

  // The expression as SQL, with columns spelled as they were declared: its name in a result.
  std::string Spell(const Expr& expr) const;

  // A binder for the same columns, in another place.
  ExprBinder In(Clause clause) const { return {scope_, context_, clause}; }
  const Scope& scope() const { return scope_; }
  BindContext& context() const { return context_; }
  const Clause& clause() const { return clause_; }

 private:
  ScalarExpr BindNode(const Expr& expr) const;
  ScalarExpr BindColumn(const Expr& expr) const;
  std::optional<ScalarExpr> FindColumn(const Expr& expr) const;
  ScalarExpr BindQuantified(const Expr& expr) const;
  ScalarExpr BindParameter(const Expr& expr) const;
  ScalarExpr BindInfix(const Expr& expr) const;
  ScalarExpr BindLike(const Expr& expr) const;
  ScalarExpr BindCase(const Expr& expr) const;
  ScalarExpr BindNot(const Expr& expr) const;

  const Scope& scope_;
  BindContext& context_;
  Clause clause_;
};

}  // namespace qe::sql
