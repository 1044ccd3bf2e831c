// The parts of the Parquet module. They throw; module.cc turns that into messages.
#pragma once

#include <memory>
#include <span>
#include <stdexcept>
#include <vector>

#include "arrow/memory_pool.h"
#include "arrow/result.h"
#include "parquet/metadata.h"

#include "engine/io/parquet_abi.h"

struct QeParquetFooter {
  std::shared_ptr<parquet::FileMetaData> metadata;
  std::vector<int> leaves;  // Parquet's number for each column of the schema, or -1 if nested.
  std::vector<int64_t> rows;
};

namespace qe::parquet_module {

inline void Require(const arrow::Status& status) {
  if (!status.ok()) throw std::runtime_error(status.message());
}

template <typename T>
T Require(arrow::Result<T> result) {
  Require(result.status());
  return std::move(result).ValueUnsafe();
}

QeParquetFooter ReadFooter(int descriptor, ArrowSchema* schema);
QeParquetChunk DescribeChunk(const QeParquetFooter& footer, int row_group, int column);
void ReadRowGroup(const QeParquetFooter& footer, int descriptor, int row_group,
                  std::span<const int> columns, ArrowArrayStream* rows);
void Write(ArrowArrayStream* rows, const QeParquetOutput& output);

}  // namespace qe::parquet_module
