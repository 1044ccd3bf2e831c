// A table's rows. Tables are immutable, so a query keeps the snapshot that it was planned on.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/catalog/schema.h"
#include "engine/storage/stored_column.h"

namespace qe {

// Consecutive rows, at least one. No result depends on where a table is cut into segments.
struct Segment {
  explicit Segment(ColumnarBatch batch);

  size_t rows;
  std::vector<StoredColumn> columns;
};
using SegmentPtr = std::shared_ptr<const Segment>;

// Returns a batch without rows, in the representations that the table's segments are made from.
ColumnarBatch EmptyBatchFor(const TableSchema& schema);

class Table {
 public:
  // Works out the statistics.
  Table(TableSchema schema, std::vector<SegmentPtr> segments);

  const TableSchemaPtr& schema() const { return schema_; }
  const std::vector<SegmentPtr>& segments() const { return segments_; }
  uint64_t rows() const { return schema_->statistics->rows; }
  // The row's values in some columns.
  std::vector<Value> At(uint64_t row, std::span<const size_t> columns) const;

  Table WithRows(ColumnarBatch rows) const;
  Table WithSegment(SegmentPtr last) const;
  Table Renamed(std::string name) const;

 private:
  TableSchemaPtr schema_;
  std::vector<SegmentPtr> segments_;
  std::vector<uint64_t> ends_;  // For each segment, how many rows it and those before it have.
};

class SeriesSet;

// What a plan scans.
struct Tables {
  std::map<std::string, Table> by_name;
  std::shared_ptr<const SeriesSet> series;  // For PromQL.
};

}  // namespace qe
