#include "modules/parquet/leaf.h"

#include <span>

#include "modules/parquet/chunk_stream.h"
#include "modules/parquet/module.h"

namespace {

constexpr int64_t kBlockLevels = 1024;

}  // namespace

QeParquetLeaf::QeParquetLeaf(int descriptor, const QeParquetColumn& column,
                             const QeParquetPlace& place, QeParquetMeter meter)
    : pool_(meter), column_(qe::parquet_module::DescriptorOf(column)) {
  parquet::ReaderProperties properties(&pool_);
  properties.set_page_checksum_verification(true);
  reader_ = parquet::ColumnReader::Make(
      &column_,
      parquet::PageReader::Open(
          std::make_shared<qe::parquet_module::ChunkStream>(descriptor, place, &pool_),
          place.values, static_cast<parquet::Compression::type>(place.codec), properties, column_,
          place.is_always_compressed),
      &pool_);
  // Arrow writes no levels of a kind that the column lacks, so those stay 0.
  qe::parquet_module::Require(levels_.Append(2 * kBlockLevels, 0));
}

QeParquetBlock QeParquetLeaf::Read() {
  return qe::parquet_module::WithPhysicalType(column_, [&](auto type) { return ReadAs(type); });
}

template <typename Type>
QeParquetBlock QeParquetLeaf::ReadAs(Type /*type*/) {
  using qe::parquet_module::Require;
  using T = typename Type::c_type;
  Require(decoded_.Reserve(kBlockLevels * sizeof(T)));
  T* decoded = decoded_.mutable_data_as<T>();
  int16_t* definitions = levels_.mutable_data();
  int16_t* repetitions = definitions + kBlockLevels;
  int64_t present = 0;
  const int64_t count = static_cast<parquet::TypedColumnReader<Type>&>(*reader_).ReadBatch(
      kBlockLevels, definitions, repetitions, decoded, &present);
  if (present != std::count(definitions, definitions + count, column_.max_definition_level()))
    throw std::runtime_error("it is corrupt: a page has too few values");

  const void* values = decoded;
  if constexpr (std::is_same_v<T, parquet::ByteArray> ||
                std::is_same_v<T, parquet::FixedLenByteArray>) {
    values_.Rewind(0);
    for (const T& value : std::span(decoded, present)) {
      if constexpr (std::is_same_v<T, parquet::ByteArray>) {
        const QeParquetBytes bytes{reinterpret_cast<const char*>(value.ptr), value.len};
        Require(values_.Append(&bytes, sizeof bytes));
      } else {
        Require(values_.Append(value.ptr, column_.type_length()));
      }
    }
    values = values_.data();
  }
  return {static_cast<size_t>(count), definitions, repetitions, values};
}
