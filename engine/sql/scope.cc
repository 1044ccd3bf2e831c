#include "engine/sql/scope.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"

namespace qe::sql {

void Scope::AddTable(const Name& binding, const std::vector<Column>& columns) {
  if (HasBinding(binding)) {
    throw Error(ErrorCategory::kBind, fmt::format("duplicate table binding '{}'", binding.text),
                binding.span, "give one of them another name with AS");
  }
  if (bindings_.size() == kMaxJoinedTables) {
    Fail(ErrorCategory::kLimit, binding.span, "a query may join at most {} tables",
         kMaxJoinedTables);
  }
  bindings_.push_back(binding.text);
  for (const Column& column : columns) {
    by_lowercase_name_[Lowercase(column.name())].push_back(columns_.size());
    columns_.push_back(column);
  }
}

const std::string& Scope::ResolveBinding(const Name& qualifier) const {
  return bindings_[ResolveName(qualifier, bindings_, "table or alias")];
}

bool Scope::HasBinding(const Name& qualifier) const {
  return !MatchName(qualifier.text, qualifier.quoted, bindings_).empty();
}

bool Scope::TakesAggregatesAt(int outer_depth) const {
  if (outer_depth <= 1) return outer_depth == 1 && enclosing_.takes_aggregates;
  return enclosing_.scope->TakesAggregatesAt(outer_depth - 1);
}

std::vector<std::pair<const Scope*, int>> Scope::ScopesOf(const Expr& reference) const {
  const bool qualified = reference.names.size() > 1;
  std::vector<std::pair<const Scope*, int>> scopes;
  int depth = 0;
  for (const Scope* scope = this; scope != nullptr; scope = scope->enclosing_.scope, ++depth) {
    if (qualified && scope->HasBinding(reference.names[0])) return {{scope, depth}};
    scopes.emplace_back(scope, depth);
  }
  return scopes;
}

const Column* Scope::FindHere(const Expr& reference) const {
  const Name& name = reference.names.back();
  const std::string* binding =
      reference.names.size() > 1 ? &ResolveBinding(reference.names[0]) : nullptr;
  const auto similar = by_lowercase_name_.find(Lowercase(name.text));
  if (similar == by_lowercase_name_.end()) return nullptr;

  std::vector<const Column*> matches;
  for (const size_t index : similar->second) {
    const Column& column = columns_[index];
    if ((binding == nullptr || column.binding() == *binding) &&
        (!name.quoted || column.name() == name.text)) {
      matches.push_back(&column);
    }
  }
  if (matches.size() > 1) {
    throw Error(ErrorCategory::kBind, fmt::format("ambiguous column '{}'", name.text),
                reference.span, "it could be " + Joined(matches, " or ", &Column::QualifiedName));
  }
  return matches.empty() ? nullptr : matches[0];
}

std::optional<expr::ColumnRef> Scope::Find(const Expr& reference) const {
  for (const auto& [scope, depth] : ScopesOf(reference)) {
    if (const Column* column = scope->FindHere(reference)) return expr::ColumnRef{*column, depth};
  }
  return std::nullopt;
}

expr::ColumnRef Scope::Resolve(const Expr& reference) const {
  if (std::optional<expr::ColumnRef> found = Find(reference)) return *std::move(found);
  const bool qualified = reference.names.size() > 1;
  std::vector<std::string> names;
  for (const auto& [scope, depth] : ScopesOf(reference)) {
    for (const Column& column : scope->columns_) {
      if (!qualified || column.binding() == scope->ResolveBinding(reference.names[0])) {
        names.push_back(column.name());
      }
    }
  }
  throw Error(ErrorCategory::kBind,
              fmt::format("unknown column '{}'", Joined(reference.names, ".", &Name::text)),
              reference.span, Suggest(reference.names.back().text, names));
}

std::vector<Column> Scope::Expand(const Expr& star) const {
  if (bindings_.empty()) Fail(ErrorCategory::kBind, star.span, "* needs a FROM clause");
  std::vector<Column> columns = columns_;
  if (!star.names.empty()) {
    const std::string& binding = ResolveBinding(star.names[0]);
    std::erase_if(columns, [&](const Column& column) { return column.binding() != binding; });
  }
  return columns;
}

size_t ResolveName(const Name& name, std::span<const std::string> declared, std::string_view what) {
  const std::vector<size_t> matches = MatchName(name.text, name.quoted, declared);
  if (matches.size() == 1) return matches[0];
  if (!matches.empty()) Fail(ErrorCategory::kBind, name.span, "ambiguous {} '{}'", what, name.text);
  throw Error(ErrorCategory::kBind, fmt::format("unknown {} '{}'", what, name.text), name.span,
              Suggest(name.text, declared));
}

TableSchemaPtr ResolveTable(const Name& name, Catalog& catalog) {
  const std::vector<std::string> names = catalog.TableNames();
  return catalog.OpenTable(names[ResolveName(name, names, "table")]);
}

}  // namespace qe::sql
