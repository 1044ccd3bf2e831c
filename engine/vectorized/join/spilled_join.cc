#include "engine/vectorized/join/spilled_join.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "engine/vectorized/held/earliest_error.h"
#include "engine/vectorized/held/order_restorer.h"
#include "engine/vectorized/held/partitions.h"
#include "engine/vectorized/join/padding.h"

namespace qe::vectorized {
namespace {

class SpilledJoin {
 public:
  SpilledJoin(JoinInputs& inputs, BuildMatcher build, Pipeline& pipeline, Consumer emit)
      : inputs_(inputs),
        op_(inputs.op),
        build_(build),
        execution_(pipeline.execution()),
        packer_({inputs.shapes.begin(), inputs.shapes.begin() + inputs.partitioning_keys}),
        table_bytes_per_row_(inputs.PartitionTableBytesPerRow()),
        null_left_(op_.inputs[0].live, *op_.inputs[0].logical),
        null_right_(inputs.right.columns, *op_.inputs[1].logical),
        by_left_(op_, CanFail(*op_.logical), pipeline, emit),
        by_right_(op_, CanFail(*op_.logical), pipeline, emit) {}

  // Returns the error that comes after the rows that were emitted, if any.
  const EarliestError& Run() {
    const Room room(execution_.threads());
    const Pages& right = inputs_.right.pages;
    const size_t needed = right.bytes() + right.rows() * table_bytes_per_row_;
    const size_t count = std::min(2 * needed / room.per_thread() + 4 * execution_.pool.size(),
                                  room.most_partitions());
    std::vector<std::vector<Partition>> inputs;
    inputs.push_back(PartitionRight(count, room));
    inputs.push_back(PartitionLeft(count, room));
    if (any_key_failed_) std::ranges::for_each(inputs, MakeOne);

    ForEachShare(
        std::move(inputs), table_bytes_per_row_, by_left_.pipeline(),
        [&](const ShareTask& task, const Share& share) { JoinShare(task, share[0], share[1]); });
    std::move(by_left_).Finish(error_.rank());
    if (!error_.has_error()) std::move(by_right_).Finish();
    return error_;
  }

 private:
  // What is known of one left partition while it passes the blocks of the right one.
  struct LeftRows {
    const Partition& partition;
    bool meets_blocks;
    Buffer matched;           // A byte for each row, if it meets several blocks.
    int64_t end = INT64_MAX;  // The position of the row that has failed.
  };

  static void MakeOne(std::vector<Partition>& partitions) {
    Partition all;
    for (Partition& partition : partitions) all.Absorb(std::move(partition));
    partitions.assign(1, all);
  }

  std::vector<Partition> PartitionRight(size_t count, const Room& room) {
    const Pages right = std::move(inputs_.right.pages);
    right_arrays_ = right.arrays();
    Partitioner partitioner(right_arrays_, count, room, execution_.pool.size());
    Pipeline(execution_)
        .Run(right, 0, SIZE_MAX, [&](const Task& task, const ArrayRows& rows, size_t /*number*/) {
          const std::span<const Vector> arrays = rows.GetAll(task.arena);
          if (arrays.back().nulls != nullptr) any_key_failed_ = true;
          const auto keys = arrays.subspan(inputs_.right.columns.size(), inputs_.partitioning_keys);
          partitioner.Add(task, arrays, HashesOf(packer_, keys, rows.size(), task.arena),
                          rows.size());
          return true;
        });
    right_arrays_ = partitioner.arrays();
    return std::move(partitioner).Finish();
  }

  std::vector<Partition> PartitionLeft(size_t count, const Room& room) {
    const std::vector<Column>& columns = op_.inputs[0].live;
    Partitioner partitioner(RepresentationsOf(columns, *op_.inputs[0].logical), count, room,
                            execution_.pool.size());
    Pipeline pipeline(execution_);
    try {
      inputs_.StreamLeft(pipeline, [&](Batch& batch) {
        const std::span<const Vector> keys = EvaluateEach(inputs_.left_keys, batch);
        if (std::ranges::any_of(keys, &Vector::errors)) any_key_failed_ = true;
        const std::span arrays(batch.arena().Allocate<Vector>(columns.size()), columns.size());
        for (size_t i = 0; i < arrays.size(); ++i) arrays[i] = batch.Get(columns[i].id());
        const uint32_t* hashes =
            HashesOf(packer_, keys.first(inputs_.partitioning_keys), batch.rows(), batch.arena());
        partitioner.Add(batch.task(), arrays, hashes, batch.rows());
        return true;
      });
    } catch (const Error& error) {
      if (!by_left_.restores()) throw;
      error_.Note(LastPositionIn(pipeline.failed_morsel().value_or(SIZE_MAX)), error);
    }
    return std::move(partitioner).Finish();
  }

