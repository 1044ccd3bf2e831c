#include "engine/optimizer/unnesting/decorrelation.h"

#include <algorithm>

#include "engine/optimizer/joins/join_region.h"

namespace qe {
namespace {

bool Is(const ScalarExpr& expr, SubqueryPattern pattern) {
  const auto* subquery = expr.As<expr::Subquery>();
  return subquery != nullptr && subquery->plan->kind == pattern.kind &&
         subquery->negated == pattern.negated && subquery->op == CompareOp::kEqual &&
         subquery->plan->is_correlated() == pattern.correlated;
}

bool Contains(const ScalarExpr& expr, SubqueryPattern pattern) {
  const auto contains = [&](const ScalarExpr& arg) { return Contains(arg, pattern); };
  return expr.has_subquery() && (Is(expr, pattern) || std::ranges::any_of(expr.args(), contains));
}

// Which side of outer = inner is the outer one, where that is a column of the enclosing query.
std::optional<size_t> OuterSideOf(const ScalarExpr& conjunct) {
  if (!IsEquality(conjunct)) return std::nullopt;
  for (const size_t side : {0, 1}) {
    const auto* ref = conjunct.arg(side).As<expr::ColumnRef>();
    if (ref != nullptr && ref->outer_depth == 1 && conjunct.arg(1 - side).AsColumn() != nullptr) {
      return side;
    }
  }
  return std::nullopt;
}

bool IsPlainSelect(const Operator& root) {
  if (root.As<Project>() == nullptr || root.input()->As<Filter>() == nullptr) return false;
  const Operator& from = *root.input()->input();
  return from.As<Scan>() != nullptr || from.As<Join>() != nullptr;
}

// Adds an output for `inner` to `project`, unless it has one.
Column HiddenKey(const Column& inner, size_t visible, Project& project) {
  const Column key =
      DerivedColumn(inner, fmt::format("__corr_key_{}", project.items.size() - visible));
  const auto known = std::ranges::find(project.items, key, &ProjectItem::output);
  if (known != project.items.end()) return known->output;
  return project.items.emplace_back(ProjectItem{key, MakeColumnRef(inner)}).output;
}

// Whether `project` is over a comma join whose tables only the keys connect. General unnesting
// joins those through the outer rows.
bool LeavesCrossProduct(const Operator& project, size_t visible, const RuleContext& context) {
  const OperatorPtr& input = project.input();
  const Operator& from = input->As<Filter>() != nullptr ? *input->input() : *input;
  if (from.As<Join>() == nullptr || !ConjunctsOf(from).empty()) return false;
  std::vector<ScalarExpr> keys;
  for (const ProjectItem& item : std::span(project.As<Project>()->items).subspan(visible))
    keys.push_back(MakeCondition(expr::IsNull{true}, {item.expr}, {}));
  if (ReadsOneJoinedTable(MakeConnective(expr::kAnd, keys, {}), from)) return false;
  const std::optional<JoinRegion> region =
      RegionAt(input, [](const Operator&, bool) { return true; });
  return region && OrderRegion(*region, context.cost_model(), {}).joins_without_keys > 0;
}

}  // namespace

ScalarExpr SubqueryConjunct::Membership() const {
  return MakeCondition(expr::Compare{CompareOp::kEqual},
                       {operand(), MakeColumnRef(subplan.column(), subplan.span)}, expr.span());
}

bool SubqueryConjunct::HasSiblingSubquery() const {
  return std::ranges::count_if(ConjunctsOf(filter), &ScalarExpr::has_subquery) > 1;
}

OperatorPtr SubqueryConjunct::Joined(Join join, OperatorPtr right) const {
  std::vector<ScalarExpr> others;
  for (const ScalarExpr& conjunct : ConjunctsOf(filter)) {
    if (&conjunct != &expr) others.push_back(conjunct);
  }
  return Filtered(filter.With(std::move(join), {filter.input(), std::move(right)}),
                  std::move(others));
}

std::vector<SubqueryConjunct> MatchSubqueries(const Operator& op, SubqueryPattern pattern,
                                              RuleContext& context) {
  std::vector<SubqueryConjunct> matches;
  if (op.As<Filter>() == nullptr) return matches;
  for (const ScalarExpr& conjunct : ConjunctsOf(op)) {
    if (Contains(conjunct, pattern) &&
        context.Policy("whole-conjunct", Is(conjunct, pattern), &conjunct)) {
      matches.push_back({op, conjunct, *conjunct.As<expr::Subquery>()->plan});
    }
  }
  return matches;
}

bool RaisesFirst(const SubqueryConjunct& conjunct, RuleContext& context) {
  return context.Guard("raises-first", !context.may_not_run() || !conjunct.subplan.CanFail(),
                       &conjunct.expr);
}

bool OperandCannotFail(const SubqueryConjunct& conjunct, RuleContext& context) {
  return context.Guard("operand-cannot-fail",
                       !FactsOf(conjunct.operand(), conjunct.filter).can_fail, &conjunct.expr);
}

std::optional<Decorrelated> Decorrelate(const SubqueryConjunct& conjunct, RuleContext& context) {
  const Subplan& subplan = conjunct.subplan;
  const Operator& root = *subplan.root;
  if (!context.Policy("plain-select", IsPlainSelect(root), &conjunct.expr)) return std::nullopt;
  Project project = *root.As<Project>();
  Predicate keys;
  std::vector<ScalarExpr> kept;
  for (const ScalarExpr& test : ConjunctsOf(*root.input())) {
    const std::optional<size_t> outer = OuterSideOf(test);
    if (!outer) {
      kept.push_back(test);
      continue;
    }
    const Column key = HiddenKey(*test.arg(1 - *outer).AsColumn(), root.columns().size(), project);
    keys.conjuncts.push_back(MakeCondition(
        test.payload(),
        {MakeColumnRef(test.arg(*outer).As<expr::ColumnRef>()->column), MakeColumnRef(key)},
        test.span()));
  }
  OperatorPtr plan =
      root.With(std::move(project), {Filtered(root.input()->input(), std::move(kept))});
  if (!context.Guard("only-keys", OuterReferences(*plan).empty(), &conjunct.expr) ||
      !context.Guard("subplan-cannot-fail", !subplan.CanFail(), &conjunct.expr) ||
      !context.Policy("no-cross-product",
                      !LeavesCrossProduct(*plan, root.columns().size(), context), &conjunct.expr)) {
    return std::nullopt;
  }
  return Decorrelated{std::move(plan), std::move(keys)};
}

}  // namespace qe
