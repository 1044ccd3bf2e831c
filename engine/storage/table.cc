#include "engine/storage/table.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "engine/base/watch.h"
#include "engine/storage/stored_reader.h"
#include "engine/storage/table_sample.h"

namespace qe {
namespace {

constexpr size_t kMaxMergedRows = 1 << 16;

constexpr size_t kRowsAtOnce = 2048;

std::vector<size_t> EveryColumnOf(const TableSchema& schema) {
  std::vector<size_t> columns(schema.columns.size());
  std::iota(columns.begin(), columns.end(), 0);
  return columns;
}

Value ValueAt(ColumnValues column, Representation held_as, size_t row) {
  if (column.nulls != nullptr && column.nulls[row] != 0) return {};
  return Dispatch(held_as,
                  [&]<typename T>() { return ToValue(static_cast<const T*>(column.values)[row]); });
}

std::vector<SegmentPtr> SegmentsOf(SplitReader& reader, size_t rows, const TableSchema& schema) {
  std::vector<SegmentPtr> segments;
  Arena arena;
  ColumnarBatch batch = EmptyBatchFor(schema);
  for (size_t begin = 0; begin < rows; begin += kRowsAtOnce) {
    const Arena::Scope scope(arena);
    const size_t count = std::min(kRowsAtOnce, rows - begin);
    reader.MoveTo(begin, count);
    for (size_t i = 0; i < batch.columns.size(); ++i) {
      FlatColumn& column = batch.columns[i];
      const ColumnValues read = reader.Values(i, column.representation(), {nullptr, count}, arena);
      column.Append(read.values, read.nulls, count);
    }
    batch.rows += count;
    if (batch.rows >= kMaxMergedRows || begin + count == rows)
      segments.push_back(
          std::make_shared<const Segment>(std::exchange(batch, EmptyBatchFor(schema))));
  }
  return segments;
}

// A query holds a DECIMAL in as few bits as its own range needs, but segments must all agree.
ColumnarBatch AsStored(ColumnarBatch rows, const TableSchema& schema) {
  for (size_t i = 0; i < rows.columns.size(); ++i) {
    FlatColumn converted(RepresentationOf(schema.columns[i].type));
    if (converted.representation() == rows.columns[i].representation()) continue;
    converted.Reserve(rows.rows);
    for (size_t row = 0; row < rows.rows; ++row) converted.PushValue(rows.columns[i].At(row));
    rows.columns[i] = std::move(converted);
  }
  return rows;
}

// `removed` are numbered as in the table, where the segment starts at row `first`. A segment that
// loses few rows is cut up, so that the next few cost less to remove.
std::vector<SegmentPtr> RestOf(const Segment& segment, uint64_t first,
                               std::span<const uint64_t> removed, const TableSchema& schema) {
  constexpr size_t kPieceRows = 4096;
  CountedVector<uint32_t> kept;
  kept.reserve(segment.rows - removed.size());
  for (size_t row = 0, next = 0; row < segment.rows; ++row) {
    if (next < removed.size() && removed[next] == first + row) {
      ++next;
    } else {
      kept.push_back(row);
    }
  }
  const size_t step = removed.size() * kPieceRows <= segment.rows ? kPieceRows : segment.rows;
  std::vector<SegmentPtr> pieces;
  Arena arena;
  for (size_t begin = 0; begin < kept.size(); begin += step) {
    const Arena::Scope scope(arena);
    const Selection rows{&kept[begin], std::min(step, kept.size() - begin)};
    ColumnarBatch batch = EmptyBatchFor(schema);
    batch.rows = rows.count;
    for (size_t i = 0; i < batch.columns.size(); ++i) {
      const StoredColumn& stored = segment.columns[i];
      batch.columns[i].Append(
          stored.Read(batch.columns[i].representation(), 0, rows.rows, rows.count, arena),
          Gathered(stored.nulls(), rows, arena), rows.count);
    }
    pieces.push_back(std::make_shared<const Segment>(std::move(batch)));
  }
  return pieces;
}

std::vector<SegmentPtr> Concatenated(const std::vector<std::vector<SegmentPtr>>& lists) {
  std::vector<SegmentPtr> segments;
  for (const std::vector<SegmentPtr>& some : lists)
    segments.insert(segments.end(), some.begin(), some.end());
  return segments;
}

SegmentPtr Merged(const TableSchema& schema, const Segment& first, const Segment& second) {
  ColumnarBatch batch = EmptyBatchFor(schema);
  for (const Segment* segment : {&first, &second}) {
    for (size_t i = 0; i < batch.columns.size(); ++i)
      segment->columns[i].DecodeInto(batch.columns[i]);
    batch.rows += segment->rows;
  }
  return std::make_shared<const Segment>(std::move(batch));
}

}  // namespace

Segment::Segment(ColumnarBatch batch) : rows(batch.rows) {
  columns.reserve(batch.columns.size());
  for (FlatColumn& column : batch.columns) columns.emplace_back(std::move(column));
}

ColumnarBatch EmptyBatchFor(const TableSchema& schema) {
  ColumnarBatch batch;
  for (const ColumnDefinition& column : schema.columns) {
    batch.columns.emplace_back(RepresentationOf(column.type));
  }
  return batch;
}

class Table::Segments final : public TableSource {
 public:
  Segments(const TableSchema& schema, std::vector<SegmentPtr> segments)
      : list(std::move(segments)), ends(list.size()), types(schema.columns.size()) {
    std::ranges::transform(schema.columns, types.begin(), &ColumnDefinition::type);
    for (size_t i = 0, rows = 0; i < list.size(); ++i) ends[i] = rows += list[i]->rows;
  }