  void JoinShare(const ShareTask& task, const Partition& right, const Partition& left_rows) {
    const auto is_too_large = [&](size_t bytes, size_t rows) {
      return bytes + rows * table_bytes_per_row_ > task.room;
    };
    LeftRows left{left_rows, execution_.settings.Notes(FastPath::kJoinInBlocks,
                                                       is_too_large(right.bytes(), right.rows()))};
    if (left.meets_blocks) left.matched = Buffer::Zeroed(left_rows.rows());
    ColumnarBatch block(right_arrays_);
    if (!left.meets_blocks) {
      for (FlatColumn& column : block.columns) column.Reserve(right.rows() + 1);
    }
    right.Read(execution_.settings.vector_size, task.task.arena, [&](const ArrayRows& rows) {
      // A block's arrays grow by doubling, so it stops at half the room.
      if (left.meets_blocks && is_too_large(2 * block.used_bytes(), block.rows) && block.rows > 0)
        JoinBlock(task, std::exchange(block, ColumnarBatch(right_arrays_)), left);
      block.Append(rows.data, rows.begin, rows.size());
      return true;
    });
    JoinBlock(task, std::move(block), left);
    if (left.meets_blocks && inputs_.kind != JoinKind::kInner) EmitByMatch(task.task, left);
  }

  // `visit` also gets the number of the batch's first row in the partition.
  void ForEachLeftBatch(const Task& task, const LeftRows& left,
                        absl::FunctionRef<void(Batch&, size_t)> visit) const {
    size_t number = 0;
    left.partition.Read(execution_.settings.vector_size, task.arena, [&](const ArrayRows& rows) {
      const std::span positions(rows.data.columns.back().values<int64_t>() + rows.begin,
                                rows.size());
      const size_t count = std::ranges::lower_bound(positions, left.end) - positions.begin();
      HeldBatch batch(task, {op_.inputs[0].live, rows.data}, rows.begin, {nullptr, count});
      if (count > 0) visit(batch, std::exchange(number, number + count));
      return count == rows.size();
    });
  }

  static auto AddingTo(OrderRestorer& output) {
    return [&output](Batch& batch) {
      output.Add(batch);
      return true;
    };
  }

  void JoinBlock(const ShareTask& task, ColumnarBatch block, LeftRows& left) {
    const std::unique_ptr<Matcher> matcher =
        build_({inputs_.right.columns, std::move(block)}, task.threads);
    ForEachLeftBatch(task.task, left, [&](Batch& batch, size_t number) {
      ProbeNotes notes{left.meets_blocks ? left.matched.as<uint8_t>() + number : nullptr};
      try {
        matcher->Probe(batch, notes, AddingTo(by_left_));
      } catch (const Error& error) {
        if (!notes.failed_row) throw;
        left.end =
            batch.Gather(kPosition, {nullptr, batch.rows()}).as<int64_t>()[*notes.failed_row];
        error_.Note(left.end, error);
      }
    });
    const Matcher::RightRows unmatched = matcher->UnmatchedRight();
    const size_t step = execution_.settings.vector_size;
    for (size_t begin = 0; begin < unmatched.rows.size(); begin += step) {
      const Arena::Scope scope(task.task.arena);
      const Selection rows{&unmatched.rows[begin], std::min(step, unmatched.rows.size() - begin)};
      null_left_.EmitLeftOf(task.task, *unmatched.held, rows, AddingTo(by_right_));
    }
  }

  void EmitByMatch(const Task& task, const LeftRows& left) {
    ForEachLeftBatch(task, left, [&](Batch& batch, size_t number) {
      uint8_t* wanted = left.matched.as<uint8_t>() + number;
      if (inputs_.kind != JoinKind::kSemi)
        std::transform(wanted, wanted + batch.rows(), wanted, std::logical_not());
      const Selection rows = SelectMarked(wanted, batch.rows(), task.arena);
      if (IsLeftOnly(inputs_.kind)) {
        EmitThenRaise(batch, rows, nullptr, AddingTo(by_left_));
      } else if (rows.count > 0) {
        null_right_.EmitRightOf(batch, rows, AddingTo(by_left_));
      }
    });
  }

  JoinInputs& inputs_;
  const PhysicalOperator& op_;
  BuildMatcher build_;
  Execution& execution_;
  KeyPacker packer_;
  size_t table_bytes_per_row_;
  NullRow null_left_;
  NullRow null_right_;
  OrderRestorer by_left_;
  OrderRestorer by_right_;  // For the unmatched right rows of a FULL join, which come last.
  std::vector<Representation> right_arrays_;
  std::atomic<bool> any_key_failed_ = false;
  EarliestError error_;
};

}  // namespace

void RunSpilledJoin(JoinInputs& inputs, BuildMatcher build, Pipeline& pipeline, Consumer emit) {
  // No row is wanted, but what the left input must run first may still fail.
  if (pipeline.satisfied()) return inputs.StreamLeft(pipeline, emit);
  SpilledJoin join(inputs, build, pipeline, emit);
  const EarliestError& error = join.Run();
  if (!pipeline.satisfied()) error.RaiseIfAny();
}

}  // namespace qe::vectorized
