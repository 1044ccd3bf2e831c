#include <algorithm>

#include "engine/vectorized/collector.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {
namespace {

struct ScannedColumn {
  ColumnId id;
  size_t ordinal;
  Representation representation;
};

class SegmentBatch final : public Batch {
 public:
  SegmentBatch(const Task& task, std::span<const ScannedColumn> columns, const Segment& segment,
               size_t begin, size_t rows)
      : Batch(task, rows), columns_(columns), segment_(segment), begin_(begin) {}

 private:
  Vector Load(ColumnId id, Selection selection) const override {
    const ScannedColumn& column = *std::ranges::find(columns_, id, &ScannedColumn::id);
    const StoredColumn& stored = segment_.columns[column.ordinal];
    return {column.representation,
            stored.Read(column.representation, begin_, selection.rows, selection.count, arena()),
            stored.nulls() == nullptr ? nullptr
                                      : Gathered(stored.nulls() + begin_, selection, arena())};
  }

  std::span<const ScannedColumn> columns_;
  const Segment& segment_;
  size_t begin_;
};

}  // namespace

void Stream(const Scan& scan, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit) {
  std::vector<ScannedColumn> columns;
  columns.reserve(scan.columns.size());
  for (const Column& column : scan.columns) {
    columns.push_back(
        {column.id(), scan.ordinals[columns.size()], RepresentationOf(column, *op.logical)});
  }
  const std::vector<SegmentPtr>& segments =
      pipeline.execution().tables.by_name.at(scan.table->name).segments();
  std::vector<size_t> sizes(segments.size());
  std::ranges::transform(segments, sizes.begin(), &Segment::rows);
  pipeline.Run(sizes, [&](const Task& task, size_t part, size_t begin, size_t count) {
    SegmentBatch batch(task, columns, *segments[part], begin, count);
    return emit(batch);
  });
}

}  // namespace qe::vectorized
