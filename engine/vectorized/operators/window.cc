// Each call sorts the row numbers by partition and window order, cuts them into runs of rows that
// share a value, and scatters those values back: the rows themselves never move.
#include "engine/base/limits.h"
#include "engine/vectorized/collector.h"
#include "engine/vectorized/expression.h"
#include "engine/vectorized/operators/accumulator.h"
#include "engine/vectorized/operators/operators.h"
#include "engine/vectorized/operators/sorter.h"

namespace qe::vectorized {
namespace {

// The partition keys, the order keys, and last the argument.
std::vector<SortKey> KeysOf(const WindowCall& call) {
  std::vector<SortKey> keys;
  keys.reserve(call.partition.size() + call.order.size() + 1);
  for (const ScalarExpr& key : call.partition) keys.push_back({key});
  keys.insert(keys.end(), call.order.begin(), call.order.end());
  keys.push_back({call.aggregate.argument});
  return keys;
}

// Marks the places in `order` where one of `keys` differs from the row before.
void MarkChanges(std::span<const Vector> keys, Selection order, std::vector<uint8_t>& marks) {
  for (const Vector& key : keys) {
    Dispatch(key.representation, [&]<typename T>() {
      for (size_t i = 1; i < order.count; ++i) {
        const uint32_t a = order[i - 1];
        const uint32_t b = order[i];
        if (key.IsNull(a) || key.IsNull(b) ? key.IsNull(a) != key.IsNull(b)
                                           : Ordered(key.as<T>()[a]) != Ordered(key.as<T>()[b])) {
          marks[i] = 1;
        }
      }
    });
  }
}

// Rows with one frame: a partition, the peers in one, or a single row.
struct Runs {
  Runs(const WindowCall& call, std::span<const Vector> keys, Selection order) {
    std::vector<uint8_t> new_partition(order.count);
    new_partition[0] = 1;
    MarkChanges(keys.first(call.partition.size()), order, new_partition);
    std::vector<uint8_t> new_run = new_partition;
    if (call.frame == Frame::kRows) std::ranges::fill(new_run, 1);
    MarkChanges(keys.subspan(call.partition.size(), call.order.size()), order, new_run);
    of_place.resize(order.count);
    for (uint32_t place = 0; place < order.count; ++place) {
      if (new_run[place] != 0) {
        starts.push_back(place);
        continues.push_back(new_partition[place] ^ 1);
      }
      of_place[place] = starts.size() - 1;
    }
  }

  std::vector<uint32_t> of_place;  // For each place in the window order.
  std::vector<uint32_t> starts;
  std::vector<uint8_t> continues;  // The run before is in the same partition.
};

FlatColumn Ranks(Ranking ranking, const Runs& runs) {
  FlatColumn ranks(Representation::kInt64);
  for (size_t run = 0, first = 0; run < runs.starts.size(); ++run) {
    if (runs.continues[run] == 0) first = run;
    const size_t before =
        ranking == Ranking::kDenseRank ? run - first : runs.starts[run] - runs.starts[first];
    ranks.Push(static_cast<int64_t>(before + 1));
  }
  return ranks;
}

FlatColumn Aggregates(const AggregateCall& call, const Operator& window, const Vector& argument,
                      const Runs& runs) {
  const auto accumulate = [&](StateKind kind) {
    std::unique_ptr<Accumulator> states = MakeAccumulator(kind, argument.representation);
    states->Accumulate(argument, runs.of_place, runs.continues);
    return states;
  };
  FlatColumn results(RepresentationOf(call.output, window));
  accumulate(StateKindOf(call, window))->Finish(call, *accumulate(StateKind::kCount), results);
  return results;
}

// `vectors` are the values of KeysOf(call), for at least one row.
FlatColumn Compute(const WindowCall& call, const Operator& window, std::span<const Vector> vectors,
                   size_t rows) {
  std::vector<SortKey> keys = KeysOf(call);
  // Peers by rising argument: an overflow on the way then does not depend on how they came.
  if (call.frame != Frame::kRange || !DependsOnOrder(call.aggregate, window)) keys.pop_back();
  Arena arena;
  const Selection order = Sorter(keys, vectors, arena).First(rows, rows);
  const Runs runs(call, vectors, order);
  const FlatColumn by_run = call.ranking ? Ranks(*call.ranking, runs)
                                         : Aggregates(call.aggregate, window,
                                                      Gathered(vectors.back(), order, arena), runs);

  auto* run_of_row = arena.Allocate<uint32_t>(rows);
  for (size_t place = 0; place < rows; ++place) run_of_row[order[place]] = runs.of_place[place];
  const Vector by_row = Gathered(ViewOf(by_run), {run_of_row, rows}, arena);
  FlatColumn column(by_row.representation);
  column.Append(by_row.values, by_row.nulls, rows);
  return column;
}

}  // namespace

void Stream(const Window& window, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit) {
  Expressions inputs;
  for (const WindowCall& call : window.calls) {
    for (const SortKey& key : KeysOf(call)) {
      inputs.push_back(Compile(key.expr, {*op.logical, pipeline.execution()}));
    }
  }
  Pipeline input(pipeline.execution());
  Collector collector(op.inputs[0], pipeline.execution(), RepresentationsOf(inputs));
  Stream(op.inputs[0], input, [&](Batch& batch) {
    collector.Add(batch, {nullptr, batch.rows()}, EvaluateOrRaise(inputs, batch));
    return true;
  });
  HeldRows held = std::move(collector).Finish();
  const size_t rows = held.data.rows;
  if (rows == 0) return;
  if (rows > kMaxHeldRows) FailHoldingTooManyRows();

  std::vector<FlatColumn>& arrays = held.data.columns;
  std::vector<FlatColumn> results;
  size_t next = held.columns.size();
  for (const WindowCall& call : window.calls) {
    std::vector<Vector> vectors(KeysOf(call).size());
    for (Vector& vector : vectors) vector = ViewOf(arrays[next++]);
    results.push_back(Compute(call, *op.logical, vectors, rows));
  }
  arrays.erase(arrays.begin() + held.columns.size(), arrays.end());
  for (size_t i = 0; i < results.size(); ++i) {
    held.columns.push_back(window.calls[i].aggregate.output);
    arrays.push_back(std::move(results[i]));
  }
  pipeline.Run(held, 0, rows, nullptr, emit);
}

}  // namespace qe::vectorized
