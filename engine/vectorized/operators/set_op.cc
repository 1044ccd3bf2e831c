// Set operations and recursion. UNION ALL streams; the others number whole rows in a KeyTable.
#include "engine/base/limits.h"
#include "engine/vectorized/collector.h"
#include "engine/vectorized/key_table.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {
namespace {

// Some rows of an input, with a vector for each item.
struct Slice {
  std::span<const Vector> columns;
  size_t rows;
  Arena& arena;

  void AppendTo(HeldRows& held, Selection selection, bool canonical) const {
    for (size_t i = 0; i < columns.size(); ++i) {
      FlatColumn& column = held.data.columns[i];
      Vector values = Converted(Gathered(columns[i], selection, arena), column.representation(),
                                selection.count, arena);
      if (canonical) values = Canonical(values, selection.count, arena);
      column.Append(values.values, values.nulls, selection.count);
    }
    held.data.rows += selection.count;
  }
};

// Runs one input on all threads, and then goes through its rows in order.
void ForEachSlice(std::span<const SetItem> items, size_t side, const PhysicalOperator& op,
                  Execution& execution, absl::FunctionRef<void(const Slice&)> visit) {
  const HeldRows held = Collect(op.inputs[side], execution);
  Arena& arena = execution.arenas[0].value;
  std::vector<Vector> columns(items.size());
  for (size_t begin = 0, rows = 0; begin < held.data.rows; begin += rows) {
    const Arena::Scope scope(arena);
    rows = std::min(execution.settings.vector_size, held.data.rows - begin);
    for (size_t i = 0; i < items.size(); ++i)
      columns[i] = ViewOf(*held.Find(items[i].source(side).id()), begin);
    visit({columns, rows, arena});
  }
}

// Makes a table whose key shapes fit the rows of both inputs.
KeyTable TableOfRows(std::span<const SetItem> items, const Operator& op, VectorSettings settings) {
  std::vector<KeyShape> shapes;
  for (const SetItem& item : items) {
    const Facts& left = *op.input(0)->properties().Find(item.source(0).id());
    const Facts& right = *op.input(1)->properties().Find(item.source(1).id());
    shapes.push_back(KeyShape::Of(item.output.type(),
                                  {left.range.Hull(right.range), left.not_null && right.not_null}));
  }
  return {shapes, 0, settings};
}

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

HeldRows IntersectOrExcept(const SetOp& set, const PhysicalOperator& op, Execution& execution) {
  KeyTable table = TableOfRows(set.items, *op.logical, execution.settings);
  std::vector<uint64_t> unused;  // How many right rows, by id.
  ForEachSlice(set.items, 1, op, execution, [&](const Slice& right) {
    const uint32_t* ids = table.Insert(right.columns, right.rows, right.arena);
    unused.resize(table.size());
    for (size_t row = 0; row < right.rows; ++row) ++unused[ids[row]];
  });

  HeldRows kept = NoRows(op.logical->columns(), *op.logical);
  ForEachSlice(set.items, 0, op, execution, [&](const Slice& left) {
    const uint32_t* ids = table.Find(left.columns, left.rows, left.arena);
    auto* keeps = left.arena.Allocate<uint8_t>(left.rows);
    for (size_t row = 0; row < left.rows; ++row) {
      const bool uses_one = ids[row] != KeyTable::kAbsent && unused[ids[row]] > 0;
      if (uses_one) --unused[ids[row]];
      keeps[row] = uses_one == (set.kind == SetKind::kIntersectAll);
    }
    left.AppendTo(kept, SelectMarked(keeps, left.rows, left.arena), /*canonical=*/true);
  });
  return kept;
}

}  // namespace

void Stream(const SetOp& set, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit) {
  if (set.kind == SetKind::kUnionAll) return StreamUnion(set, op, pipeline, emit);
  pipeline.Run(IntersectOrExcept(set, op, pipeline.execution()), emit);
}

void Stream(const Recursive& recursive, const PhysicalOperator& op, Pipeline& pipeline,
            Consumer emit) {
  Execution& execution = pipeline.execution();
  KeyTable seen = TableOfRows(recursive.items, *op.logical, pipeline.execution().settings);
  const auto run = [&](size_t side) {
    HeldRows rows = NoRows(op.logical->columns(), *op.logical);
    ForEachSlice(recursive.items, side, op, execution, [&](const Slice& slice) {
      const Selection kept = recursive.distinct
                                 ? seen.InsertNew(slice.columns, slice.rows, slice.arena)
                                 : Selection{nullptr, slice.rows};
      slice.AppendTo(rows, kept, recursive.distinct);
    });
    return rows;
  };
  if (pipeline.satisfied()) return;
  HeldRows latest = run(0);
  for (uint64_t round = 1; latest.data.rows > 0; ++round) {
    pipeline.Run(latest, emit);
    if (pipeline.satisfied()) return;
    if (round > kMaxRounds) FailRecursingTooLong(op.logical->span());
    const Sharing sharing(execution, recursive.name, latest);
    latest = run(1);
  }
}

}  // namespace qe::vectorized
