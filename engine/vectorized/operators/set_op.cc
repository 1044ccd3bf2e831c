// Set operations. UNION ALL streams. For the others, both inputs are partitioned by whole rows, and
// in each partition a KeyTable counts the right rows that left rows have not yet used up.
#include <algorithm>

#include "engine/vectorized/held/collector.h"
#include "engine/vectorized/held/order_restorer.h"
#include "engine/vectorized/held/partitions.h"
#include "engine/vectorized/key_table.h"
#include "engine/vectorized/operators/operators.h"
#include "engine/vectorized/operators/set_items.h"

namespace qe::vectorized {
namespace {

void StreamUnion(const SetOp& set, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit) {
  for (const size_t side : {0, 1}) {
    std::vector<Renamed> renamed;
    renamed.reserve(set.items.size());
    for (const SetItem& item : set.items) {
      renamed.push_back(
          {item.output.id(), item.source(side).id(), RepresentationOf(item.output, *op.logical)});
    }
    Stream(op.inputs[side], pipeline, [&](Batch& batch) {
      RenamedBatch united(batch, renamed);
      return emit(united);
    });
    if (pipeline.satisfied()) return;
  }
}

class CountingSetOp {
 public:
  CountingSetOp(const SetOp& set, const PhysicalOperator& op, Execution& execution)
      : set_(set), op_(op), execution_(execution), shapes_(ShapesOfRows(set.items, *op.logical)) {
    for (const SetItem& item : set.items) {
      outputs_.push_back(item.output);
      renamed_.push_back(
          {item.output.id(), item.output.id(), RepresentationOf(item.output, *op.logical)});
    }
    renamed_.push_back({kPosition, kPosition, Representation::kInt64});
  }

  void Run(Pipeline& pipeline, Consumer emit) const {
    const auto most_rows = [&](size_t side) {
      return op_.logical->input(side)->properties().max_rows;
    };
    const size_t count = PartitionsFor(most_rows(0) + most_rows(1), Room(execution_.threads()));
    std::vector<std::vector<Partition>> inputs;
    for (const size_t side : {1, 0}) inputs.push_back(Partitioned(side, count));
    OrderRestorer output(op_, /*holds_back=*/false, pipeline, emit);
    ForEachShare(std::move(inputs), KeyTable::kGrowingBytesPerKey, output.pipeline(),
                 [&](const ShareTask& task, const Share& share) {
                   Match(task.task, share[0], share[1], output);
                 });
    std::move(output).Finish();
  }

 private:
  std::vector<Partition> Partitioned(size_t side, size_t count) const {
    std::vector<Representation> arrays(shapes_.size());
    std::ranges::transform(shapes_, arrays.begin(), &KeyShape::representation);
    Partitioner partitioner(arrays, count, Room(execution_.threads()), execution_.pool.size());
    const KeyPacker packer(shapes_);
    Pipeline pipeline(execution_);
    Stream(op_.inputs[side], pipeline, [&](Batch& batch) {
      Arena& arena = batch.arena();
      const std::span row(arena.Allocate<Vector>(arrays.size()), arrays.size());
      for (size_t i = 0; i < row.size(); ++i) {
        const Vector values = batch.Get(set_.items[i].source(side).id());
        row[i] = Canonical(Converted(values, arrays[i], batch.rows(), arena), batch.rows(), arena);
      }
      partitioner.Add(batch.task(), row, HashesOf(packer, row, batch.rows(), arena), batch.rows());
      return true;
    });
    return std::move(partitioner).Finish();
  }

  void Match(const Task& task, const Partition& right, const Partition& left,
             OrderRestorer& output) const {
    Arena& arena = task.arena;
    const auto keys_of = [&](const ArrayRows& rows) {
      return rows.GetAll(arena).first(shapes_.size());
    };
    KeyTable table(shapes_, 0, execution_.settings);
    CountedVector<uint64_t> unused;  // How many right rows, by id.
    right.Read(execution_.settings.vector_size, arena, [&](const ArrayRows& rows) {
      const uint32_t* ids = table.Insert(keys_of(rows), rows.size(), arena);
      unused.resize(table.size());
      for (size_t row = 0; row < rows.size(); ++row) ++unused[ids[row]];
      return true;
    });
    left.Read(execution_.settings.vector_size, arena, [&](const ArrayRows& rows) {
      const uint32_t* ids = table.Find(keys_of(rows), rows.size(), arena);
      auto* keeps = arena.Allocate<uint8_t>(rows.size());
      for (size_t row = 0; row < rows.size(); ++row) {
        const bool uses_one = ids[row] != KeyTable::kAbsent && unused[ids[row]] > 0;
        if (uses_one) --unused[ids[row]];
        keeps[row] = uses_one == (set_.kind == SetKind::kIntersectAll);
      }
      const HeldBatch kept(task, {outputs_, rows.data}, rows.begin,
                           SelectMarked(keeps, rows.size(), arena));
      RenamedBatch narrowed(kept, renamed_);
      if (kept.rows() > 0) output.Add(narrowed);
      return true;
    });
  }

  const SetOp& set_;
  const PhysicalOperator& op_;
  Execution& execution_;
  std::vector<KeyShape> shapes_;
  std::vector<Column> outputs_;
  std::vector<Renamed> renamed_;  // The output may be held more narrowly than the keys.
};

}  // namespace

void Stream(const SetOp& set, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit) {
  if (set.kind == SetKind::kUnionAll) return StreamUnion(set, op, pipeline, emit);
  CountingSetOp(set, op, pipeline.execution()).Run(pipeline, emit);
}

}  // namespace qe::vectorized
