// An Aggregate whose calls all have running states. gathered_aggregate.h has the other kind.
//
// A DISTINCT argument has a Grouping of its own, by the keys and that argument. When the input has
// ended, its groups are the distinct values, and are fed to the states that want them.
#include <algorithm>

#include "engine/plan/model/find_column.h"
#include "engine/vectorized/aggregate/call_inputs.h"
#include "engine/vectorized/aggregate/gathered_aggregate.h"
#include "engine/vectorized/aggregate/grouping.h"
#include "engine/vectorized/expression.h"
#include "engine/vectorized/held/collector.h"
#include "engine/vectorized/held/earliest_error.h"
#include "engine/vectorized/held/order_restorer.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {
namespace {

// Distinct values come in no particular order, and without the rest of their first row.
bool HasRunningState(const AggregateCall& call, const Operator& op) {
  const std::optional<StateKind> kind = StateKindOf(call, op);
  return kind && !(call.distinct && (call.second || kind == StateKind::kCheckedSum));
}

// Which expressions to evaluate and which states to keep, each only once.
struct AggregatePlan {
  struct Call {
    size_t state;
    size_t count_state;
  };

  AggregatePlan(const physical::HashAggregate& method, Site site);
  void AddCall(const AggregateCall& call, const Operator& op, std::vector<ScalarExpr>& exprs);

  GroupLayout layout;
  Expressions keys;
  std::vector<ColumnId> text_keys;  // Empty unless every key is a string column.
  Expressions inputs;
  std::vector<size_t> distinct;  // For each feed after the first, its argument among `inputs`.
  std::vector<Call> calls;
};

AggregatePlan::AggregatePlan(const physical::HashAggregate& method, Site site)
    : layout{site.execution.settings, site.owner.properties().max_rows} {
  const Aggregate& aggregate = method.aggregate;
  for (const auto& [output, expr] : aggregate.keys) {
    keys.push_back(Compile(expr, site));
    layout.shapes.push_back(KeyShape::Of(expr.type(), keys.back()->facts()));
    if (expr.AsColumn() != nullptr && IsHeldAsBytes(expr.type()))
      text_keys.push_back(expr.AsColumn()->id());
  }
  std::vector<ScalarExpr> exprs;
  for (const AggregateCall& call : aggregate.calls) AddCall(call, site.owner, exprs);
  inputs = CompileEach(exprs, site);
  for (GroupLayout::State& state : layout.states)
    state.of_argument =
        inputs[state.feed == 0 ? state.argument : distinct[state.feed - 1]]->representation();
  if (text_keys.size() < keys.size() || !distinct.empty()) text_keys.clear();
  if (distinct.empty() && std::ranges::count(method.is_determined, true) > 0 &&
      layout.settings.Takes(FastPath::kKeysDetermined, true))
    layout.is_determined = method.is_determined;
}

void AggregatePlan::AddCall(const AggregateCall& call, const Operator& op,
                            std::vector<ScalarExpr>& exprs) {
  const CallInputs read(call, exprs);
  GroupLayout::State state{.kind = *StateKindOf(call, op)};
  GroupLayout::State count{.kind = StateKind::kCount};
  if (call.distinct) {
    state.feed = count.feed = 1 + IndexOrAdd(distinct, read.argument);
  } else {
    state.argument = read.argument;
    state.second = read.second.value_or(read.argument);
    // Arguments that are never NULL all have the count of COUNT(*).
    count.argument = count.second = FactsOf(exprs[read.argument], op).not_null
                                        ? IndexOrAdd(exprs, MakeBoolean(true))
                                        : read.argument;
  }
  const size_t count_state = IndexOrAdd(layout.states, count);
  calls.push_back({state.kind == StateKind::kCount ? count_state : IndexOrAdd(layout.states, state),
                   count_state});
}

class RunningAggregate {
 public:
  RunningAggregate(const physical::HashAggregate& method, const PhysicalOperator& op,
                   Execution& execution)
      : aggregate_(method.aggregate),
        op_(op),
        plan_(method, {*op.logical, execution}),
        grouping_(plan_.layout, execution) {
    for (const size_t input : plan_.distinct) {
      GroupLayout layout{execution.settings, op.logical->input()->properties().max_rows,
                         plan_.layout.shapes};
      layout.shapes.push_back(
          KeyShape::Of(plan_.inputs[input]->type(), plan_.inputs[input]->facts()));
      distinct_.push_back(std::make_unique<Grouping>(std::move(layout), execution));
    }
    for (size_t i = 0; i < aggregate_.calls.size(); ++i) {
      if (CanFail(aggregate_.calls[i], *op.logical)) fallible_calls_.push_back(i);
    }
  }

