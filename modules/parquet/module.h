// The parts of the Parquet module. They throw; module.cc turns that into messages.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "arrow/memory_pool.h"
#include "arrow/result.h"
#include "parquet/metadata.h"

#include "engine/io/parquet/abi.h"

struct QeParquetFooter {
  std::shared_ptr<parquet::FileMetaData> metadata;
  std::vector<int> leaves;  // Parquet's number for each column of the schema, or -1 if nested.
  std::vector<int64_t> rows;
};

namespace qe::parquet_module {

// Arrow passes a failed allocation through statuses and exceptions of several kinds, and only the
// text survives them all.
inline bool TellsOfNoMemory(std::string_view message) {
  return std::ranges::any_of(
      std::array{"bad_alloc", "alloc of size", "Out of memory", "not enough memory"},
      [&](const char* sign) { return message.find(sign) != std::string_view::npos; });
}

inline void Require(const arrow::Status& status) {
  if (status.IsOutOfMemory()) throw std::bad_alloc();
  if (!status.ok()) throw std::runtime_error(status.message());
}

template <typename T>
T Require(arrow::Result<T> result) {
  Require(result.status());
  return std::move(result).ValueUnsafe();
}

// Arrow's C interface aborts if one of its small allocations fails, and so does the first use of a
// thread-local variable. This finds out just before them whether memory is that short.
inline void RequireHeadroom() {
  constexpr int64_t kBytes = 1 << 20;
  uint8_t* bytes = nullptr;
  Require(arrow::default_memory_pool()->Allocate(kBytes, &bytes));
  arrow::default_memory_pool()->Free(bytes, kBytes);
}

QeParquetFooter ReadFooter(int descriptor, ArrowSchema* schema);
QeParquetChunk DescribeChunk(const QeParquetFooter& footer, int row_group, int column);
void ReadRowGroup(const QeParquetFooter& footer, int descriptor, int row_group,
                  std::span<const int> columns, ArrowArrayStream* rows);
QeParquetWriter* StartWriting(ArrowArrayStream* rows, const QeParquetOutput& output);
void Write(QeParquetWriter& writer, ArrowArrayStream* rows);
void FinishWriting(QeParquetWriter& writer);
void DropWriter(QeParquetWriter* writer);

}  // namespace qe::parquet_module
