// What the parts of the Parquet module share. They throw; module.cc turns that into messages.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>
#include <string_view>

#include "arrow/memory_pool.h"
#include "arrow/result.h"
#include "parquet/types.h"

#include "engine/io/parquet/abi.h"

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

inline bool UsesDictionary(parquet::Encoding::type encoding) {
  return encoding == parquet::Encoding::RLE_DICTIONARY ||
         encoding == parquet::Encoding::PLAIN_DICTIONARY;
}

QeParquetWriter* StartWriting(ArrowArrayStream* rows, const QeParquetOutput& output);
void Write(QeParquetWriter& writer, ArrowArrayStream* rows);
void EndRowGroup(QeParquetWriter& writer);
void FinishWriting(QeParquetWriter& writer);
void DropWriter(QeParquetWriter* writer);

}  // namespace qe::parquet_module
