// The rows that a subquery gives for each input row are copied side by side, and then paired.
#include "engine/vectorized/expression.h"
#include "engine/vectorized/held/collector.h"
#include "engine/vectorized/join/pair_batch.h"
#include "engine/vectorized/operators/operators.h"
#include "engine/vectorized/per_key.h"

namespace qe::vectorized {
namespace {

struct SubqueryRows {
  ColumnarBatch data;

  size_t size() const { return data.rows; }
};

// One input batch's pairs. Each step returns whether more are wanted.
class Pairs {
 public:
  Pairs(const Lateral& lateral, const Operator& op, Batch& batch, size_t vector_size, Consumer emit)
      : lateral_(lateral), op_(op), batch_(batch), vector_size_(vector_size), emit_(emit) {}

  bool Add(uint32_t left, const ColumnarBatch& rows) {
    if (rows.rows == 0 && lateral_.keeps_unmatched) {
      std::ranges::for_each(right_.data.columns, &FlatColumn::PushNull);
      return Added(left, 1);
    }
    for (size_t begin = 0, count = 0; begin < rows.rows; begin += count) {
      count = std::min(rows.rows - begin, vector_size_ - left_.size());
      for (size_t i = 0; i < rows.columns.size(); ++i) {
        const Vector values = ViewOf(rows.columns[i], begin);
        right_.data.columns[i].Append(values.values, values.nulls, count);
      }
      if (!Added(left, count)) return false;
    }
    return true;
  }

  bool Flush() {
    if (left_.empty()) return true;
    const Arena::Scope scope(batch_.arena());
    const std::vector<uint32_t> left = std::exchange(left_, {});
    const HeldRows right = std::exchange(right_, NoRows(lateral_.columns, op_));
    PairBatch pairs(batch_, {left.data(), left.size()}, right, {nullptr, left.size()});
    return emit_(pairs);
  }

 private:
  bool Added(uint32_t left, size_t count) {
    left_.insert(left_.end(), count, left);
    return left_.size() < vector_size_ || Flush();
  }

  const Lateral& lateral_;
  const Operator& op_;
  Batch& batch_;
  size_t vector_size_;
  Consumer emit_;
  std::vector<uint32_t> left_;
  HeldRows right_ = NoRows(lateral_.columns, op_);
};

}  // namespace

void Stream(const Lateral& lateral, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit) {
  const Execution& execution = pipeline.execution();
  const Subplan& subplan = *lateral.subquery.As<expr::Subquery>()->plan;
  const Expressions correlation = CompileEach(lateral.subquery.args(), {*op.logical, execution});
  const SubplanRunner runner(subplan, execution);
  PerKey<SubqueryRows> known(pipeline.execution().settings);
  Stream(op.inputs[0], pipeline, [&](Batch& batch) {
    const std::span<const Vector> outer = EvaluateEach(correlation, batch);
    Pairs pairs(lateral, *op.logical, batch, execution.settings.vector_size, emit);
    for (uint32_t row = 0; row < batch.rows(); ++row) {
      const OuterKey key = OuterKeyAt(outer, row);
      std::shared_ptr<const SubqueryRows> found;
      try {
        if (!key.empty()) found = known.For(key, [&] { return SubqueryRows{runner.Run(key)}; });
      } catch (const Error&) {
        // An error above, on the rows so far, comes first.
        if (!pairs.Flush()) return false;
        throw;
      }
      if (!pairs.Add(row, found ? found->data : execution.subplans.at(&subplan).rows)) return false;
    }
    return pairs.Flush();
  });
}

}  // namespace qe::vectorized
