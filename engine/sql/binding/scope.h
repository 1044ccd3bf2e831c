// The tables and columns that names in a query can refer to.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "engine/catalog/catalog.h"
#include "engine/plan/model/operator.h"
#include "engine/sql/parsing/ast.h"

namespace qe::sql {

// A column under the name that a query knows it by.
struct Field {
  std::string binding;
  std::string name;
  Column column;
  Span span;
  bool needs_qualifier = false;  // USING has merged it with another.

  std::string QualifiedName() const { return binding.empty() ? name : binding + '.' + name; }
};

struct Relation {
  OperatorPtr plan;
  std::vector<Field> fields;
};

// Qualifies all the fields by `binding`, and gives `names` to the first few.
void Rename(std::vector<Field>& fields, const std::string& binding, std::span<const Name> names);

class Scope {
 public:
  // Where a subquery stands.
  struct Enclosing {
    const Scope* scope;
    bool takes_aggregates;  // Whether the clause that holds the subquery allows aggregates.

    // The number of queries around this one.
    int level() const { return scope == nullptr ? 0 : scope->enclosing_.level() + 1; }
  };

  struct Found {
    const Field* field;
    int outer_depth;
  };

  explicit Scope(std::vector<Field> fields = {}, Enclosing enclosing = {});

  // Whether the clause that lies so many subqueries out allows aggregates. False for depth 0.
  bool TakesAggregatesAt(int outer_depth) const;

  // Searches outward, and stops at the first scope with such a column, or with the qualifier.
  // Throws if several match there.
  std::optional<Found> Find(const Expr& reference) const;
  Found Resolve(const Expr& reference) const;

  bool HasBinding(const Name& qualifier) const;
  // The columns of `*` or `t.*`, in the order that the tables were written in.
  std::vector<Field> Expand(const Expr& star) const;

 private:
  const std::string& ResolveBinding(const Name& qualifier) const;
  // The scopes that a reference may name a column of, each with its depth.
  std::vector<std::pair<const Scope*, int>> ScopesOf(const Expr& reference) const;
  const Field* FindHere(const Expr& reference) const;

  Enclosing enclosing_;
  std::vector<std::string> bindings_;
  std::vector<Field> fields_;
  std::unordered_map<std::string, std::vector<size_t>> by_lowercase_name_;
};

// The index of the one declared name that `name` refers to. Throws "unknown `what`" if none.
size_t ResolveName(const Name& name, std::span<const std::string> declared, std::string_view what);
// The same among the fields that need no qualifier.
size_t ResolveField(const Name& name, std::span<const Field> fields);

// Whether `written` refers to `declared`.
bool Matches(const Name& written, const std::string& declared);

}  // namespace qe::sql
