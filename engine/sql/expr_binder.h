// Resolves an expression's names and gives every node its type.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/plan/subplan.h"
#include "engine/sql/ast.h"
#include "engine/sql/scope.h"

namespace qe::sql {

// What all of a statement's SELECTs share.
struct BindContext {
  Catalog& catalog;
  ColumnMint mint;
  size_t subqueries = 0;
};

// Where an expression stands.
struct Clause {
  std::string_view name;
  // Where aggregate calls go, each once; the expression then refers to the call's output. Null
  // where they are not allowed.
  std::vector<AggregateCall>* aggregates = nullptr;
  // A name that is no column may be the alias of one of these.
  std::span<const SelectItem> aliases;
  std::vector<WindowCall>* windows = nullptr;  // As for aggregates.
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
  // With its ANDs flattened into conjuncts.
  Predicate BindPredicate(const Expr& expr) const;

  // The expression as SQL, with columns spelled as they were declared: its name in a result.
  std::string Spell(const Expr& expr) const;

 private:
  ExprBinder In(Clause clause) const { return {scope_, context_, clause}; }
  std::vector<ScalarExpr> BindArgs(const Expr& expr) const;
  const SelectItem* FindAlias(const Expr& reference) const;
  ScalarExpr BindColumn(const Expr& expr) const;
  ScalarExpr BindCase(const Expr& expr) const;
  ScalarExpr BindNot(const Expr& expr) const;

  // call_binder.cc
  ScalarExpr BindCall(const Expr& expr) const;
  AggregateCall BindAggregateCall(const Expr& expr) const;
  ScalarExpr BindAggregate(const Expr& expr) const;
  WindowCall BindWindowFunction(const Expr& expr) const;
  ScalarExpr BindWindow(const Expr& expr) const;

  // subquery_binder.cc
  ScalarExpr BindSubquery(const Expr& expr, SubqueryKind kind, bool negated) const;

  const Scope& scope_;
  BindContext& context_;
  Clause clause_;
};

}  // namespace qe::sql