  void Add(Batch& batch) {
    std::span<const Vector> keys;
    std::span<const Vector> inputs;
    grouping_.Add(batch.task(), [&](Groups& groups) {
      const uint32_t* ids =
          plan_.text_keys.empty() ? nullptr : groups.FindByCodes(batch, plan_.text_keys);
      if (!plan_.layout.settings.Notes(FastPath::kGroupByCodes, ids != nullptr))
        keys = EvaluateDeciding(batch);
      inputs = EvaluateOrRaise(plan_.inputs, batch, keys);
      if (ids == nullptr)
        ids = groups.Find(keys, batch.rows(), batch.arena(), [&](size_t key, Selection rows) {
          return KeyAt(key, rows, keys, batch);
        });
      groups.Update(0, inputs, ids, batch.rows());
    });
    for (size_t i = 0; i < distinct_.size(); ++i) {
      const std::span row(batch.arena().Allocate<Vector>(keys.size() + 1), keys.size() + 1);
      *std::ranges::copy(keys, row.begin()).out = inputs[plan_.distinct[i]];
      distinct_[i]->Add(batch.task(),
                        [&](Groups& groups) { groups.Find(row, batch.rows(), batch.arena()); });
    }
  }

  // The distinct values follow the rows of `input`, and so bring no group to an earlier place.
  void AddDistinctValues(Pipeline& input) {
    const size_t width = plan_.keys.size() + 1;
    for (size_t i = 0; i < distinct_.size(); ++i) {
      const std::unique_ptr<Grouping> values = std::move(distinct_[i]);
      values->Combine();
      values->Visit(input, [&](const Task& task, const Grouping::Slice& slice) {
        const std::span row(task.arena.Allocate<Vector>(width), width);
        for (size_t key = 0; key < width; ++key)
          row[key] = Gathered(ViewOf(slice.groups.key(key)), slice.ids, task.arena);
        grouping_.Add(task, [&](Groups& groups) {
          groups.Update(i + 1, row.last(1),
                        groups.Find(row.first(width - 1), slice.ids.count, task.arena),
                        slice.ids.count);
        });
        return true;
      });
    }
  }

  // Whatever can fail is computed before any row is emitted, whether or not anything reads it.
  void Emit(Pipeline& pipeline, Consumer emit) {
    grouping_.Combine();
    if (grouping_.has_spilled()) return EmitSpilled(pipeline, emit);
    if (!fallible_calls_.empty()) {
      Pipeline trial(pipeline.execution());
      grouping_.Visit(trial, [&](const Task& task, const Grouping::Slice& slice) {
        TryCalls(slice, task.arena);
        return true;
      });
      error_.RaiseIfAny();
    }
    grouping_.Visit(pipeline, [&](const Task& task, const Grouping::Slice& slice) {
      ResultBatch batch(task, *this, slice);
      return emit(batch);
    });
  }

 private:
  // A running state becomes a value only when something reads it.
  class ResultBatch final : public Batch {
   public:
    ResultBatch(const Task& task, const RunningAggregate& aggregate, const Grouping::Slice& slice)
        : Batch(task, slice.ids.count), aggregate_(aggregate), slice_(slice) {}

