#include "engine/optimizer/rule.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/plan/text/printer.h"

namespace qe {

bool RuleContext::Guard(std::string_view name, bool holds, Subject subject) const {
  Check(std::ranges::count(rule_.guards, name) == 1, "a rule declares its guards");
  const std::vector<std::string>& dropped = setting_.options.dropped_guards;
  if (holds ||
      (!dropped.empty() && std::ranges::count(dropped, fmt::format("{}.{}", rule_.name, name)) > 0))
    return true;
  NoteRefusal(name, /*is_guard=*/true, subject);
  return false;
}

bool RuleContext::Policy(std::string_view name, bool holds, Subject subject) const {
  if (!holds) NoteRefusal(name, /*is_guard=*/false, subject);
  return holds;
}

void RuleContext::NoteRefusal(std::string_view name, bool is_guard, Subject subject) const {
  if (setting_.journal.watched_rule != rule_.name) return;
  Refusal refusal{name, is_guard};
  if (const auto* expr = std::get_if<const ScalarExpr*>(&subject)) {
    const OperatorPtr holder = MakeOperator(Filter{{{**expr}}}, {}, {});  // Numbers its subqueries.
    refusal.about = PlanPrinter().At(*holder).Expr(**expr);
    refusal.span = (*expr)->span();
  } else {
    const Operator& op = subject.index() == 0 ? op_ : *std::get<const Operator*>(subject);
    refusal.about = PlanPrinter().Fields(op);
    // A Filter's own span is its query's first word.
    const bool has_conjunct = op.As<Filter>() != nullptr && !ConjunctsOf(op).empty();
    refusal.span = has_conjunct ? ConjunctsOf(op)[0].span() : op.span();
  }
  setting_.journal.refusals.push_back(std::move(refusal));
}

Order OrderOver(const Operator& input) {
  return IsPinned(input.order()) ? input.order() : Order::kArbitrary;
}

OperatorPtr Filtered(const OperatorPtr& input, std::vector<ScalarExpr> conjuncts) {
  if (conjuncts.empty()) return input;
  const Span span = conjuncts[0].span();
  return MakeOperator(Filter{{std::move(conjuncts)}}, {input}, span, OrderOver(*input));
}

OperatorPtr WithColumnsOf(const Operator& original, const OperatorPtr& plan) {
  if (plan->columns() == original.columns() &&
      (FixesColumnOrder(*plan) || !FixesColumnOrder(original))) {
    return plan;
  }
  return original.With(Project{PassThrough(original.columns())}, {plan});
}

bool EqualMeansSame(const ScalarExpr& expr) {
  return !AnyColumn(expr, [](const Column& column) { return !EqualMeansSame(column.type()); });
}

bool HasCorrelatedSubquery(const ScalarExpr& expr) {
  if (!expr.has_subquery()) return false;
  const auto* subquery = expr.As<expr::Subquery>();
  return (subquery != nullptr && subquery->plan->is_correlated()) ||
         std::ranges::any_of(expr.args(), HasCorrelatedSubquery);
}

bool IsJoin(const Operator& op, JoinKind kind) {
  return op.As<Join>() != nullptr && op.As<Join>()->kind == kind;
}

OperatorPtr WithConjuncts(const Operator& op, std::vector<ScalarExpr> conjuncts) {
  const auto* join = op.As<Join>();
  if (join == nullptr) return op.WithPayload(Filter{{std::move(conjuncts)}});
  return op.WithPayload(Join{join->kind, {std::move(conjuncts)}, join->membership});
}

const std::vector<ScalarExpr>& ConjunctsOf(const Operator& op) {
  const auto* filter = op.As<Filter>();
  return (filter != nullptr ? filter->predicate : std::get<Join>(op.payload()).predicate).conjuncts;
}

}  // namespace qe
