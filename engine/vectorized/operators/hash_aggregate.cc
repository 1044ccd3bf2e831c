// Each thread groups the morsels that it gets, and notes which morsel first brought each group.
// Merging the threads' groups morsel by morsel then numbers them in order of first appearance.
#include <algorithm>

#include "engine/vectorized/collector.h"
#include "engine/vectorized/expression.h"
#include "engine/vectorized/key_table.h"
#include "engine/vectorized/operators/accumulator.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {
namespace {

// Lets a key of about a million values be addressed directly, at 4 MB a thread.
constexpr uint64_t kMaxExpectedGroups = 1 << 17;

template <typename T>
size_t IndexOrAdd(std::vector<T>& items, const T& item) {
  const size_t index = std::ranges::find(items, item) - items.begin();
  if (index == items.size()) items.push_back(item);
  return index;
}

// Which expressions to evaluate and which states to keep, each only once.
struct Layout {
  struct State {
    StateKind kind;
    size_t input;
    bool operator==(const State&) const = default;
  };
  struct Call {
    size_t state;
    size_t count_state;
  };

  Layout(const Aggregate& aggregate, const Operator& op, const Execution& execution)
      : expected_groups(std::min(op.properties().max_rows, kMaxExpectedGroups)) {
    std::vector<ScalarExpr> exprs;
    for (const ProjectItem& key : aggregate.keys) {
      exprs.push_back(key.expr);
      shapes.push_back(KeyShape::Of(key.expr.type(), FactsOf(key.expr, op)));
    }
    for (const AggregateCall& call : aggregate.calls) {
      const size_t argument = IndexOrAdd(exprs, call.argument);
      // Arguments that are never NULL all have the count of COUNT(*).
      const size_t counted =
          FactsOf(call.argument, op).not_null ? IndexOrAdd(exprs, every_row) : argument;
      const size_t count = IndexOrAdd(states, {StateKind::kCount, counted});
      const StateKind kind = StateKindOf(call, op);
      calls.push_back(
          {kind == StateKind::kCount ? count : IndexOrAdd(states, {kind, argument}), count});
    }
    inputs = CompileEach(exprs, {op, execution});
  }

  ScalarExpr every_row = MakeBoolean(true);
  uint64_t expected_groups;
  std::vector<KeyShape> shapes;
  Expressions inputs;  // The keys first.
  std::vector<State> states;
  std::vector<Call> calls;
};

// -0.0 and 0.0 are one group, as are all NaNs, and its key must not depend on which came first.
Vector Canonical(Vector key, size_t rows, Arena& arena) {
  if (key.representation != Representation::kDouble) return key;
  auto* values = arena.Allocate<double>(rows);
  std::transform(key.as<double>(), key.as<double>() + rows, values, CanonicalDouble);
  key.values = values;
  return key;
}

class Groups {
 public:
  explicit Groups(const Layout& layout)
      : layout_(layout), table_(layout.shapes, layout.expected_groups) {
    for (const KeyShape& shape : layout.shapes) keys_.emplace_back(shape.representation);
    for (const auto& [kind, input] : layout.states) {
      states_.push_back(MakeAccumulator(kind, layout.inputs[input]->representation()));
    }
  }

  size_t size() const { return table_.size(); }

  // Each row's group, which is added if it is new.
  const uint32_t* Find(std::span<const Vector> keys, size_t rows, Arena& arena) {
    const size_t known = size();
    const uint32_t* groups = table_.Insert(keys, rows, arena);
    if (size() == known) return groups;
    auto* firsts = arena.Allocate<uint32_t>(rows);
    size_t count = 0;
    for (uint32_t row = 0; row < rows; ++row) {
      firsts[count] = row;
      count += groups[row] == known + count ? 1 : 0;
    }
    for (size_t i = 0; i < keys.size(); ++i) {
      const Vector key = Canonical(Gathered(keys[i], {firsts, count}, arena), count, arena);
      keys_[i].Append(key.values, key.nulls, count);
    }
    for (const auto& state : states_) state->Resize(size());
    return groups;
  }

