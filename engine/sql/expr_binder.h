// Resolves an expression's names and gives every node its type.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/plan/operator.h"
#include "engine/sql/ast.h"
#include "engine/sql/scope.h"

namespace qe::sql {

// Where an expression stands.
struct Clause {
  std::string_view name;
  // Where aggregate calls go, each once; the expression then refers to the call's output. Null
  // where they are not allowed.
  std::vector<AggregateCall>* aggregates = nullptr;
  // A name that is no column may be the alias of one of these.
  std::span<const SelectItem> aliases;
};

class ExprBinder {
 public:
  ExprBinder(const Scope& scope, ColumnMint& mint, Clause clause)
      : scope_(scope), mint_(mint), clause_(clause) {}

  ScalarExpr Bind(const Expr& expr) const;
  // With its ANDs flattened into conjuncts.
  Predicate BindPredicate(const Expr& expr) const;

  // The expression as SQL, with columns spelled as they were declared: its name in a result.
  std::string Spell(const Expr& expr) const;

 private:
  std::vector<ScalarExpr> BindArgs(const Expr& expr) const;
  const SelectItem* FindAlias(const Expr& reference) const;
  ScalarExpr BindColumn(const Expr& expr) const;
  ScalarExpr BindCase(const Expr& expr) const;
  ScalarExpr BindCall(const Expr& expr) const;
  ScalarExpr BindAggregate(const Expr& expr, AggregateFunction function) const;

  const Scope& scope_;
  ColumnMint& mint_;
  Clause clause_;
};

}  // namespace qe::sql
