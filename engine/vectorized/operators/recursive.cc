// A recursive query. Each round runs on all threads, and its rows are then gone through in order.
#include <absl/cleanup/cleanup.h>

#include "engine/base/limits.h"
#include "engine/vectorized/held/collector.h"
#include "engine/vectorized/join/kept_inputs.h"
#include "engine/vectorized/key_table.h"
#include "engine/vectorized/operators/operators.h"
#include "engine/vectorized/operators/set_items.h"

namespace qe::vectorized {
namespace {

class Rounds {
 public:
  Rounds(const Recursive& recursive, const PhysicalOperator& op, Execution& execution)
      : recursive_(recursive),
        op_(op),
        execution_(execution),
        layout_(PlainLayout(RepresentationsOf(op.logical->columns(), *op.logical),
                            execution.threads())),
        seen_(ShapesOfRows(recursive.items, *op.logical), 0, execution.settings),
        kept_inputs_(execution) {}

  // Runs the first input or the second, and returns the rows that it adds to the result.
  PagedRows Run(size_t side) {
    const absl::Cleanup restore = [&, outer = execution_.kept_inputs] {
      execution_.kept_inputs = outer;
    };
    if (side == 1) execution_.kept_inputs = &kept_inputs_;
    const PagedRows rows = Collect(op_.inputs[side], execution_);
    PageWriter added(layout_);
    Pipeline in_order(execution_, /*serial=*/true);
    in_order.Run(rows, [&](Batch& batch) {
      Add(batch, side, added);
      return true;
    });
    return {op_.logical->columns(), added.Take()};
  }

 private:
  void Add(Batch& batch, size_t side, PageWriter& added) {
    Arena& arena = batch.arena();
    const std::span row(arena.Allocate<Vector>(layout_.arrays.size()), layout_.arrays.size());
    for (size_t i = 0; i < row.size(); ++i)
      row[i] = batch.Get(recursive_.items[i].source(side).id());
    const Selection kept = recursive_.distinct ? seen_.InsertNew(row, batch.rows(), arena)
                                               : Selection{nullptr, batch.rows()};
    for (size_t i = 0; i < row.size(); ++i) {
      row[i] = Converted(Gathered(row[i], kept, arena), layout_.arrays[i], kept.count, arena);
      if (recursive_.distinct) row[i] = Canonical(row[i], kept.count, arena);
    }
    added.Append(row, 0, kept.count);
  }

  const Recursive& recursive_;
  const PhysicalOperator& op_;
  Execution& execution_;
  PageLayout layout_;
  KeyTable seen_;
  KeptInputs kept_inputs_;
};

}  // namespace

void Stream(const Recursive& recursive, const PhysicalOperator& op, Pipeline& pipeline,
            Consumer emit) {
  if (pipeline.satisfied()) return;
  Rounds rounds(recursive, op, pipeline.execution());
  PagedRows latest = rounds.Run(0);
  for (uint64_t round = 1; latest.pages.rows() > 0; ++round) {
    pipeline.Run(latest, emit);
    if (pipeline.satisfied()) return;
    if (round > kMaxRounds) FailRecursingTooLong(op.logical->span());
    const Sharing sharing(pipeline.execution(), recursive.name, latest);
    latest = rounds.Run(1);
  }
}

}  // namespace qe::vectorized
