#include "engine/plan/model/references.h"

#include <algorithm>

#include "engine/plan/model/subplan.h"

namespace qe {
namespace {

SubplanPtr MapCorrelation(const SubplanPtr& subplan, MapReference map) {
  const auto map_inside = [&](const expr::ColumnRef& ref) {
    expr::ColumnRef mapped = map({ref.column, ref.outer_depth - 1});
    ++mapped.outer_depth;
    return mapped;
  };
  Correlation correlation;
  for (const expr::ColumnRef& ref : subplan->correlation) {
    if (std::ranges::count(correlation, map_inside(ref)) == 0)
      correlation.push_back(map_inside(ref));
  }
  if (correlation == subplan->correlation) return subplan;
  return MakeSubplan({subplan->kind, MapOuterReferences(subplan->root, map_inside),
                      std::move(correlation), subplan->position, subplan->span});
}

// A subquery's operand goes through `map_operand`, and its correlation through `map`.
ScalarExpr MapSubquery(const ScalarExpr& expr, expr::Subquery subquery, MapReference map,
                       absl::FunctionRef<ScalarExpr(const ScalarExpr&)> map_operand) {
  std::optional<ScalarExpr> operand;
  if (subquery.plan->kind == SubqueryKind::kIn) operand = map_operand(expr.arg(0));
  subquery.plan = MapCorrelation(subquery.plan, map);
  return MakeSubquery(std::move(subquery), std::move(operand), expr.span());
}

const ScalarExpr* DefinitionOf(const expr::ColumnRef& ref, std::span<const ProjectItem> items) {
  const auto item = std::ranges::find(items, ref.column, &ProjectItem::output);
  return ref.outer_depth == 0 && item != items.end() ? &item->expr : nullptr;
}

}  // namespace

ScalarExpr MapReferences(const ScalarExpr& expr, MapReference map) {
  if (const auto* ref = expr.As<expr::ColumnRef>())
    return {map(*ref), {}, expr.type(), expr.span()};
  const auto map_arg = [&](const ScalarExpr& arg) { return MapReferences(arg, map); };
  const auto* subquery = expr.As<expr::Subquery>();
  return subquery != nullptr ? MapSubquery(expr, *subquery, map, map_arg) : MapArgs(expr, map_arg);
}

OperatorPtr MapOuterReferences(const OperatorPtr& root, MapReference map) {
  const auto map_outer = [&](const expr::ColumnRef& ref) {
    return ref.outer_depth == 0 ? ref : map(ref);
  };
  const OperatorPtr op =
      MapInputs(root, [&](const OperatorPtr& input) { return MapOuterReferences(input, map); });
  Operator::Payload payload = MapExprs(
      op->payload(), [&](const ScalarExpr& expr) { return MapReferences(expr, map_outer); });
  return payload == op->payload() ? op : op->WithPayload(std::move(payload));
}

ScalarExpr Inlined(const ScalarExpr& expr, std::span<const ProjectItem> items) {
  if (const auto* ref = expr.As<expr::ColumnRef>()) {
    const ScalarExpr* definition = DefinitionOf(*ref, items);
    return definition != nullptr ? *definition : expr;
  }
  const auto inline_arg = [&](const ScalarExpr& arg) { return Inlined(arg, items); };
  const auto rename = [&](const expr::ColumnRef& ref) {
    const ScalarExpr* definition = DefinitionOf(ref, items);
    return definition != nullptr ? std::get<expr::ColumnRef>(definition->payload()) : ref;
  };
  const auto* subquery = expr.As<expr::Subquery>();
  return subquery != nullptr ? MapSubquery(expr, *subquery, rename, inline_arg)
                             : MapArgs(expr, inline_arg);
}

bool CanInline(const ScalarExpr& expr, std::span<const ProjectItem> items) {
  if (!expr.has_subquery()) return true;
  if (const auto* subquery = expr.As<expr::Subquery>()) {
    for (const auto& [column, depth] : subquery->plan->correlation) {
      const ScalarExpr* definition = DefinitionOf({column, depth - 1}, items);
      if (definition != nullptr && definition->As<expr::ColumnRef>() == nullptr) return false;
    }
  }
  return std::ranges::all_of(expr.args(),
                             [&](const ScalarExpr& arg) { return CanInline(arg, items); });
}

}  // namespace qe
