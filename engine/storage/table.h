// A table's rows. Tables are immutable, so a query keeps the snapshot that it was planned on.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/base/thread_pool.h"
#include "engine/catalog/schema.h"
#include "engine/storage/stored_column.h"
#include "engine/storage/table_source.h"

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

class TableSample;

// A schema, and a source of rows that fit it.
class Table {
 public:
  // A table in memory. It works out the statistics.
  explicit Table(TableSchema schema, std::vector<SegmentPtr> segments = {});
  // The schema's statistics must hold for the source's rows.
  Table(TableSchema schema, std::shared_ptr<const TableSource> source);
  // A table that can be planned on, but not read. Asking for its rows throws `refusal`.
  static Table WithoutRows(TableSchema schema, Error refusal);

  const TableSchemaPtr& schema() const { return schema_; }
  uint64_t rows() const { return schema_->statistics->rows; }
  bool has_rows() const { return source_ != nullptr; }
  const std::shared_ptr<const TableSource>& source() const;

  // Goes through the rows in order, for as long as `visit` returns true.
  using VisitRow = absl::FunctionRef<bool(std::vector<Value>& row)>;
  void ForEachRow(std::span<const size_t> columns, VisitRow visit) const;
  void ForEachRow(VisitRow visit) const;

  // Null without rows.
  const std::shared_ptr<const TableSample>& sample() const { return sample_; }

  Table Renamed(std::string name) const;
  // The same rows, under a schema that differs only in what it says of them.
  Table WithSchema(TableSchema schema) const;
  // Reads all the rows, unless they are in memory already.
  Table InMemory(ThreadPool& pool) const;

  // The remaining methods are for a table in memory.
  const std::vector<SegmentPtr>& segments() const;
  // The row's values in some columns.
  std::vector<Value> At(uint64_t row, std::span<const size_t> columns) const;
  Table WithRows(ColumnarBatch rows) const;
  SegmentPtr SegmentOf(ColumnarBatch rows) const;  // Encodes them for WithSegments.
  Table WithSegments(std::span<const SegmentPtr> more) const;
  // `rows` are in rising order. The segments that have none of them are shared with this table.
  Table Without(std::span<const uint64_t> rows, ThreadPool& pool) const;

 private:
  class Segments;

  const Segments& in_memory() const;

  TableSchemaPtr schema_;
  std::shared_ptr<const TableSource> source_;
  std::shared_ptr<const TableSample> sample_;
  const Segments* segments_ = nullptr;  // The source, if that is in memory.
  std::shared_ptr<const Error> refusal_;
};

class SeriesStorage;

// What a plan scans.
struct Tables {
  std::map<std::string, Table> by_name;
  std::shared_ptr<const SeriesStorage> series;  // For PromQL.
};

}  // namespace qe
