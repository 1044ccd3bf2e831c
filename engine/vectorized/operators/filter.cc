#include "engine/vectorized/conjuncts.h"
#include "engine/vectorized/operators/operators.h"
#include "engine/vectorized/operators/scan_filter.h"

namespace qe::vectorized {

void Stream(const Filter& filter, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit) {
  const bool may_skip_rows = pipeline.execution().may_skip_rows();
  std::vector<ScalarExpr> left_over = filter.predicate.conjuncts;
  // What a lower filter proves, such as that a column is not NULL, does not hold of its input.
  const Operator* lowest = op.logical.get();
  const PhysicalOperator* below = op.inputs.data();
  // Filters that cannot fail are one list, however the plan stacks them.
  while (may_skip_rows && std::holds_alternative<Filter>(below->method) &&
         below->subplans.empty() && !CanFail(*below->logical)) {
    const std::vector<ScalarExpr>& earlier = std::get<Filter>(below->method).predicate.conjuncts;
    left_over.insert(left_over.begin(), earlier.begin(), earlier.end());
    lowest = below->logical.get();
    below = below->inputs.data();
  }
  const PhysicalOperator& input = *below;
  std::optional<ScanFilter> in_scan;
  if (std::holds_alternative<physical::Scan>(input.method) && may_skip_rows) {
    // Sound even beside a conjunct that can fail: one that is not TRUE masks that error.
    in_scan.emplace(input, pipeline.execution());
    std::erase_if(left_over, [&](const ScalarExpr& conjunct) { return in_scan->Take(conjunct); });
  }
  const Conjuncts conjuncts(left_over, {*lowest, pipeline.execution()});
  const auto select = [&](Batch& batch) {
    const Passed passed = conjuncts.Select(batch);
    return EmitThenRaise(batch, passed.rows, passed.error, emit);
  };
  if (in_scan) return StreamScan(input, *in_scan, pipeline, select);
  Stream(input, pipeline, select);
}

}  // namespace qe::vectorized
