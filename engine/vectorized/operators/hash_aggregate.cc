// Each thread groups the morsels that it gets, and notes which morsel first brought each group.
// Merging the threads' groups morsel by morsel then numbers them in order of first appearance.
#include <algorithm>

#include "engine/base/limits.h"
#include "engine/vectorized/collector.h"
#include "engine/vectorized/operators/gathering.h"
#include "engine/vectorized/operators/groups.h"
#include "engine/vectorized/operators/operators.h"
#include "engine/vectorized/operators/repeats.h"

namespace qe::vectorized {
namespace {

// Groups that one batch was the first to bring to its thread.
struct Arrival {
  size_t morsel;
  size_t worker;
  size_t begin;
  size_t count;
};

struct Partial {
  std::optional<Groups> groups;
  std::optional<Repeats> repeats;
  std::vector<Arrival> arrivals;
  std::vector<uint32_t> merged_into;  // By group. Empty if they kept their numbers.
};

// The inputs that are gathered, and then each row's thread and its group there.
std::vector<Representation> GatheredRepresentations(const GroupLayout& layout) {
  std::vector<Representation> representations;
  representations.reserve(layout.gathered.size() + 1);
  for (const size_t input : layout.gathered)
    representations.push_back(layout.inputs[input]->representation());
  representations.push_back(Representation::kInt64);
  return representations;
}

class Grouping {
 public:
  Grouping(const Aggregate& aggregate, const Operator& op, Execution& execution)
      : aggregate_(aggregate),
        op_(op),
        layout_(aggregate, {op, execution}),
        partials_(execution.pool.size()),
        gathered_(execution, GatheredRepresentations(layout_)) {}

  void Add(Batch& batch) {
    const Task& task = batch.task();
    Partial& partial = partials_[task.worker].value;
    Groups& groups = partial.groups ? *partial.groups : partial.groups.emplace(layout_);
    const size_t known = groups.size();
    const std::span<const Vector> inputs = EvaluateOrRaise(layout_.inputs, batch);
    const uint32_t* ids = groups.Add(inputs, batch.rows(), task.arena);
    if (groups.size() > known)
      partial.arrivals.push_back({task.morsel, task.worker, known, groups.size() - known});
    if (layout_.gathered.empty()) return;
    Repeats& repeats = partial.repeats ? *partial.repeats : partial.repeats.emplace(layout_);
    Gather(batch, repeats.Needed(inputs, ids, batch.rows(), task.arena), inputs, ids);
  }

  HeldRows Finish() && {
    for (auto& [partial] : partials_) partial.repeats.reset();
    Groups groups = Merged();
    HeldRows held{op_.columns()};
    held.data.columns = groups.TakeKeys();
    held.data.rows = groups.size();
    const HeldRows kept = std::move(gathered_).Finish();
    const GatheredRows gathered{ViewsOf(kept.data.columns), MergedGroupsOf(kept), groups.size()};
    for (size_t i = 0; i < aggregate_.calls.size(); ++i) {
      const AggregateCall& call = aggregate_.calls[i];
      if (const auto* inputs = std::get_if<CallInputs>(&layout_.calls[i])) {
        held.data.columns.push_back(AggregateGathered(call, *inputs, op_, gathered));
      } else {
        groups.Finish(call, std::get<GroupLayout::Running>(layout_.calls[i]),
                      held.data.columns.emplace_back(RepresentationOf(call.output, op_)));
      }
    }
    return held;
  }

 private:
  void Gather(const Batch& batch, Selection rows, std::span<const Vector> inputs,
              const uint32_t* groups) {
    const size_t count = layout_.gathered.size();
    const std::span kept(batch.arena().Allocate<Vector>(count + 1), count + 1);
    for (size_t i = 0; i < count; ++i) kept[i] = inputs[layout_.gathered[i]];
    auto* homes = batch.arena().Allocate<uint64_t>(batch.rows());
    for (size_t row = 0; row < batch.rows(); ++row)
      homes[row] = uint64_t{batch.task().worker} << 32 | groups[row];
    kept.back() = {Representation::kInt64, homes};
    gathered_.Add(batch, rows, kept);
  }

  std::vector<uint32_t> MergedGroupsOf(const HeldRows& kept) const {
    if (kept.data.rows > kMaxHeldRows) FailHoldingTooManyRows();
    std::vector<uint32_t> groups(kept.data.rows);
    const auto* homes = kept.data.columns.back().values<uint64_t>();
    for (size_t row = 0; row < groups.size(); ++row) {
      const std::vector<uint32_t>& merged_into = partials_[homes[row] >> 32].value.merged_into;
      const auto group = static_cast<uint32_t>(homes[row]);
      groups[row] = merged_into.empty() ? group : merged_into[group];
    }
    return groups;
  }

  Groups Merged() {
    std::vector<Arrival> arrivals;
    for (const auto& [partial] : partials_)
      arrivals.insert(arrivals.end(), partial.arrivals.begin(), partial.arrivals.end());
    if (!arrivals.empty() && arrivals.front().worker == arrivals.back().worker)
      return *std::move(partials_[arrivals.front().worker].value.groups);
    std::ranges::stable_sort(arrivals, {}, &Arrival::morsel);
    Groups merged(layout_);
    Arena arena;
    for (const Arrival& arrival : arrivals) {
      const Arena::Scope scope(arena);
      Partial& partial = partials_[arrival.worker].value;
      const uint32_t* targets = merged.Merge(*partial.groups, arrival.begin, arrival.count, arena);
      if (!layout_.gathered.empty())
        partial.merged_into.insert(partial.merged_into.end(), targets, targets + arrival.count);
    }
    for (auto& [partial] : partials_) partial.groups.reset();
    // Without keys there is a group even for no rows.
    if (layout_.shapes.empty()) merged.Find({}, 1, arena);
    return merged;
  }

  const Aggregate& aggregate_;
  const Operator& op_;
  GroupLayout layout_;
  std::vector<PerWorker<Partial>> partials_;
  Collector gathered_;
};

HeldRows Aggregated(const physical::HashAggregate& method, const PhysicalOperator& op,
                    Execution& execution) {
  Grouping grouping(method.aggregate, *op.logical, execution);
  Pipeline input(execution, method.serial);
  Stream(op.inputs[0], input, [&](Batch& batch) {
    grouping.Add(batch);
    return true;
  });
  return std::move(grouping).Finish();
}

}  // namespace

void Stream(const physical::HashAggregate& method, const PhysicalOperator& op, Pipeline& pipeline,
            Consumer emit) {
  pipeline.Run(Aggregated(method, op, pipeline.execution()), emit);
}

}  // namespace qe::vectorized
