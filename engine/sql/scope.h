// The tables and columns that names in a query can refer to.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "engine/catalog/catalog.h"
#include "engine/plan/scalar_expr.h"
#include "engine/sql/ast.h"

namespace qe::sql {

class Scope {
 public:
  // Where a subquery stands.
  struct Enclosing {
    const Scope* scope;
    bool takes_aggregates;  // That clause does.
  };

  explicit Scope(Enclosing enclosing = {}) : enclosing_(enclosing) {}

  Enclosing enclosing() const { return enclosing_; }
  // False for depth 0.
  bool TakesAggregatesAt(int outer_depth) const;

  // Throws if the binding is taken.
  void AddTable(const Name& binding, const std::vector<Column>& columns);

  // Searches outward, and stops at the first scope with such a column, or with the qualifier.
  // Throws if several match there, or if no scope has the qualifier.
  std::optional<expr::ColumnRef> Find(const Expr& reference) const;
  expr::ColumnRef Resolve(const Expr& reference) const;

  // The columns of `*` or `t.*`, in the order that the tables were written in.
  std::vector<Column> Expand(const Expr& star) const;

 private:
  const std::string& ResolveBinding(const Name& qualifier) const;
  bool HasBinding(const Name& qualifier) const;
  // The scopes that a reference may name a column of, each with its depth.
  std::vector<std::pair<const Scope*, int>> ScopesOf(const Expr& reference) const;
  const Column* FindHere(const Expr& reference) const;

  Enclosing enclosing_;
  std::vector<std::string> bindings_;
  std::vector<Column> columns_;
  std::unordered_map<std::string, std::vector<size_t>> by_lowercase_name_;
};

// The index of the one declared name that `name` refers to. Throws "unknown `what`" if none.
size_t ResolveName(const Name& name, std::span<const std::string> declared, std::string_view what);

TableSchemaPtr ResolveTable(const Name& name, Catalog& catalog);

}  // namespace qe::sql
