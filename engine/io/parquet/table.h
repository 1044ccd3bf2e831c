// Parquet files as one table, which is read only as far as queries need it. A split is a row group.
#pragma once

#include <memory>
#include <vector>

#include "engine/base/thread_pool.h"
#include "engine/catalog/file_source.h"
#include "engine/io/files/partitions.h"
#include "engine/io/parquet/columns.h"
#include "engine/io/parquet/conversion.h"
#include "engine/storage/table_source.h"

namespace qe {

class ParquetTable final : public TableSource {
 public:
  // Reads the footers. If `declared` has columns, the table has just those, found by name.
  // Otherwise it has those of the files, and then the partition columns that the files lack. Of
  // the options, `types` and `exact` matter here. Of the constraints, only NOT NULL is enforced.
  ParquetTable(const std::vector<std::string>& paths,
               const std::vector<PartitionColumn>& partitions, TableSchema declared,
               const FileSource& source, ThreadPool& pool);

  // The schema's statistics hold for every file, whatever is read. A column that is refused is a
  // VARCHAR there, unless it was declared.
  const TableSchema& schema() const { return schema_; }
  // Null for a partition column, and for one to which no file gives a type.
  const ParquetFile* FileThatTypes(size_t column) const;
  // Whether the files that have values for the column all give it the table's name and type, and
  // no other file takes it from a folder.
  bool IsStoredAlike(size_t column) const;

  size_t splits() const override { return splits_.size(); }
  size_t RowsIn(size_t split) const override { return GroupOf(split).rows; }
  ColumnBounds BoundsOf(size_t split, size_t column) const override;
  size_t least_morsel_rows() const override;
  bool CanSkipRowsOf(size_t column) const override { return !columns_[column].is_stored_nested; }
  std::unique_ptr<SplitReader> Open(size_t split, std::span<const size_t> columns) const override;
  std::unique_ptr<SplitReader> OpenFields(size_t split, std::span<const size_t> columns,
                                          std::span<const FieldSelection> fields) const override;
  SampleShape sample_shape() const override { return {8, 1 << 16}; }
  uint64_t BytesIn(size_t split, size_t column) const override;
  std::optional<Error> RefusalOf(size_t column) const override { return columns_[column].refusal; }

 private:
  struct Split {
    size_t file;
    size_t row_group;
  };
  // Where a column of the schema gets its values.
  struct Column {
    std::vector<int> fields;  // As in MatchedColumn.
    // For a partition column, the value in each file that lacks the field. Otherwise it is empty.
    std::vector<Value> folder_values;
    bool is_exact;
    std::optional<Error> refusal;
    bool is_stored_nested = false;  // In any file.
  };

  void AddColumn(const parquet::MatchedColumn& found, const PartitionColumn* partition,
                 bool is_declared, bool is_exact);
  void RequireAgreement(size_t split, int field, const PartitionColumn& partition) const;
  void RequireNoNull(size_t split, size_t column) const;
  ColumnStatistics StatisticsOf(size_t column) const;
  double EstimateDistinct(size_t column) const;

  const ParquetFile::RowGroup& GroupOf(size_t split) const {
    return files_[splits_[split].file]->row_groups()[splits_[split].row_group];
  }
  // Null if the column has one value in all of the file, which ConstantOf then gives.
  const ParquetFile::Field* FieldOf(size_t file, size_t column) const;
  const Value& ConstantOf(size_t file, size_t column) const;
  parquet::Conversion ConversionOf(const ParquetFile::Field& field, size_t column) const;

  std::vector<std::unique_ptr<ParquetFile>> files_;
  std::vector<Split> splits_;
  TableSchema schema_;
  std::vector<Column> columns_;
  const Value null_;
};

}  // namespace qe
