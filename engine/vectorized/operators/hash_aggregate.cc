// Each thread groups the morsels that it gets, and notes which morsel first brought each group.
// Going through the threads' groups morsel by morsel then gives them in order of first appearance.
#include <algorithm>

#include "engine/base/limits.h"
#include "engine/plan/model/find_column.h"
#include "engine/vectorized/collector.h"
#include "engine/vectorized/operators/gathering.h"
#include "engine/vectorized/operators/group_merge.h"
#include "engine/vectorized/operators/operators.h"
#include "engine/vectorized/operators/repeats.h"

namespace qe::vectorized {
namespace {

struct Partial {
  std::optional<Groups> groups;
  std::optional<Repeats> repeats;
  std::vector<Arrival> arrivals;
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
        threads_(execution.threads()),
        layout_(aggregate, {op, execution}),
        partials_(threads_.size()),
        gathered_(execution, GatheredRepresentations(layout_)) {}

  void Add(Batch& batch) {
    const Task& task = batch.task();
    Partial& partial = partials_[task.worker].value;
    Groups& groups = partial.groups ? *partial.groups : partial.groups.emplace(layout_);
    const size_t known = groups.size();
    const auto [ids, inputs] = groups.Add(batch);
    if (groups.size() > known) {
      if (partial.arrivals.empty() || partial.arrivals.back().morsel != task.morsel)
        partial.arrivals.push_back({task.morsel, task.worker, known, 0});
      partial.arrivals.back().count += groups.size() - known;
    }
    if (layout_.gathered.empty()) return;
    Repeats& repeats = partial.repeats ? *partial.repeats : partial.repeats.emplace(layout_);
    Gather(batch, repeats.Needed(inputs, ids, batch.rows(), task.arena), inputs, ids);
  }

  void Emit(Pipeline& pipeline, Consumer emit) && {
    std::vector<Groups*> by_worker;
    std::vector<Arrival> arrivals;
    for (auto& [partial] : partials_) {
      partial.repeats.reset();
      if (partial.groups) partial.groups->StopAdding();
      by_worker.push_back(partial.groups ? &*partial.groups : nullptr);
      arrivals.insert(arrivals.end(), partial.arrivals.begin(), partial.arrivals.end());
    }
    if (arrivals.empty() && layout_.keys.empty()) {
      // Without keys there is a group even for no rows.
      Arena arena;
      by_worker[0] = &partials_[0].value.groups.emplace(layout_);
      by_worker[0]->Find({}, 1, arena);
      arrivals.push_back({0, 0, 0, 1});
    }
    const MergedGroups merged(layout_, by_worker, std::move(arrivals), threads_);
    FinishCalls(merged);
    std::vector<size_t> sizes;
    sizes.reserve(merged.parts().size());
    for (const MergedGroups::Part& part : merged.parts()) sizes.push_back(part.own.count);
    pipeline.Run(sizes, [&](const Task& task, size_t part, size_t begin, size_t count) {
      ResultBatch batch(task, *this, merged.parts()[part], begin, count);
      return emit(batch);
    });
  }

 private:
  // A running state becomes a value only when something reads it.
  class ResultBatch final : public Batch {
   public:
    ResultBatch(const Task& task, const Grouping& grouping, const MergedGroups::Part& part,
                size_t begin, size_t count)
        : Batch(task, count), grouping_(grouping), part_(part), begin_(begin) {}

   private:
    Vector Load(ColumnId column, Selection selection) const override {
      const std::vector<Column>& columns = grouping_.op_.columns();
      const size_t index = FindColumnIn(columns, column, &Column::id) - columns.data();
      return grouping_.Output(index, part_, begin_, selection, arena());
    }

    const Grouping& grouping_;
    const MergedGroups::Part& part_;
    size_t begin_;
  };

  // Returns one output column for the part's groups `begin + selection[i]`.
  Vector Output(size_t column, const MergedGroups::Part& part, size_t begin, Selection selection,
                Arena& arena) const {
    auto* ids = arena.Allocate<uint32_t>(selection.count);
    for (size_t i = 0; i < selection.count; ++i)
      ids[i] = part.begin + part.own[begin + selection[i]];
    const Selection groups{ids, selection.count};
    if (column < layout_.keys.size())
      return Gathered(ViewOf(part.groups->key(column)), groups, arena);
    const size_t index = column - layout_.keys.size();
    const AggregateCall& call = aggregate_.calls[index];
    if (const auto* running = std::get_if<GroupLayout::Running>(&layout_.calls[index]))
      return part.groups->Results(call, *running, RepresentationOf(call.output, op_), groups,
                                  arena);
    return Gathered(ViewOf(gathered_results_.at(index), part.first_number + begin), selection,
                    arena);
  }

  // Whatever can fail is computed now, call by call, whether or not anything reads it.
  void FinishCalls(const MergedGroups& merged) {
    const HeldRows kept = std::move(gathered_).Finish();
    const GatheredRows gathered{ViewsOf(kept.data.columns), GroupsOf(kept, merged), merged.size()};
    for (size_t i = 0; i < aggregate_.calls.size(); ++i) {
      const AggregateCall& call = aggregate_.calls[i];
      if (const auto* inputs = std::get_if<CallInputs>(&layout_.calls[i])) {
        gathered_results_.emplace(i, AggregateGathered(call, *inputs, op_, gathered, threads_));
      } else if (CanFail(call, op_)) {
        threads_.ForEach(merged.parts().size(), [&](size_t index, Arena& arena) {
          const MergedGroups::Part& part = merged.parts()[index];
          Output(layout_.keys.size() + i, part, 0, {nullptr, part.own.count}, arena);
        });
      }
    }
  }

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

  std::vector<uint32_t> GroupsOf(const HeldRows& kept, const MergedGroups& merged) const {
    if (kept.data.rows == 0) return {};
    if (kept.data.rows > kMaxHeldRows) FailHoldingTooManyRows();
    const std::vector<std::vector<uint32_t>> numbers = merged.Numbers();
    std::vector<uint32_t> groups(kept.data.rows);
    const auto* homes = kept.data.columns.back().values<uint64_t>();
    threads_.ForEachVector(groups.size(), [&](size_t begin, size_t count, Arena& /*scratch*/) {
      for (size_t row = begin; row < begin + count; ++row)
        groups[row] = numbers[homes[row] >> 32][static_cast<uint32_t>(homes[row])];
    });
    return groups;
  }

  const Aggregate& aggregate_;
  const Operator& op_;
  Threads threads_;
  GroupLayout layout_;
  std::vector<PerWorker<Partial>> partials_;
  Collector gathered_;
  std::map<size_t, FlatColumn> gathered_results_;  // By call.
};

}  // namespace

void Stream(const physical::HashAggregate& method, const PhysicalOperator& op, Pipeline& pipeline,
            Consumer emit) {
  Grouping grouping(method.aggregate, *op.logical, pipeline.execution());
  Pipeline input(pipeline.execution(), method.serial);
  Stream(op.inputs[0], input, [&](Batch& batch) {
    grouping.Add(batch);
    return true;
  });
  std::move(grouping).Emit(pipeline, emit);
}

}  // namespace qe::vectorized
