#include "engine/storage/table.h"

#include <algorithm>

namespace qe {
namespace {

constexpr size_t kMaxMergedRows = 1 << 16;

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

Table::Table(TableSchema schema, std::vector<SegmentPtr> segments)
    : segments_(std::move(segments)) {
  schema.trusted.reset();
  TableStatistics& statistics = schema.statistics.emplace();
  for (const SegmentPtr& segment : segments_) ends_.push_back(statistics.rows += segment->rows);
  for (size_t i = 0; i < schema.columns.size(); ++i) {
    ColumnSummary summary;
    for (const SegmentPtr& segment : segments_) summary.Extend(segment->columns[i].summary());
    statistics.columns.push_back(summary.Statistics());
  }
  schema_ = std::make_shared<const TableSchema>(std::move(schema));
}

std::vector<Value> Table::At(uint64_t row, std::span<const size_t> columns) const {
  const size_t index = std::ranges::upper_bound(ends_, row) - ends_.begin();
  const Segment& segment = *segments_[index];
  std::vector<Value> values;
  values.reserve(columns.size());
  for (const size_t column : columns)
    values.push_back(segment.columns[column].At(row + segment.rows - ends_[index]));
  return values;
}

Table Table::WithRows(ColumnarBatch rows) const {
  if (rows.rows == 0) return *this;
  // A query holds a DECIMAL in as few bits as its own range needs, but segments must all agree.
  for (size_t i = 0; i < rows.columns.size(); ++i) {
    FlatColumn converted(RepresentationOf(schema_->columns[i].type));
    if (converted.representation() == rows.columns[i].representation()) continue;
    converted.Reserve(rows.rows);
    for (size_t row = 0; row < rows.rows; ++row) converted.PushValue(rows.columns[i].At(row));
    rows.columns[i] = std::move(converted);
  }
  return WithSegment(std::make_shared<const Segment>(std::move(rows)));
}

Table Table::WithSegment(SegmentPtr last) const {
  std::vector<SegmentPtr> segments = segments_;
  // Merging like a binary counter keeps segments few, and copies each row only log n times.
  while (!segments.empty() && segments.back()->rows < 2 * last->rows &&
         segments.back()->rows + last->rows <= kMaxMergedRows) {
    last = Merged(*schema_, *segments.back(), *last);
    segments.pop_back();
  }
  segments.push_back(std::move(last));
  return {*schema_, std::move(segments)};
}

Table Table::Renamed(std::string name) const {
  TableSchema schema = *schema_;
  schema.name = std::move(name);
  Table renamed = *this;
  renamed.schema_ = std::make_shared<const TableSchema>(std::move(schema));
  return renamed;
}

}  // namespace qe
