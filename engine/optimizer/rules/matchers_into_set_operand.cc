// a{job="x"} and on(job) b  =>  a{job="x"} and on(job) b{job="x"},  and the same for `unless`
//
// A right series counts only if some left one has its key, and every left key passes the matcher.
#include <algorithm>

#include "engine/optimizer/rule.h"
#include "engine/plan/promql/nodes.h"

namespace qe {
namespace {

using promql::Matcher;
using promql::SeriesScan;

// Whether each result of `op` comes from the input series that have its value of `label`, and from
// no others.
bool PassesOn(const Operator& op, const std::string& label) {
  if (const auto* project = op.As<Project>()) {
    const ScalarExpr& labels = project->items[0].expr;
    return labels.args().empty() || (labels.args().size() == 1 && labels.arg(0).args().empty());
  }
  if (const auto* aggregate = promql::As<promql::GroupAggregate>(op))
    return aggregate->grouping.Keeps(label);
  return op.As<Filter>() != nullptr || promql::As<promql::TimeRange>(op) != nullptr ||
         promql::As<promql::TimeShift>(op) != nullptr ||
         promql::As<promql::PromqlSubquery>(op) != nullptr ||
         promql::As<promql::RangeAggregate>(op) != nullptr;
}

// The matchers of a Scan below `op` that every result of `op` still satisfies.
std::vector<Matcher> MatchersHolding(const Operator& op) {
  std::vector<Matcher> matchers;
  if (const auto* scan = promql::As<SeriesScan>(op)) matchers = scan->matchers;
  if (op.inputs().size() == 1) matchers = MatchersHolding(*op.input());
  std::erase_if(matchers, [&](const Matcher& matcher) {
    return IsPartOfName(matcher.label()) ||
           (!op.inputs().empty() && !PassesOn(op, matcher.label()));
  });
  return matchers;
}

// `op` itself if the matcher reaches no Scan, or is there already.
OperatorPtr Narrowed(const OperatorPtr& op, const Matcher& matcher) {
  const auto* scan = promql::As<SeriesScan>(*op);
  if (scan == nullptr) {
    const auto narrow = [&](const OperatorPtr& input) { return Narrowed(input, matcher); };
    return PassesOn(*op, matcher.label()) ? MapInputs(op, narrow) : op;
  }
  if (std::ranges::count(scan->matchers, matcher) > 0) return op;
  SeriesScan narrowed = *scan;
  narrowed.matchers.push_back(matcher);
  return op->WithPayload(promql::MakePayload({std::move(narrowed)}));
}

// Any operator but a plain selector may annotate the answer when it meets a histogram.
bool MayAnnotate(const Operator& root) {
  bool computes = false;
  bool has_histograms = false;
  ForEachOperator(root, [&](const Operator& op) {
    const auto* range = promql::As<promql::TimeRange>(op);
    if (const auto* scan = promql::As<SeriesScan>(op)) {
      has_histograms |= !scan->schema->has_only_floats;
    } else if (promql::As<promql::TimeShift>(op) == nullptr) {
      computes |= range == nullptr || range->kind == promql::TimeRange::Kind::kInterpolated;
    }
  });
  return computes && has_histograms;
}

void MatchersIntoSetOperand(const OperatorPtr& op, RuleContext& context) {
  const auto* set = promql::As<promql::VectorSetOp>(*op);
  if (set == nullptr || set->kind == promql::VectorSetOp::Kind::kOr) return;
  OperatorPtr right = op->input(1);
  for (const Matcher& matcher : MatchersHolding(*op->input(0))) {
    const OperatorPtr narrowed = Narrowed(right, matcher);
    if (narrowed == right) continue;
    // Under on(instance), a{job="x"} has partners in every job.
    if (!context.Guard("key-label", set->matching.Keeps(matcher.label()))) continue;
    // -{job="y"} fails if two metrics differ only in name, whichever job the left has.
    // Likewise, a warning about a series in another job would be lost.
    const bool is_quiet = !right->properties().subtree_can_fail && !MayAnnotate(*right);
    if (!context.Guard("cannot-fail", is_quiet, right.get())) continue;
    right = narrowed;
  }
  if (right != op->input(1)) context.Yield(op->WithInputs({op->input(0), right}));
}

}  // namespace

Rule MatchersIntoSetOperandRule() {
  return {"MatchersIntoSetOperandRule", {"key-label", "cannot-fail"}, MatchersIntoSetOperand};
}

}  // namespace qe