   private:
    Vector Load(ColumnId column, Selection selection) const override {
      if (column == kPosition)
        return {Representation::kInt64, Gathered(slice_.positions, selection, arena())};
      const std::vector<Column>& columns = aggregate_.op_.logical->columns();
      const size_t index = FindColumnIn(columns, column, &Column::id) - columns.data();
      const size_t keys = aggregate_.plan_.keys.size();
      const Selection ids = Composed(slice_.ids, selection, arena());
      return index < keys ? Gathered(ViewOf(slice_.groups.key(index)), ids, arena())
                          : aggregate_.Results(index - keys, slice_.groups, ids, arena());
    }

    const RunningAggregate& aggregate_;
    const Grouping::Slice& slice_;
  };

  bool IsDetermined(size_t key) const {
    return !plan_.layout.is_determined.empty() && plan_.layout.is_determined[key];
  }

  std::span<const Vector> EvaluateDeciding(Batch& batch) const {
    auto* vectors = batch.arena().Allocate<Vector>(plan_.keys.size());
    size_t count = 0;
    for (size_t key = 0; key < plan_.keys.size(); ++key) {
      if (!IsDetermined(key)) vectors[count++] = plan_.keys[key]->Evaluate(batch);
    }
    return {vectors, count};
  }

  Vector KeyAt(size_t key, Selection rows, std::span<const Vector> deciding,
               const Batch& batch) const {
    if (IsDetermined(key)) return batch.Gather(aggregate_.keys[key].expr.AsColumn()->id(), rows);
    const std::vector<bool>& determined = plan_.layout.is_determined;
    const size_t left_out =
        determined.empty() ? 0 : std::count(determined.begin(), determined.begin() + key, true);
    return Gathered(deciding[key - left_out], rows, batch.arena());
  }

  Vector Results(size_t index, const Groups& groups, Selection ids, Arena& arena) const {
    const AggregateCall& call = aggregate_.calls[index];
    const auto [state, count_state] = plan_.calls[index];
    return groups.state(state).Results(call, groups.state(count_state),
                                       RepresentationOf(call.output, *op_.logical), ids, arena);
  }

  // Returns whether none failed. Of several calls that fail, in whichever groups, the first counts.
  bool TryCalls(const Grouping::Slice& slice, Arena& arena) {
    for (const size_t call : fallible_calls_) {
      try {
        Results(call, slice.groups, slice.ids, arena);
      } catch (const Error& error) {
        error_.Note(static_cast<int64_t>(call), error);
        return false;
      }
    }
    return true;
  }

  void EmitSpilled(Pipeline& pipeline, Consumer emit) {
    OrderRestorer output(op_, /*holds_back=*/!fallible_calls_.empty(), pipeline, emit);
    grouping_.Visit(output.pipeline(), [&](const Task& task, const Grouping::Slice& slice) {
      ResultBatch batch(task, *this, slice);
      if (TryCalls(slice, task.arena)) output.Add(batch);
      return true;
    });
    error_.RaiseIfAny();
    std::move(output).Finish();
  }

  const Aggregate& aggregate_;
  const PhysicalOperator& op_;
  AggregatePlan plan_;
  Grouping grouping_;
  std::vector<std::unique_ptr<Grouping>> distinct_;  // For each of AggregatePlan::distinct.
  std::vector<size_t> fallible_calls_;
  EarliestError error_;
};

}  // namespace

void Stream(const physical::HashAggregate& method, const PhysicalOperator& op, Pipeline& pipeline,
            Consumer emit) {
  const auto is_running = [&](const AggregateCall& call) {
    return HasRunningState(call, *op.logical);
  };
  if (!std::ranges::all_of(method.aggregate.calls, is_running))
    return StreamGatheredAggregate(method.aggregate, op, pipeline, emit);
  RunningAggregate aggregate(method, op, pipeline.execution());
  Pipeline input(pipeline.execution(), method.serial);
  Stream(op.inputs[0], input, [&](Batch& batch) {
    aggregate.Add(batch);
    return true;
  });
  aggregate.AddDistinctValues(input);
  aggregate.Emit(pipeline, emit);
}

}  // namespace qe::vectorized
