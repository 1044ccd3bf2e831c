#include "engine/sql/binding/scope.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace qe::sql {

void Rename(std::vector<Field>& fields, const std::string& binding, std::span<const Name> names) {
  std::erase_if(fields, [](const Field& field) { return field.needs_qualifier; });
  if (names.size() > fields.size()) {
    Fail(ErrorCategory::kBind, names[fields.size()].span,
         "'{}' has {} columns, and {} names are given", binding, fields.size(), names.size());
  }
  for (Field& field : fields) field.binding = binding;
  for (size_t i = 0; i < names.size(); ++i) fields[i].name = names[i].text;
}

Scope::Scope(std::vector<Field> fields, Enclosing enclosing)
    : enclosing_(enclosing), fields_(std::move(fields)) {
  for (size_t i = 0; i < fields_.size(); ++i) {
    const Field& field = fields_[i];
    by_lowercase_name_[Lowercase(field.name)].push_back(i);
    if (!field.binding.empty() && std::ranges::count(bindings_, field.binding) == 0)
      bindings_.push_back(field.binding);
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
    if (!qualified) scopes.emplace_back(scope, depth);
  }
  return scopes;
}

const Field* Scope::FindHere(const Expr& reference) const {
  const Name& name = reference.names.back();
  const std::string* binding =
      reference.names.size() > 1 ? &ResolveBinding(reference.names[0]) : nullptr;
  const auto similar = by_lowercase_name_.find(Lowercase(name.text));
  if (similar == by_lowercase_name_.end()) return nullptr;

  std::vector<const Field*> matches;
  for (const size_t index : similar->second) {
    const Field& field = fields_[index];
    if ((binding != nullptr ? field.binding == *binding : !field.needs_qualifier) &&
        Matches(name, field.name)) {
      matches.push_back(&field);
    }
  }
  // Among one table's columns, the exact spelling decides.
  const auto is_exact = [&](const Field* field) { return field->name == name.text; };
  const auto is_beside = [&](const Field* field) { return field->binding == matches[0]->binding; };
  if (std::ranges::all_of(matches, is_beside) && std::ranges::any_of(matches, is_exact))
    std::erase_if(matches, std::not_fn(is_exact));
  if (matches.size() > 1) {
    throw Error(ErrorCategory::kBind, fmt::format("ambiguous column '{}'", name.text),
                reference.span, "it could be " + Joined(matches, " or ", &Field::QualifiedName));
  }
  return matches.empty() ? nullptr : matches[0];
}

std::optional<Scope::Found> Scope::Find(const Expr& reference) const {
  for (const auto& [scope, depth] : ScopesOf(reference)) {
    if (const Field* field = scope->FindHere(reference)) return Found{field, depth};
  }
  return std::nullopt;
}

Scope::Found Scope::Resolve(const Expr& reference) const {
  if (const std::optional<Found> found = Find(reference)) return *found;
  const bool qualified = reference.names.size() > 1;
  if (qualified && ScopesOf(reference).empty()) ResolveBinding(reference.names[0]);
  std::vector<std::string> names;
  for (const auto& [scope, depth] : ScopesOf(reference)) {
    for (const Field& field : scope->fields_) {
      if (!qualified || field.binding == scope->ResolveBinding(reference.names[0]))
        names.push_back(field.name);
    }
  }
  throw Error(ErrorCategory::kBind,
              fmt::format("unknown column '{}'", Joined(reference.names, ".", &Name::text)),
              reference.span, Suggest(reference.names.back().text, names));
}

std::vector<Field> Scope::Expand(const Expr& star) const {
  if (fields_.empty()) Fail(ErrorCategory::kBind, star.span, "* needs a FROM clause");
  const std::string* binding = star.names.empty() ? nullptr : &ResolveBinding(star.names[0]);
  std::vector<Field> fields;
  for (const Field& field : fields_) {
    if (binding != nullptr ? field.binding != *binding : field.needs_qualifier) continue;
    fields.push_back({field.binding, field.name, field.column});
  }
  return fields;
}

size_t ResolveName(const Name& name, std::span<const std::string> declared, std::string_view what) {
  const std::vector<size_t> matches = MatchName(name.text, name.quoted, declared);
  if (matches.size() == 1) return matches[0];
  if (!matches.empty()) Fail(ErrorCategory::kBind, name.span, "ambiguous {} '{}'", what, name.text);
  throw Error(ErrorCategory::kBind, fmt::format("unknown {} '{}'", what, name.text), name.span,
              Suggest(name.text, declared));
}

size_t ResolveField(const Name& name, std::span<const Field> fields) {
  std::vector<std::string> names;
  names.reserve(fields.size());
  for (const Field& field : fields) names.push_back(field.needs_qualifier ? "" : field.name);
  return ResolveName(name, names, "column");
}

bool Matches(const Name& written, const std::string& declared) {
  return written.quoted ? written.text == declared : EqualsIgnoringCase(written.text, declared);
}

}  // namespace qe::sql
