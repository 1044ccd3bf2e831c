// The tables and columns that names in a query can refer to.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "engine/catalog/catalog.h"
#include "engine/plan/column.h"
#include "engine/sql/ast.h"

namespace qe::sql {

class Scope {
 public:
  // Throws if the binding is taken.
  void AddTable(const Name& binding, const std::vector<Column>& columns);

  // Null if no column matches. Throws if several do, or if the qualifier is unknown.
  const Column* Find(const Expr& reference) const;
  const Column& Resolve(const Expr& reference) const;
  // The columns of `*` or `t.*`, in the order that the tables were written in.
  std::vector<Column> Expand(const Expr& star) const;

 private:
  const std::string& ResolveBinding(const Name& qualifier) const;

  std::vector<std::string> bindings_;
  std::vector<Column> columns_;
  std::unordered_map<std::string, std::vector<size_t>> by_lowercase_name_;
};

// The index of the one declared name that `name` refers to. Throws "unknown `what`" if none.
size_t ResolveName(const Name& name, std::span<const std::string> declared, std::string_view what);

TableSchemaPtr ResolveTable(const Name& name, Catalog& catalog);

}  // namespace qe::sql
