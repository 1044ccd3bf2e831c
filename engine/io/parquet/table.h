// Parquet files as one table, which is read only as far as queries need it.
#pragma once

#include <deque>
#include <mutex>
#include <set>

#include "engine/base/thread_pool.h"
#include "engine/io/files/partitions.h"
#include "engine/io/parquet/file.h"
#include "engine/storage/table.h"

namespace qe {

class ParquetTable final : public TableSource {
 public:
  struct RowGroup {
    uint64_t rows;
    std::vector<const ChunkStatistics*> chunks;  // In the table's order.
  };

  // Reads the footers. The files must have the same columns, in any order. The partition columns
  // that they lack come after those.
  ParquetTable(const std::vector<std::string>& paths,
               const std::vector<PartitionColumn>& partitions, ThreadPool& pool);

  // The schema's statistics hold for every file, whatever is read. It has no name, and a column of
  // a type that qe lacks is a VARCHAR there.
  const TableSchema& schema() const { return schema_; }
  bool Supports(size_t column) const { return refusals_[column].empty(); }
  void RequireSupported(size_t column) const;
  // Null for a partition column, and for one to which no file gives a type.
  const ParquetFile* FileThatTypes(size_t column) const { return typed_by_[column]; }

  // Only `columns` have values.
  SegmentPtr ReadSegment(size_t split, std::span<const size_t> columns) const;

  size_t splits() const override { return parts_.size(); }
  size_t RowsIn(size_t split) const override { return parts_[split].group.rows; }
  ColumnBounds BoundsOf(size_t split, size_t column) const override;
  size_t least_morsel_rows() const override { return SIZE_MAX; }
  std::unique_ptr<SplitReader> Open(size_t split, std::span<const size_t> columns) const override;
  std::optional<Error> RefusalOf(size_t column) const override;

 private:
  struct Part {
    size_t file;
    size_t index;  // In that file.
    RowGroup group;
  };
  using Pieces = std::vector<std::vector<StoredColumn>>;  // By column, then by segment.

  void MatchColumns(const ParquetFile& file);
  void AddPartitionColumn(const PartitionColumn& partition);
  void RequireAgreement(size_t column, const PartitionColumn& partition) const;
  ColumnStatistics StatisticsOf(size_t column) const;
  Pieces Read(const Part& part, std::span<const size_t> columns) const;

  std::vector<std::unique_ptr<ParquetFile>> files_;
  std::vector<std::vector<int>> fields_;  // For each file, the field that has each stored column.
  TableSchema schema_;
  std::vector<std::string> refusals_;
  std::vector<const ParquetFile*> typed_by_;  // For each column; null while it has only NULLs.
  std::vector<Part> parts_;
  // The value of a partition column in a row group is both its least and its greatest.
  std::deque<ChunkStatistics> partition_chunks_;
};

}  // namespace qe
