#include "engine/sql/binding/aliases.h"

#include <algorithm>

#include "engine/base/error.h"

namespace qe::sql {
namespace {

std::optional<size_t> FindAliasedItem(const ExprBinder& binder, const Expr& reference) {
  const Clause& clause = binder.clause();
  if (clause.calls == nullptr || reference.names.size() > 1) return std::nullopt;
  const std::optional<Scope::Found> column = binder.scope().Find(reference);
  if (column && (column->outer_depth == 0 || !clause.sees_aliases)) return std::nullopt;

  const Name& name = reference.names[0];
  const std::span<const std::string> all = clause.calls->aliases;
  const std::span<const std::string> visible = all.first(std::min(clause.items_before, all.size()));
  if (!MatchName(name.text, name.quoted, visible).empty())
    return ResolveName(name, visible, "alias");
  const std::vector<size_t> later = MatchName(name.text, name.quoted, all);
  if (!later.empty() && later.back() > visible.size()) {
    throw Error(ErrorCategory::kBind, fmt::format("unknown column '{}'", name.text), reference.span,
                "an output may use only the aliases that come before it");
  }
  return std::nullopt;
}

}  // namespace

std::optional<ScalarExpr> BindAlias(const ExprBinder& binder, const Expr& reference) {
  const std::optional<size_t> item = FindAliasedItem(binder, reference);
  if (!item) return std::nullopt;
  Clause clause = binder.clause();
  clause.sees_aliases = false;
  clause.lambda = nullptr;
  clause.items_before = *item;

  // If each alias uses the one before it twice, binding each use anew takes exponential time.
  Nesting& nesting = binder.context().nesting;
  auto& known = clause.calls->bound_aliases;
  const std::tuple key(*item, clause.takes_aggregates, clause.takes_windows, clause.unnest_depth);
  if (const auto found = known.find(key); found != known.end()) {
    nesting.Reach(found->second.height, reference.span);
    return found->second.expr;
  }
  std::optional<ScalarExpr> bound;
  const int height = nesting.HeightOf(
      [&] { bound = binder.In(clause).Bind(clause.calls->select.items[*item].expr); });
  nesting.Reach(height, reference.span);
  // Each use of a subquery needs columns of its own, and counts toward the limit on subqueries.
  if (!bound->has_subquery()) known.emplace(key, SelectCalls::BoundAlias{*bound, height});
  return bound;
}

}  // namespace qe::sql