  size_t splits() const override { return list.size(); }
  size_t RowsIn(size_t split) const override { return list[split]->rows; }
  size_t least_morsel_rows() const override { return 1; }

  ColumnBounds BoundsOf(size_t split, size_t column) const override {
    return list[split]->columns[column].summary().Bounds(types[column]);
  }

  std::unique_ptr<SplitReader> Open(size_t split, std::span<const size_t> columns) const override {
    std::vector<std::shared_ptr<const StoredColumn>> stored(types.size());
    for (const size_t column : columns)
      stored[column] = {list[split], &list[split]->columns[column]};
    return ReaderOf(std::move(stored));
  }

  std::vector<SegmentPtr> list;
  std::vector<uint64_t> ends;  // For each segment, how many rows it and those before it have.
  std::vector<DataType> types;
};

Table::Table(TableSchema schema, std::vector<SegmentPtr> segments) {
  auto source = std::make_shared<const Segments>(schema, std::move(segments));
  segments_ = source.get();
  schema.trusted.reset();
  TableStatistics& statistics = schema.statistics.emplace();
  statistics.rows = source->ends.empty() ? 0 : source->ends.back();
  for (size_t i = 0; i < schema.columns.size(); ++i) {
    ColumnSummary summary;
    for (const SegmentPtr& segment : source->list) summary.Extend(segment->columns[i].summary());
    statistics.columns.push_back(summary.Statistics());
  }
  schema_ = std::make_shared<const TableSchema>(std::move(schema));
  source_ = std::move(source);
  sample_ = std::make_shared<const TableSample>(schema_, source_);
}

Table::Table(TableSchema schema, std::shared_ptr<const TableSource> source)
    : schema_(std::make_shared<const TableSchema>(std::move(schema))),
      source_(std::move(source)),
      sample_(source_ == nullptr ? nullptr
                                 : std::make_shared<const TableSample>(schema_, source_)) {}

Table Table::WithoutRows(TableSchema schema, Error refusal) {
  Table table(std::move(schema), std::shared_ptr<const TableSource>());
  table.refusal_ = std::make_shared<const Error>(std::move(refusal));
  return table;
}

const std::shared_ptr<const TableSource>& Table::source() const {
  if (source_ == nullptr) throw Error(*refusal_);
  return source_;
}

void Table::ForEachRow(std::span<const size_t> columns, VisitRow visit) const {
  Arena arena;
  std::vector<Value> row;
  std::vector<ColumnValues> batch(columns.size());
  const auto held_as = [&](size_t i) {
    return RepresentationOf(schema_->columns[columns[i]].type);
  };
  for (size_t split = 0; split < source()->splits(); ++split) {
    const std::unique_ptr<SplitReader> reader = source_->Open(split, columns);
    for (size_t begin = 0, end = source_->RowsIn(split); begin < end; begin += kRowsAtOnce) {
      const Arena::Scope scope(arena);
      const size_t count = std::min(kRowsAtOnce, end - begin);
      reader->MoveTo(begin, count);
      for (size_t i = 0; i < columns.size(); ++i)
        batch[i] = reader->Values(columns[i], held_as(i), {nullptr, count}, arena);
      for (size_t at = 0; at < count; ++at) {
        Checkpoint();
        row.resize(columns.size());
        for (size_t i = 0; i < columns.size(); ++i) row[i] = ValueAt(batch[i], held_as(i), at);
        if (!visit(row)) return;
      }
    }
  }
}

void Table::ForEachRow(VisitRow visit) const { ForEachRow(EveryColumnOf(*schema_), visit); }

Table Table::InMemory(ThreadPool& pool) const {
  if (segments_ != nullptr) return *this;
  const std::vector<size_t> columns = EveryColumnOf(*schema_);
  for (const size_t column : columns) {
    if (const std::optional<Error> refusal = source()->RefusalOf(column)) throw Error(*refusal);
  }
  std::vector<std::vector<SegmentPtr>> by_split(source()->splits());
  pool.ForEach(by_split.size(), [&](size_t split, size_t /*worker*/) {
    by_split[split] = SegmentsOf(*source_->Open(split, columns), source_->RowsIn(split), *schema_);
  });
  return Table(*schema_, Concatenated(by_split));
}

const Table::Segments& Table::in_memory() const {
  Check(segments_ != nullptr, "the table is in memory");
  return *segments_;
}

const std::vector<SegmentPtr>& Table::segments() const { return in_memory().list; }

std::vector<Value> Table::At(uint64_t row, std::span<const size_t> columns) const {
  const std::vector<uint64_t>& ends = in_memory().ends;
  const size_t index = std::ranges::upper_bound(ends, row) - ends.begin();
  const Segment& segment = *segments_->list[index];
  std::vector<Value> values;
  values.reserve(columns.size());
  for (const size_t column : columns)
    values.push_back(segment.columns[column].At(row + segment.rows - ends[index]));
  return values;
}

SegmentPtr Table::SegmentOf(ColumnarBatch rows) const {
  return std::make_shared<const Segment>(AsStored(std::move(rows), *schema_));
}

Table Table::WithRows(ColumnarBatch rows) const {
  return rows.rows == 0 ? *this : WithSegments(std::array{SegmentOf(std::move(rows))});
}

Table Table::WithSegments(std::span<const SegmentPtr> more) const {
  std::vector<SegmentPtr> segments = in_memory().list;
  segments.insert(segments.end(), more.begin(), more.end());
  // Merging like a binary counter keeps segments few, and copies each row only log n times.
  while (segments.size() > 1 && !more.empty()) {
    const Segment& last = *segments.back();
    SegmentPtr& before = segments[segments.size() - 2];
    if (before->rows >= 2 * last.rows || before->rows + last.rows > kMaxMergedRows) break;
    before = Merged(*schema_, *before, last);
    segments.pop_back();
  }
  return Table(*schema_, std::move(segments));
}

Table Table::Without(std::span<const uint64_t> rows, ThreadPool& pool) const {
  const Segments& old = in_memory();
  std::vector<std::vector<SegmentPtr>> rests(old.list.size());
  std::vector<size_t> changed;
  const auto first_of = [&](size_t index) { return old.ends[index] - old.list[index]->rows; };
  const auto removed_from = [&](size_t index) {
    return std::span(std::ranges::lower_bound(rows, first_of(index)),
                     std::ranges::lower_bound(rows, old.ends[index]));
  };
  for (size_t index = 0; index < rests.size(); ++index) {
    if (removed_from(index).empty()) {
      rests[index] = {old.list[index]};
    } else {
      changed.push_back(index);
    }
  }
  pool.ForEach(changed.size(), [&](size_t i, size_t /*worker*/) {
    const size_t index = changed[i];
    rests[index] = RestOf(*old.list[index], first_of(index), removed_from(index), *schema_);
  });
  return Table(*schema_, Concatenated(rests));
}

Table Table::Renamed(std::string name) const {
  TableSchema schema = *schema_;
  schema.name = std::move(name);
  return WithSchema(std::move(schema));
}

Table Table::WithSchema(TableSchema schema) const {
  Table table = *this;
  table.schema_ = std::make_shared<const TableSchema>(std::move(schema));
  return table;
}

}  // namespace qe
