// Some rows of a table, for the planner to try its conditions on.
//
// A small table is its own sample. Of a large one, the rows are chosen by their numbers alone, so
// the sample is the same on every run. A column is read when it is first asked for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "engine/catalog/schema.h"
#include "engine/storage/stored_column.h"
#include "engine/storage/table_source.h"

namespace qe {

class TableSample final : public TableSource {
 public:
  static constexpr uint64_t kMostWholeRows = 1 << 17;
  static constexpr uint64_t kSampledRows = 1 << 13;

  TableSample(TableSchemaPtr schema, std::shared_ptr<const TableSource> source,
              uint64_t most_whole_rows = kMostWholeRows)
      : schema_(std::move(schema)), source_(std::move(source)), most_whole_rows_(most_whole_rows) {}

  uint64_t rows() const { return is_whole() ? table_rows() : kSampledRows; }
  // False if the column would take too long to read, or the sample would misrepresent it.
  bool Has(size_t column) const;

  size_t splits() const override { return is_whole() ? source_->splits() : 1; }
  size_t RowsIn(size_t split) const override {
    return is_whole() ? source_->RowsIn(split) : rows();
  }
  ColumnBounds BoundsOf(size_t /*split*/, size_t /*column*/) const override { return {}; }
  size_t least_morsel_rows() const override { return kMostWholeRows; }
  std::unique_ptr<SplitReader> Open(size_t split, std::span<const size_t> columns) const override;

 private:
  // The sample's rows in one split of the table, in rising order.
  struct Picks {
    size_t split;
    std::vector<uint64_t> rows;
  };

  uint64_t table_rows() const { return schema_->statistics->rows; }
  bool is_whole() const { return table_rows() <= most_whole_rows_; }
  // The caller of these two holds the mutex.
  const std::vector<Picks>& picks() const;
  void Load(const std::vector<size_t>& columns) const;
  bool IsClustered(size_t split, size_t column) const;

  TableSchemaPtr schema_;
  std::shared_ptr<const TableSource> source_;
  uint64_t most_whole_rows_;
  mutable std::mutex mutex_;
  mutable std::vector<Picks> picks_;
  mutable std::map<size_t, std::shared_ptr<const StoredColumn>> loaded_;
};

}  // namespace qe
