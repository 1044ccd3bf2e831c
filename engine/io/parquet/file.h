// One Parquet file: what its footer says, and its row groups on demand.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/io/arrow/fields.h"
#include "engine/io/files/file_version.h"
#include "engine/io/parquet/abi.h"
#include "engine/storage/flat_column.h"

namespace qe {

// What the footer says of one column in one row group.
struct ChunkStatistics {
  std::optional<uint64_t> nulls;
  // Every value but NaN lies between these. Both are NULL if they are unknown.
  Value min;
  Value max;
  // Roughly how many distinct values there are, if they are few.
  std::optional<double> few_values;
};

// A fault of the file is an `input` error that names it.
class ParquetFile {
 public:
  using Field = ArrowField;
  struct RowGroup {
    uint64_t first_row;
    uint64_t rows;
    std::vector<ChunkStatistics> chunks;
  };

  // Reads only the footer. The file is not kept open, since a glob may match thousands.
  explicit ParquetFile(std::string path);

  const std::string& path() const { return path_; }
  const std::vector<Field>& fields() const { return fields_; }
  const std::vector<RowGroup>& row_groups() const { return row_groups_; }

  // Reads `fields` of a row group, in batches of kArrowSegmentRows. Plans rest on the footer, so
  // values that contradict it are an error, and so is a file that has changed since. Threads may
  // call it at once.
  std::vector<ColumnarBatch> Read(size_t row_group, std::span<const int> fields) const;

 private:
  void ReadFooter();
  ChunkStatistics StatisticsOf(int row_group, int field) const;
  void CheckAgainstFooter(const RowGroup& group, std::span<const int> fields,
                          const std::vector<ColumnarBatch>& batches) const;

  const QeParquetModule* module_;
  std::string path_;
  FileVersion version_;
  std::shared_ptr<QeParquetFooter> footer_;
  std::vector<Field> fields_;
  std::vector<RowGroup> row_groups_;
};

}  // namespace qe
