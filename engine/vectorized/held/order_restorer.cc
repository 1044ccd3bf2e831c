#include "engine/vectorized/held/order_restorer.h"

#include <algorithm>

#include "engine/vectorized/held/collector.h"

namespace qe::vectorized {

OrderRestorer::OrderRestorer(const PhysicalOperator& op, bool holds_back, Pipeline& pipeline,
                             Consumer emit)
    : op_(op),
      restores_(pipeline.execution().settings.Takes(FastPath::kOrderRestored,
                                                    op.keeps_order || holds_back) ||
                op.keeps_order || holds_back),
      above_(pipeline),
      own_(pipeline.execution()),
      emit_(emit),
      order_(ArrayOrder::RisingIn(op.live.size())) {
  std::vector<Representation> arrays = RepresentationsOf(op.live, *op.logical);
  arrays.push_back(Representation::kInt64);
  const Threads threads = pipeline.execution().threads();
  layout_ = RunLayout(std::move(arrays), order_, threads);
  workers_.reserve(threads.size());
  while (workers_.size() < threads.size()) workers_.push_back({{PageWriter(layout_)}});
}

void OrderRestorer::Add(Batch& batch) {
  if (!restores_) {
    Check(emit_(batch), "only a LIMIT stops early, and it observes the order");
    return;
  }
  const Arena::Scope scope(batch.arena());
  const Selection all{nullptr, batch.rows()};
  const std::span arrays(batch.arena().Allocate<Vector>(op_.live.size() + 1), op_.live.size() + 1);
  for (size_t i = 0; i < op_.live.size(); ++i) arrays[i] = batch.Gather(op_.live[i].id(), all);
  arrays.back() = batch.Gather(kPosition, all);
  // A run goes on for as long as positions rise, which is at least through one partition.
  const std::span positions(arrays.back().as<int64_t>(), batch.rows());
  Worker& worker = workers_[batch.task().worker].value;
  if (positions.front() < worker.last_position) worker.runs.push_back(worker.writer.Take());
  worker.last_position = positions.back();
  worker.writer.Append(arrays, 0, batch.rows());
}

void OrderRestorer::Finish(int64_t last_position) && {
  std::vector<Pages> runs;
  for (auto& [worker] : workers_) {
    std::ranges::move(worker.runs, std::back_inserter(runs));
    runs.push_back(worker.writer.Take());
  }
  MergeRuns(std::move(runs), order_, above_, [&](const Task& task, ArrayRows rows) {
    const auto* positions = rows.data.columns.back().values<int64_t>() + rows.begin;
    while (rows.size() > 0 && positions[rows.rows[rows.size() - 1]] > last_position)
      --rows.rows.count;
    HeldBatch batch(task, op_.live, rows);
    return rows.size() > 0 && emit_(batch);
  });
}

}  // namespace qe::vectorized
