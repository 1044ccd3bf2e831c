// What the parts of the Parquet module share. They throw; module.cc turns that into messages.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>
#include <string_view>

#include "arrow/memory_pool.h"
#include "arrow/result.h"
#include "parquet/schema.h"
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

inline parquet::ColumnDescriptor DescriptorOf(const QeParquetColumn& column) {
  return {
      parquet::schema::PrimitiveNode::Make(
          "", column.definition > 0 ? parquet::Repetition::OPTIONAL : parquet::Repetition::REQUIRED,
          static_cast<parquet::Type::type>(column.type), parquet::ConvertedType::NONE,
          column.width),
      column.definition, column.repetition};
}

// Calls `visit` with the tag of the column's physical type.
template <typename Visit>
auto WithPhysicalType(const parquet::ColumnDescriptor& column, Visit visit) {
  switch (column.physical_type()) {
    case parquet::Type::BOOLEAN: return visit(parquet::BooleanType());
    case parquet::Type::INT32: return visit(parquet::Int32Type());
    case parquet::Type::INT64: return visit(parquet::Int64Type());
    case parquet::Type::INT96: return visit(parquet::Int96Type());
    case parquet::Type::FLOAT: return visit(parquet::FloatType());
    case parquet::Type::DOUBLE: return visit(parquet::DoubleType());
    case parquet::Type::BYTE_ARRAY: return visit(parquet::ByteArrayType());
    case parquet::Type::FIXED_LEN_BYTE_ARRAY: return visit(parquet::FLBAType());
    default: throw std::runtime_error("a column has an unknown type");
  }
}

QeParquetWriter* StartWriting(ArrowArrayStream* rows, const QeParquetOutput& output);
void Write(QeParquetWriter& writer, ArrowArrayStream* rows);
void EndRowGroup(QeParquetWriter& writer);
void FinishWriting(QeParquetWriter& writer);
void DropWriter(QeParquetWriter* writer);

}  // namespace qe::parquet_module
