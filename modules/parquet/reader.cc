#include "parquet/arrow/reader.h"

#include <fcntl.h>

#include <array>
#include <system_error>

#include "arrow/c/bridge.h"
#include "arrow/io/file.h"
#include "arrow/record_batch.h"
#include "arrow/util/decimal.h"
#include "modules/parquet/module.h"
#include "parquet/arrow/schema.h"
#include "parquet/column_reader.h"
#include "parquet/statistics.h"

namespace qe::parquet_module {
namespace {

using parquet::arrow::FileReader;

std::unique_ptr<FileReader> Open(int descriptor, std::shared_ptr<parquet::FileMetaData> metadata) {
  RequireHeadroom();
  // Arrow's own allocator would keep what qe's could use.
  arrow::MemoryPool* pool = arrow::system_memory_pool();
  const int own = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
  if (own < 0) throw std::system_error(errno, std::generic_category());
  parquet::ReaderProperties pages(pool);
  pages.set_page_checksum_verification(true);
  parquet::ArrowReaderProperties arrays(/*use_threads=*/false);
  arrays.set_pre_buffer(false);
  // In nanoseconds, a year after 2262 would wrap around.
  arrays.set_coerce_int96_timestamp_unit(arrow::TimeUnit::MICRO);
  parquet::arrow::FileReaderBuilder builder;
  Require(
      builder.Open(Require(arrow::io::ReadableFile::Open(own, pool)), pages, std::move(metadata)));
  return Require(builder.memory_pool(pool)->properties(arrays)->Build());
}

// Arrow would drop those digits.
void RefuseNanoseconds(parquet::Int96Reader& column) {
  constexpr int kBatch = 1024;
  std::array<parquet::Int96, kBatch> values{};
  std::array<int16_t, kBatch> levels{};
  for (int64_t count = 0;
       column.ReadBatch(kBatch, levels.data(), nullptr, values.data(), &count) > 0;) {
    for (const parquet::Int96& value : std::span(values).first(count)) {
      if ((uint64_t{value.value[1]} << 32 | value.value[0]) % 1000 != 0) {
        throw std::runtime_error("a value of column '" + column.descr()->name() +
                                 "' is finer than a microsecond");
      }
    }
  }
}

// Keeps the file's reader alive, and lets no exception reach the C stream.
class Batches final : public arrow::RecordBatchReader {
 public:
  Batches(std::unique_ptr<FileReader> file, int row_group, const std::vector<int>& leaves)
      : file_(std::move(file)),
        batches_(Require(file_->GetRecordBatchReader({row_group}, leaves))) {}

  std::shared_ptr<arrow::Schema> schema() const override { return batches_->schema(); }

  arrow::Status ReadNext(std::shared_ptr<arrow::RecordBatch>* batch) override {
    try {
      Require(batches_->ReadNext(batch));
      RequireHeadroom();
      return *batch != nullptr ? (*batch)->Validate() : arrow::Status::OK();
    } catch (const std::exception& error) {
      return {TellsOfNoMemory(error.what()) ? arrow::StatusCode::OutOfMemory
                                            : arrow::StatusCode::IOError,
              error.what()};
    }
  }

