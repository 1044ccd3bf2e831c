// Reads a file's footer, and describes it in the types of the ABI.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "parquet/metadata.h"

#include "engine/io/parquet/abi.h"

struct QeParquetFooter {
  std::shared_ptr<parquet::FileMetaData> metadata;
  std::vector<std::vector<QeParquetNode>> nodes;  // For each column of the schema.
  // Each leaf's minimum and maximum in the row group that was described last.
  std::vector<std::pair<std::string, std::string>> bounds;
};

namespace qe::parquet_module {

QeParquetFooter ReadFooter(int descriptor, ArrowSchema* schema);
// Returns its number of rows.
int64_t DescribeRowGroup(QeParquetFooter& footer, int row_group, QeParquetChunk* chunks);

}  // namespace qe::parquet_module
