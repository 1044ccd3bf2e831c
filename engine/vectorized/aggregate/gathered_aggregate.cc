#include "engine/vectorized/aggregate/gathered_aggregate.h"

#include <algorithm>

#include "engine/base/limits.h"
#include "engine/vectorized/aggregate/gathering.h"
#include "engine/vectorized/aggregate/groups.h"
#include "engine/vectorized/expression.h"
#include "engine/vectorized/held/collector.h"
#include "engine/vectorized/held/earliest_error.h"
#include "engine/vectorized/held/order_restorer.h"
#include "engine/vectorized/held/partitions.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {
namespace {

// For a row's group, a key table, and a call's sort and its copy of the argument.
constexpr size_t kGatheringBytesPerRow = 128;

class GatheredAggregate {
 public:
  GatheredAggregate(const Aggregate& aggregate, const PhysicalOperator& op, Execution& execution)
      : aggregate_(aggregate), op_(op), execution_(execution), layout_{execution.settings} {
    std::vector<ScalarExpr> exprs;
    exprs.reserve(aggregate.keys.size());
    for (const auto& [output, expr] : aggregate.keys) exprs.push_back(expr);
    for (const AggregateCall& call : aggregate.calls) inputs_.emplace_back(call, exprs);
    compiled_ = CompileEach(exprs, {*op.logical, execution});
    for (size_t i = 0; i < aggregate.keys.size(); ++i)
      layout_.shapes.push_back(KeyShape::Of(exprs[i].type(), compiled_[i]->facts()));
  }

  void RunWithoutKeys(Pipeline& pipeline, Consumer emit) {
    const Threads threads = execution_.threads();
    Collector collector(PlainLayout(RepresentationsOf(compiled_), threads), execution_);
    StreamInputs([&](const Task& task, std::span<const Vector> vectors, size_t rows) {
      collector.Add(task, vectors, rows);
    });
    const ColumnarBatch rows = Flatten(collector.TakeThrough(), threads);
    if (rows.rows > kMaxHeldRows) FailHoldingTooManyRows();
    const Buffer zeros = Buffer::Zeroed(rows.rows * sizeof(uint32_t));
    HeldRows result{op_.logical->columns()};
    result.data.rows = 1;
    AddResults({ViewsOf(rows.columns), {zeros.as<uint32_t>(), rows.rows}, 1}, threads, result.data);
    error_.RaiseIfAny();
    pipeline.Run(result, emit);
  }

  void RunByPartition(Pipeline& pipeline, Consumer emit) {
    const Room room(execution_.threads());
    const size_t count = PartitionsFor(op_.logical->input()->properties().max_rows, room);
    Partitioner partitioner(RepresentationsOf(compiled_), count, room, execution_.pool.size());
    const KeyPacker packer(layout_.shapes);
    StreamInputs([&](const Task& task, std::span<const Vector> vectors, size_t rows) {
      partitioner.Add(task, vectors,
                      HashesOf(packer, vectors.first(layout_.shapes.size()), rows, task.arena),
                      rows);
    });
    std::vector<std::vector<Partition>> inputs;
    inputs.push_back(std::move(partitioner).Finish());
    // A string that grows too long is an error that CanFail leaves out.
    OrderRestorer output(op_, /*holds_back=*/true, pipeline, emit);
    ForEachShare(std::move(inputs), kGatheringBytesPerRow, output.pipeline(),
                 [&](const ShareTask& task, const Share& share) {
                   AggregatePartition(task, share[0], output);
                 });
    error_.RaiseIfAny();
    std::move(output).Finish();
  }

 private:
  void StreamInputs(
      absl::FunctionRef<void(const Task&, std::span<const Vector>, size_t)> take) const {
    Pipeline input(execution_);
    Stream(op_.inputs[0], input, [&](Batch& batch) {
      take(batch.task(), EvaluateOrRaise(compiled_, batch), batch.rows());
      return true;
    });
  }

  // Returns whether none failed. Of several calls that fail, in whichever groups, the first counts.
  bool AddResults(const GatheredRows& gathered, const Threads& threads, ColumnarBatch& results) {
    for (size_t i = 0; i < aggregate_.calls.size(); ++i) {
      try {
        results.columns.push_back(
            AggregateGathered(aggregate_.calls[i], inputs_[i], *op_.logical, gathered, threads));
      } catch (const Error& error) {
        error_.Note(static_cast<int64_t>(i), error);
        return false;
      }
    }
    return true;
  }

  void AggregatePartition(const ShareTask& task, const Partition& partition,
                          OrderRestorer& output) {
    if (partition.rows() > kMaxHeldRows) FailHoldingTooManyRows();
    Arena& arena = task.task.arena;
    const size_t key_count = layout_.shapes.size();
    Groups groups(layout_);
    CountedVector<uint32_t> group_of_row;
    group_of_row.reserve(partition.rows());
    FlatColumn positions(Representation::kInt64);
    ColumnarBatch rows(RepresentationsOf(compiled_));
    for (FlatColumn& column : rows.columns) column.Reserve(partition.rows());
    partition.Read(execution_.settings.vector_size, arena, [&](const ArrayRows& some) {
      const std::span<const Vector> vectors = some.GetAll(arena);
      const uint32_t* ids = groups.Find(vectors.first(key_count), some.size(), arena);
      group_of_row.insert(group_of_row.end(), ids, ids + some.size());
      const Selection firsts = KeyTable::FirstRowsOfNew(ids, some.size(), positions.size(), arena);
      positions.Append(Gathered(vectors.back().as<int64_t>(), firsts, arena), nullptr,
                       firsts.count);
      rows.Append(some.data, some.begin, some.size());
      return true;
    });
    groups.StopFinding();

    ColumnarBatch results;
    for (size_t i = 0; i < key_count; ++i) {
      const FlatColumn& key = groups.key(i);
      results.columns.emplace_back(key.representation())
          .Append(key.values(), key.nulls(), key.size());
    }
    if (!AddResults({ViewsOf(rows.columns), group_of_row, groups.size()}, task.threads, results))
      return;
    results.columns.push_back(std::move(positions));
    output.pipeline().InBatches(task.task, 0, groups.size(), [&](size_t begin, size_t count) {
      HeldBatch batch(task.task, {op_.logical->columns(), results}, begin, {nullptr, count});
      output.Add(batch);
      return true;
    });
  }

  const Aggregate& aggregate_;
  const PhysicalOperator& op_;
  Execution& execution_;
  GroupLayout layout_;
  Expressions compiled_;  // The keys, and then what the calls read.
  std::vector<CallInputs> inputs_;
  EarliestError error_;
};

}  // namespace

void StreamGatheredAggregate(const Aggregate& aggregate, const PhysicalOperator& op,
                             Pipeline& pipeline, Consumer emit) {
  GatheredAggregate gathered(aggregate, op, pipeline.execution());
  if (aggregate.keys.empty()) return gathered.RunWithoutKeys(pipeline, emit);
  gathered.RunByPartition(pipeline, emit);
}

}  // namespace qe::vectorized
