#include "engine/plan/model/subplan.h"

#include <algorithm>

#include "engine/plan/properties/properties.h"
#include "engine/plan/text/printer.h"

namespace qe {
namespace {

template <typename T>
void AddOnce(std::vector<T>& items, const T& item) {
  if (std::ranges::find(items, item) == items.end()) items.push_back(item);
}

// A subquery's arguments stand for its own outer references, so its plan need not be entered.
void CollectOuter(const ScalarExpr& expr, Correlation& found) {
  const auto* ref = expr.As<expr::ColumnRef>();
  if (ref != nullptr && ref->outer_depth > 0) AddOnce(found, *ref);
  for (const ScalarExpr& arg : expr.args()) CollectOuter(arg, found);
}

void CollectOuter(const Operator& op, Correlation& found) {
  for (const OperatorPtr& input : op.inputs()) CollectOuter(*input, found);
  ForEachExpr(op, [&](const ScalarExpr& expr) { CollectOuter(expr, found); });
}

void CollectSubplans(const ScalarExpr& expr, std::vector<SubplanPtr>& found) {
  if (!expr.has_subquery()) return;
  for (const ScalarExpr& arg : expr.args()) CollectSubplans(arg, found);
  if (const auto* subquery = expr.As<expr::Subquery>()) AddOnce(found, subquery->plan);
}

ScalarExpr Replaced(const ScalarExpr& expr, const SubplanPtr& from, const SubplanPtr& to) {
  if (!expr.has_subquery()) return expr;
  // MapArgs would keep an argument that compares equal, as a plan over other facts does.
  std::vector<ScalarExpr> args;
  args.reserve(expr.args().size());
  for (const ScalarExpr& arg : expr.args()) args.push_back(Replaced(arg, from, to));
  expr::Payload payload = expr.payload();
  auto* subquery = std::get_if<expr::Subquery>(&payload);
  if (subquery != nullptr && subquery->plan == from) subquery->plan = to;
  return {std::move(payload), std::move(args), expr.type(), expr.span()};
}

}  // namespace

bool expr::Subquery::operator==(const Subquery& other) const {
  return negated == other.negated && op == other.op && plan->kind == other.plan->kind &&
         plan->fingerprint == other.plan->fingerprint;
}

bool Subplan::CanFail() const {
  const Properties& properties = root->properties();
  return properties.subtree_can_fail || (kind == SubqueryKind::kScalar && properties.max_rows > 1);
}

Error Subplan::TooManyRows() const {
  return {ErrorCategory::kRuntime,
          fmt::format("scalar subquery at position {} returned more than one row", position), span};
}

SubplanPtr MakeSubplan(Subplan subplan) {
  subplan.fingerprint = PlanPrinter::Fingerprint(subplan);
  return std::make_shared<const Subplan>(std::move(subplan));
}

ScalarExpr MakeSubquery(expr::Subquery subquery, std::optional<ScalarExpr> operand, Span span) {
  const Subplan* subplan = subquery.plan.get();
  std::vector<ScalarExpr> args;
  if (operand) args.push_back(*std::move(operand));
  for (const auto& [column, depth] : subplan->correlation) {
    args.push_back({expr::ColumnRef{column, depth - 1}, {}, column.type(), span});
  }
  DataType type = subplan->kind == SubqueryKind::kScalarOfVector ? kDouble : kBoolean;
  if (subplan->kind == SubqueryKind::kScalar) type = subplan->column().type();
  return {std::move(subquery), std::move(args), type, span};
}

Correlation OuterReferences(const Operator& root) {
  Correlation found;
  CollectOuter(root, found);
  return found;
}

bool ReadsOnly(const Operator& root, const Correlation& correlation) {
  return std::ranges::all_of(OuterReferences(root), [&](const expr::ColumnRef& ref) {
    return std::ranges::count(correlation, ref) > 0;
  });
}

std::vector<SubplanPtr> SubplansOf(const Operator& op) {
  std::vector<SubplanPtr> found;
  ForEachExpr(op, [&](const ScalarExpr& expr) { CollectSubplans(expr, found); });
  return found;
}

OperatorPtr MapSubplans(const OperatorPtr& op,
                        absl::FunctionRef<OperatorPtr(const SubplanPtr&)> rewrite) {
  OperatorPtr mapped = op;
  for (const SubplanPtr& from : SubplansOf(*op)) {
    OperatorPtr root = rewrite(from);
    if (root == from->root) continue;
    const SubplanPtr to =
        MakeSubplan({from->kind, std::move(root), from->correlation, from->position, from->span});
    mapped = mapped->WithPayload(MapExprs(
        mapped->payload(), [&](const ScalarExpr& expr) { return Replaced(expr, from, to); }));
  }
  return mapped;
}

}  // namespace qe
