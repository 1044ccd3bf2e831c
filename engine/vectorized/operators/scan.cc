#include <algorithm>
#include <numeric>

#include "engine/plan/model/find_column.h"
#include "engine/vectorized/held/collector.h"
#include "engine/vectorized/operators/operators.h"
#include "engine/vectorized/operators/scan_filter.h"

namespace qe::vectorized {
namespace {

struct ScannedColumn {
  ColumnId id;
  size_t ordinal;
  Representation representation;
};

// The batch that a reader is at.
class SplitBatch final : public Batch {
 public:
  SplitBatch(const Task& task, std::span<const ScannedColumn> columns, SplitReader& reader,
             size_t rows)
      : Batch(task, rows), columns_(columns), reader_(reader) {}

  std::optional<Coded> Codes(ColumnId id, Selection selection, size_t max_size) const override {
    const ScannedColumn& column = *FindColumnIn(columns_, id, &ScannedColumn::id);
    if (column.representation != Representation::kString) return std::nullopt;
    const std::optional<DictionaryCodes> read =
        reader_.Codes(column.ordinal, selection, max_size, arena());
    if (!read) return std::nullopt;
    const auto size = static_cast<uint32_t>(read->entries.size());
    if (read->nulls == nullptr)
      return Coded{{Representation::kString, read->entries.data()}, size, read->codes};
    // One more entry stands for NULL.
    auto* codes = arena().Allocate<uint32_t>(selection.count);
    for (size_t i = 0; i < selection.count; ++i)
      codes[i] = read->nulls[i] != 0 ? size : read->codes[i];
    auto* entries = arena().Filled(size + size_t{1}, StringRef());
    std::ranges::copy(read->entries, entries);
    auto* nulls = arena().Filled<uint8_t>(size + size_t{1}, 0);
    nulls[size] = 1;
    return Coded{{Representation::kString, entries, nulls}, size + 1, codes};
  }

 private:
  Vector Load(ColumnId id, Selection selection) const override {
    const ScannedColumn& column = *FindColumnIn(columns_, id, &ScannedColumn::id);
    const ColumnValues read =
        reader_.Values(column.ordinal, column.representation, selection, arena());
    return {column.representation, read.values, read.nulls};
  }

  std::span<const ScannedColumn> columns_;
  SplitReader& reader_;
};

}  // namespace

void Stream(const physical::Scan& /*scan*/, const PhysicalOperator& op, Pipeline& pipeline,
            Consumer emit) {
  StreamScan(op, ScanFilter(op, pipeline.execution()), pipeline, emit);
}

void StreamScan(const PhysicalOperator& op, const ScanFilter& filter, Pipeline& pipeline,
                Consumer emit) {
  const auto& scan = std::get<physical::Scan>(op.method);
  std::vector<ScannedColumn> columns;
  std::vector<size_t> ordinals;
  std::vector<FieldSelection> fields;
  for (size_t i = 0; i < scan.columns.size(); ++i) {
    const Column& column = scan.columns[i];
    if (FindColumnIn(op.live, column.id(), &Column::id) == nullptr) continue;
    columns.push_back({column.id(), scan.ordinals[i], RepresentationOf(column, *op.logical)});
    ordinals.push_back(scan.ordinals[i]);
    fields.push_back(scan.fields[i]);
  }
  const Table& table = pipeline.execution().tables.by_name.at(scan.table->name);
  const TableSource& source = *table.source();
  std::vector<size_t> sizes(source.splits());
  for (size_t split = 0; split < sizes.size(); ++split)
    sizes[split] = filter.RulesOut(source, split) ? 0 : source.RowsIn(split);
  NoteReading(table.rows() - std::reduce(sizes.begin(), sizes.end()));

  // Threads share no split in which each would have to decode all the rows before its own.
  const bool can_share =
      std::ranges::all_of(ordinals, [&](size_t column) { return source.CanSkipRowsOf(column); });
  const std::vector<Morsel> morsels =
      pipeline.Cut(sizes, can_share ? source.least_morsel_rows() : table.rows());
  pipeline.RunMorsels(morsels.size(), [&](const Task& task, size_t index) {
    const Morsel& morsel = morsels[index];
    const ScanFilter::Ranges ranges = filter.RangesToTest(source, morsel.part);
    const std::unique_ptr<SplitReader> reader = source.OpenFields(morsel.part, ordinals, fields);
    pipeline.InBatches(task, morsel.begin, morsel.end, [&](size_t begin, size_t count) {
      reader->MoveTo(begin, count);
      SplitBatch batch(task, columns, *reader, count);
      return EmitThenRaise(batch, filter.Passing(ranges, *reader, batch), nullptr, emit);
    });
    NoteReading(morsel.end - morsel.begin);
  });
}

}  // namespace qe::vectorized
