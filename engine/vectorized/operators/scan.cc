#include <algorithm>

#include "engine/plan/model/find_column.h"
#include "engine/vectorized/collector.h"
#include "engine/vectorized/operators/operators.h"
#include "engine/vectorized/operators/scan_filter.h"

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

  std::optional<Coded> Codes(ColumnId id, Selection selection, size_t max_size) const override {
    const ScannedColumn& column = *FindColumnIn(columns_, id, &ScannedColumn::id);
    const StoredColumn& stored = segment_.columns[column.ordinal];
    const auto size = static_cast<uint32_t>(stored.dictionary().size());
    if (column.representation != Representation::kString || !stored.has_codes() || size > max_size)
      return std::nullopt;
    auto* codes = arena().Allocate<uint32_t>(selection.count);
    stored.WithCodes([&](const auto* all) {
      std::copy_n(Gathered(all + begin_, selection, arena()), selection.count, codes);
    });
    if (stored.nulls() == nullptr) return Coded{ViewOf(stored.dictionary()), size, codes};
    // One more entry stands for NULL.
    for (size_t i = 0; i < selection.count; ++i)
      codes[i] = stored.nulls()[begin_ + selection[i]] != 0 ? size : codes[i];
    auto* entries = arena().Filled(size + size_t{1}, StringRef());
    std::copy_n(stored.dictionary().values<StringRef>(), size, entries);
    auto* nulls = arena().Filled<uint8_t>(size + size_t{1}, 0);
    nulls[size] = 1;
    return Coded{{Representation::kString, entries, nulls}, size + 1, codes};
  }

 private:
  Vector Load(ColumnId id, Selection selection) const override {
    const ScannedColumn& column = *FindColumnIn(columns_, id, &ScannedColumn::id);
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

void Stream(const Scan& /*scan*/, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit) {
  StreamScan(op, ScanFilter(op, pipeline.execution()), pipeline, emit);
}

void StreamScan(const PhysicalOperator& op, const ScanFilter& filter, Pipeline& pipeline,
                Consumer emit) {
  const Scan& scan = std::get<Scan>(op.method);
  std::vector<ScannedColumn> columns;
  columns.reserve(scan.columns.size());
  for (const Column& column : scan.columns) {
    columns.push_back(
        {column.id(), scan.ordinals[columns.size()], RepresentationOf(column, *op.logical)});
  }
  const std::vector<SegmentPtr>& segments =
      pipeline.execution().tables.by_name.at(scan.table->name).segments();
  std::vector<size_t> sizes(segments.size());
  std::ranges::transform(segments, sizes.begin(), [&](const SegmentPtr& segment) {
    return filter.RulesOut(*segment) ? 0 : segment->rows;
  });
  pipeline.Run(sizes, [&](const Task& task, size_t part, size_t begin, size_t count) {
    SegmentBatch batch(task, columns, *segments[part], begin, count);
    return EmitThenRaise(batch, filter.Passing(*segments[part], begin, batch), nullptr, emit);
  });
}

}  // namespace qe::vectorized