  void Add(Batch& batch) {
    const std::span<const Vector> inputs = EvaluateOrRaise(layout_.inputs, batch);
    const uint32_t* groups = Find(inputs.first(keys_.size()), batch.rows(), batch.arena());
    for (size_t i = 0; i < states_.size(); ++i)
      states_[i]->Update(inputs[layout_.states[i].input], groups, batch.rows());
  }

  void Merge(const Groups& other, size_t begin, size_t count, Arena& arena) {
    const Arena::Scope scope(arena);
    const std::span keys(arena.Allocate<Vector>(keys_.size()), keys_.size());
    for (size_t i = 0; i < keys.size(); ++i) keys[i] = ViewOf(other.keys_[i], begin);
    const std::span targets(Find(keys, count, arena), count);
    for (size_t i = 0; i < states_.size(); ++i)
      states_[i]->Merge(*other.states_[i], begin, targets);
  }

  HeldRows Finish(const Aggregate& aggregate, const Operator& op) && {
    HeldRows held{op.columns()};
    held.data.columns = std::move(keys_);
    held.data.rows = size();
    for (size_t i = 0; i < aggregate.calls.size(); ++i) {
      const AggregateCall& call = aggregate.calls[i];
      const auto [state, count_state] = layout_.calls[i];
      states_[state]->Finish(call, *states_[count_state],
                             held.data.columns.emplace_back(RepresentationOf(call.output, op)));
    }
    return held;
  }

 private:
  const Layout& layout_;
  KeyTable table_;
  std::vector<FlatColumn> keys_;
  std::vector<std::unique_ptr<Accumulator>> states_;
};

// Groups that one batch was the first to bring to its thread.
struct Arrival {
  size_t morsel;
  size_t worker;
  size_t begin;
  size_t count;
};

struct Partial {
  std::optional<Groups> groups;
  std::vector<Arrival> arrivals;
};

Groups Merged(const Layout& layout, std::vector<PerWorker<Partial>> partials) {
  std::vector<Arrival> arrivals;
  for (const auto& [partial] : partials)
    arrivals.insert(arrivals.end(), partial.arrivals.begin(), partial.arrivals.end());
  if (!arrivals.empty() && arrivals.front().worker == arrivals.back().worker) {
    return *std::move(partials[arrivals.front().worker].value.groups);
  }
  std::ranges::stable_sort(arrivals, {}, &Arrival::morsel);
  Groups merged(layout);
  Arena arena;
  for (const Arrival& arrival : arrivals) {
    merged.Merge(*partials[arrival.worker].value.groups, arrival.begin, arrival.count, arena);
  }
  // Without keys there is a group even for no rows.
  if (layout.shapes.empty()) merged.Find({}, 1, arena);
  return merged;
}

}  // namespace

void Stream(const physical::HashAggregate& method, const PhysicalOperator& op, Pipeline& pipeline,
            Consumer emit) {
  const Layout layout(method.aggregate, *op.logical, pipeline.execution());
  std::vector<PerWorker<Partial>> partials(pipeline.execution().pool.size());
  Pipeline input(pipeline.execution(), method.serial);
  Stream(op.inputs[0], input, [&](Batch& batch) {
    const Task& task = batch.task();
    auto& [groups, arrivals] = partials[task.worker].value;
    if (!groups) groups.emplace(layout);
    const size_t known = groups->size();
    groups->Add(batch);
    if (groups->size() > known)
      arrivals.push_back({task.morsel, task.worker, known, groups->size() - known});
    return true;
  });
  const HeldRows held = Merged(layout, std::move(partials)).Finish(method.aggregate, *op.logical);
  pipeline.Run(held, 0, held.data.rows, nullptr, emit);
}

}  // namespace qe::vectorized
