// Row numbers are sorted by partition and window order, once for the calls that share them. Each
// distinct frame gets its value, which is scattered back: the rows themselves never move.
// Threads take whole partitions.
#include <mutex>
#include <numeric>

#include "engine/base/limits.h"
#include "engine/vectorized/collector.h"
#include "engine/vectorized/expression.h"
#include "engine/vectorized/operators/call_inputs.h"
#include "engine/vectorized/operators/extents.h"
#include "engine/vectorized/operators/frames.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {
namespace {

// How a call sorts its rows.
struct WindowSorting {
  WindowSorting(const WindowCall& call, const Operator& window, std::vector<ScalarExpr>& exprs)
      : partition_keys(call.partition.size()), order_keys(call.order.size()) {
    for (const ScalarExpr& key : call.partition) keys.push_back({key});
    keys.insert(keys.end(), call.order.begin(), call.order.end());
    // Peers by rising argument: an overflow on the way then does not depend on how they came.
    if (call.frame == Frame::Running(FrameUnit::kRange) &&
        OverflowDependsOnOrder(call.aggregate, window)) {
      keys.push_back({Masked(call.aggregate, call.aggregate.argument)});
    }
    for (const SortKey& key : keys) inputs.push_back(IndexOrAdd(exprs, key.expr));
  }

  SortedWindow Sort(std::span<const Vector> vectors, size_t rows, const Threads& threads) const {
    std::vector<Vector> values;
    values.reserve(inputs.size());
    for (const size_t input : inputs) values.push_back(vectors[input]);
    return {keys, values, partition_keys, order_keys, rows, threads};
  }

  bool operator==(const WindowSorting&) const = default;

  size_t partition_keys;
  size_t order_keys;
  std::vector<SortKey> keys;
  std::vector<size_t> inputs;  // For each key.
};

Vector Ranks(Ranking ranking, const WindowOrder& order, Arena& arena) {
  auto* ranks = arena.Allocate<int64_t>(order.rows.count);
  for (size_t partition = 0; partition + 1 < order.partition_starts.size(); ++partition) {
    const std::span peers = order.PeersOf(partition);
    for (size_t group = 0; group + 1 < peers.size(); ++group) {
      for (uint32_t place = peers[group]; place < peers[group + 1]; ++place) {
        const uint32_t first = ranking == Ranking::kRank ? peers[group] : place;
        const size_t before = ranking == Ranking::kDenseRank ? group : first - peers[0];
        ranks[place] = static_cast<int64_t>(before + 1);
      }
    }
  }
  return {Representation::kInt64, ranks};
}

// Makes extents of places into extents of those that are `counted`.
void KeepCounted(Selection counted, size_t places, std::span<Extent> extents) {
  if (counted.count == places) return;
  std::vector<uint32_t> before(places + 1);
  for (size_t i = 0; i < counted.count; ++i) before[counted[i] + 1] = 1;
  std::partial_sum(before.begin(), before.end(), before.begin());
  for (Extent& extent : extents) extent = {before[extent.begin], before[extent.end]};
}

// One call's results, for all rows.
FlatColumn Compute(const WindowCall& call, const Operator& window, const CallInputs& inputs,
                   std::span<const Vector> vectors, const SortedWindow& sorted, const Vector& key,
                   size_t rows, const Threads& threads) {
  const Column& output = call.aggregate.output;
  FlatColumn results = FlatColumn::Unfilled(RepresentationOf(output, window), rows,
                                            !window.properties().Find(output.id())->not_null);
  std::mutex strings;
  threads.ForEach(sorted.pieces(), [&](size_t piece, Arena& arena) {
    const WindowOrder order = sorted.Piece(piece, arena);
    const auto place = [&](const Vector& by_place) {
      results.Place(by_place.values, by_place.nulls, order.rows.count, 0, order.rows.rows);
    };
    if (call.ranking) return place(Ranks(*call.ranking, order, arena));
    const Frames frames = FramesOf(call, order, key, arena);
    const Selection counted = inputs.Counted(vectors, order.rows, arena);
    KeepCounted(counted, order.rows.count, frames.extents);
    const Arguments arguments =
        inputs.ArgumentsAt(vectors, Composed(order.rows, counted, arena), arena);
    FlatColumn by_frame = AggregateExtents(call.aggregate, window, arguments, counted.count,
                                           frames.extents, call.accumulates());
    place(Gathered(ViewOf(by_frame), frames.of_place, arena));
    const std::lock_guard lock(strings);
    results.KeepStringsOf(by_frame);
  });
  return results;
}

}  // namespace

void Stream(const Window& window, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit) {
  std::vector<ScalarExpr> exprs;
  std::vector<WindowSorting> sortings;
  std::vector<size_t> sorting_of_call;
  std::vector<CallInputs> inputs;
  for (const WindowCall& call : window.calls) {
    sorting_of_call.push_back(IndexOrAdd(sortings, WindowSorting(call, *op.logical, exprs)));
    inputs.emplace_back(call.aggregate, exprs);
  }
  const Expressions compiled = CompileEach(exprs, {*op.logical, pipeline.execution()});
  Pipeline input(pipeline.execution());
  Collector collector(op.inputs[0], pipeline.execution(), RepresentationsOf(compiled));
  Stream(op.inputs[0], input, [&](Batch& batch) {
    collector.Add(batch, {nullptr, batch.rows()}, EvaluateOrRaise(compiled, batch));
    return true;
  });
  HeldRows held = std::move(collector).Finish();
  const size_t rows = held.data.rows;
  if (rows == 0) return;
  if (rows > kMaxHeldRows) FailHoldingTooManyRows();

  std::vector<FlatColumn>& arrays = held.data.columns;
  const std::vector<Vector> vectors = ViewsOf(std::span(arrays).last(exprs.size()));
  const Threads threads = pipeline.execution().threads();
  std::vector<std::optional<SortedWindow>> orders(sortings.size());
  std::vector<FlatColumn> results;
  for (size_t i = 0; i < window.calls.size(); ++i) {
    const WindowSorting& sorting = sortings[sorting_of_call[i]];
    std::optional<SortedWindow>& order = orders[sorting_of_call[i]];
    if (!order) order = sorting.Sort(vectors, rows, threads);
    const Vector key =
        sorting.order_keys > 0 ? vectors[sorting.inputs[sorting.partition_keys]] : Vector{};
    results.push_back(
        Compute(window.calls[i], *op.logical, inputs[i], vectors, *order, key, rows, threads));
  }
  arrays.erase(arrays.begin() + held.columns.size(), arrays.end());
  for (size_t i = 0; i < results.size(); ++i) {
    held.columns.push_back(window.calls[i].aggregate.output);
    arrays.push_back(std::move(results[i]));
  }
  pipeline.Run(held, emit);
}

}  // namespace qe::vectorized