 private:
  std::unique_ptr<FileReader> file_;
  std::unique_ptr<arrow::RecordBatchReader> batches_;
};

template <typename T>
bool Decode(const std::string& plain, auto& into) {
  T value{};
  if (plain.size() != sizeof value) return false;
  std::memcpy(&value, plain.data(), sizeof value);
  into = value;
  return true;
}

// False for a type whose bounds qe has no use for.
bool DecodeBound(const std::string& plain, const parquet::ColumnDescriptor& column,
                 QeParquetBound& bound) {
  const bool is_signed = column.sort_order() == parquet::SortOrder::SIGNED;
  switch (column.physical_type()) {
    case parquet::Type::BOOLEAN: return Decode<uint8_t>(plain, bound.integer);
    case parquet::Type::INT32:
      return is_signed ? Decode<int32_t>(plain, bound.integer)
                       : Decode<uint32_t>(plain, bound.integer);
    case parquet::Type::INT64:
      return is_signed ? Decode<int64_t>(plain, bound.integer)
                       : Decode<uint64_t>(plain, bound.integer);
    case parquet::Type::FLOAT: return Decode<float>(plain, bound.real);
    case parquet::Type::DOUBLE: return Decode<double>(plain, bound.real);
    default: break;
  }
  if (column.logical_type()->is_decimal()) {
    const arrow::Result<arrow::Decimal128> decimal = arrow::Decimal128::FromBigEndian(
        reinterpret_cast<const uint8_t*>(plain.data()), static_cast<int32_t>(plain.size()));
    if (decimal.ok()) bound.integer = __int128{decimal->high_bits()} << 64 | decimal->low_bits();
    return decimal.ok();
  }
  bound.text = plain.data();
  bound.text_size = plain.size();
  return column.physical_type() == parquet::Type::BYTE_ARRAY;
}

// A footer that declares no order for a column has only the deprecated min and max. Their writers
// compared signed numbers, and byte arrays as signed bytes, which put the decimal 1.00 above 2.00.
// parquet-cpp, until it became parquet-cpp-arrow, did that to decimals in the newer fields too.
bool HasSoundBounds(const parquet::ColumnDescriptor& column, const parquet::FileMetaData& file) {
  const bool is_bytes = column.physical_type() == parquet::Type::BYTE_ARRAY ||
                        column.physical_type() == parquet::Type::FIXED_LEN_BYTE_ARRAY;
  if (column.column_order().get_order() == parquet::ColumnOrder::UNDEFINED)
    return !is_bytes && column.sort_order() == parquet::SortOrder::SIGNED;
  return !is_bytes || !column.logical_type()->is_decimal() ||
         file.writer_version().application_ != "parquet-cpp";
}

}  // namespace

QeParquetFooter ReadFooter(int descriptor, ArrowSchema* schema) {
  const std::unique_ptr<FileReader> file = Open(descriptor, nullptr);
  QeParquetFooter footer{file->parquet_reader()->metadata()};
  for (const parquet::arrow::SchemaField& field : file->manifest().schema_fields)
    footer.leaves.push_back(field.column_index);
  for (int i = 0; i < footer.metadata->num_row_groups(); ++i)
    footer.rows.push_back(footer.metadata->RowGroup(i)->num_rows());
  std::shared_ptr<arrow::Schema> fields;
  Require(file->GetSchema(&fields));
  RequireHeadroom();
  Require(arrow::ExportSchema(*fields, schema));
  return footer;
}

QeParquetChunk DescribeChunk(const QeParquetFooter& footer, int row_group, int column) {
  QeParquetChunk chunk{.nulls = -1};
  const int leaf = footer.leaves[column];
  if (leaf < 0) return chunk;
  const parquet::ColumnDescriptor& descriptor = *footer.metadata->schema()->Column(leaf);
  const std::unique_ptr<parquet::RowGroupMetaData> group = footer.metadata->RowGroup(row_group);
  const std::unique_ptr<parquet::ColumnChunkMetaData> metadata = group->ColumnChunk(leaf);
  if (metadata->type() != descriptor.physical_type())
    throw std::runtime_error("a row group's types are not the schema's");
  if (metadata->has_dictionary_page() && metadata->dictionary_page_offset() > 0 &&
      metadata->dictionary_page_offset() < metadata->data_page_offset())
    chunk.dictionary_bytes = metadata->data_page_offset() - metadata->dictionary_page_offset();
  // Null too if their writer is known to get them wrong.
  const std::shared_ptr<parquet::Statistics> statistics = metadata->statistics();
  if (descriptor.max_definition_level() == 0) {
    chunk.nulls = 0;
  } else if (statistics != nullptr && statistics->HasNullCount()) {
    chunk.nulls = statistics->null_count();
  }
  if (statistics == nullptr || !statistics->HasMinMax() ||
      !HasSoundBounds(descriptor, *footer.metadata))
    return chunk;
  thread_local std::string min;
  thread_local std::string max;
  chunk.has_bounds = DecodeBound(min = statistics->EncodeMin(), descriptor, chunk.min) &&
                     DecodeBound(max = statistics->EncodeMax(), descriptor, chunk.max);
  return chunk;
}

void ReadRowGroup(const QeParquetFooter& footer, int descriptor, int row_group,
                  std::span<const int> columns, ArrowArrayStream* rows) {
  std::unique_ptr<FileReader> file = Open(descriptor, footer.metadata);
  std::vector<int> leaves;
  for (const int column : columns) {
    const int leaf = leaves.emplace_back(footer.leaves[column]);
    if (footer.metadata->schema()->Column(leaf)->physical_type() != parquet::Type::INT96) continue;
    RefuseNanoseconds(*std::static_pointer_cast<parquet::Int96Reader>(
        file->parquet_reader()->RowGroup(row_group)->Column(leaf)));
  }
  auto batches = std::make_shared<Batches>(std::move(file), row_group, leaves);
  RequireHeadroom();
  Require(arrow::ExportRecordBatchReader(std::move(batches), rows));
}

}  // namespace qe::parquet_module
