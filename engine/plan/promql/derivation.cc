#include "engine/plan/promql/derivation.h"

#include "engine/base/overloaded.h"
#include "engine/functions/registry.h"

namespace qe::promql {

ResultKind KindOf(const Node& node) {
  return std::visit(Overloaded{
                        [](const Request&) { return ResultKind::kAnswer; },
                        [](const SeriesScan&) { return ResultKind::kSeries; },
                        [](const PromqlSubquery&) { return ResultKind::kRangeVector; },
                        [](const TimeRange& range) {
                          return range.kind == TimeRange::Kind::kRange ? ResultKind::kRangeVector
                                                                       : ResultKind::kInstantVector;
                        },
                        [](const auto&) { return ResultKind::kInstantVector; },
                    },
                    node.payload);
}

bool HasOwnErrors(const Operator& op) {
  // New labels may be another series' too.
  if (const auto* project = op.As<Project>()) return !project->items[0].passes_through();
  if (op.As<Promql>() == nullptr) return false;
  return std::visit(
      Overloaded{

          [](const TimeRange& range) { return range.kind == TimeRange::Kind::kInfoTimestamp; },
          [](const RangeAggregate& aggregate) {
            return aggregate.naming != Naming::kKeep ||
                   aggregate.function->Has(RangeFunction::kTakesFactors);
          },
          []<typename T>(const T&) {
            return std::is_same_v<T, GroupLimit> || std::is_same_v<T, SeriesSample> ||
                   std::is_same_v<T, BinaryOp> || std::is_same_v<T, Histogram> ||
                   std::is_same_v<T, OfHistogram> || std::is_same_v<T, InfoEnrich>;
          },
      },
      op.As<Promql>()->node->payload);
}

bool IsLabelSet(const ScalarExpr& expr) {
  if (const Column* column = expr.AsColumn()) return *column == LabelsColumn();
  const expr::Application* call = expr.AsApplication();
  return call != nullptr && GivesLabelSet(*call->function);
}

}  // namespace qe::promql
