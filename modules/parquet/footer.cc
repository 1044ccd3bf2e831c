#include "modules/parquet/footer.h"

#include <fcntl.h>

#include <system_error>

#include "arrow/c/bridge.h"
#include "arrow/io/file.h"
#include "arrow/util/decimal.h"
#include "modules/parquet/module.h"
#include "modules/parquet/optional_keys.h"
#include "parquet/arrow/schema.h"
#include "parquet/file_reader.h"
#include "parquet/statistics.h"

namespace qe::parquet_module {
namespace {

// A list takes two levels of a schema. This leaves room to refuse one deep column and read the
// others, and still keeps Arrow's recursion within the stack. Older versions have no limit to set.
template <typename Properties>
void AllowDeepSchemas(Properties& properties) {
  constexpr int32_t kDeepestSchema = 500;
  if constexpr (requires { properties.set_schema_depth_limit(kDeepestSchema); })
    properties.set_schema_depth_limit(kDeepestSchema);
}

std::shared_ptr<parquet::FileMetaData> ReadMetadata(int descriptor) {
  RequireHeadroom();
  // Arrow's own allocator would keep what qe's could use.
  arrow::MemoryPool* pool = arrow::system_memory_pool();
  const int own = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
  if (own < 0) throw std::system_error(errno, std::generic_category());
  parquet::ReaderProperties properties(pool);
  AllowDeepSchemas(properties);
  return parquet::ParquetFileReader::Open(Require(arrow::io::ReadableFile::Open(own, pool)),
                                          properties)
      ->metadata();
}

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

QeParquetPlace PlaceOf(const parquet::ColumnChunkMetaData& chunk,
                       const parquet::ApplicationVersion& writer) {
  using Version = parquet::ApplicationVersion;
  QeParquetPlace place{
      .begin = chunk.data_page_offset(),
      .size = chunk.total_compressed_size(),
      .values = chunk.num_values(),
      .codec = chunk.compression(),
      .is_always_compressed = writer.VersionLt(Version::PARQUET_CPP_10353_FIXED_VERSION()),
      .is_encrypted = chunk.crypto_metadata() != nullptr};
  if (chunk.has_dictionary_page() && chunk.dictionary_page_offset() > 0)
    place.begin = std::min(place.begin, chunk.dictionary_page_offset());
  // Early versions of parquet-mr left the dictionary page's header out of the size.
  constexpr int64_t kHeaderBytes = 100;
  if (writer.VersionLt(Version::PARQUET_816_FIXED_VERSION()))
    place.size = std::min(place.size, INT64_MAX - kHeaderBytes) + kHeaderBytes;
  return place;
}

double CodedShare(const parquet::ColumnChunkMetaData& chunk) {
  double all = 0;
  double coded = 0;
  for (const parquet::PageEncodingStats& pages : chunk.encoding_stats()) {
    if (pages.page_type == parquet::PageType::DICTIONARY_PAGE || pages.count < 0) continue;
    all += pages.count;
    if (UsesDictionary(pages.encoding)) coded += pages.count;
  }
  return all > 0 ? coded / all : -1;
}

// The chunk's text points into `bounds`.
QeParquetChunk DescribeChunk(const parquet::ColumnChunkMetaData& metadata,
                             const parquet::ColumnDescriptor& column,
                             const parquet::FileMetaData& file,
                             std::pair<std::string, std::string>& bounds) {
  if (metadata.type() != column.physical_type())
    throw std::runtime_error("a row group's types are not the schema's");
  QeParquetChunk chunk{.place = PlaceOf(metadata, file.writer_version()),
                       .nulls = column.max_definition_level() == 0 ? 0 : -1,
                       .distinct = -1,
                       .coded_share = CodedShare(metadata)};
  // Null too if their writer is known to get them wrong.
  const std::shared_ptr<parquet::Statistics> statistics = metadata.statistics();
  if (statistics == nullptr) return chunk;
  if (chunk.nulls != 0 && statistics->HasNullCount()) chunk.nulls = statistics->null_count();
  if (statistics->HasDistinctCount()) chunk.distinct = statistics->distinct_count();
  if (!statistics->HasMinMax() || !HasSoundBounds(column, file)) return chunk;
  bounds = {statistics->EncodeMin(), statistics->EncodeMax()};
  chunk.has_bounds =
      DecodeBound(bounds.first, column, chunk.min) && DecodeBound(bounds.second, column, chunk.max);
  return chunk;
}

QeParquetColumn DescribeLeaf(const parquet::ColumnDescriptor& leaf) {
  const auto type = static_cast<QeParquetColumn::Type>(leaf.physical_type());
  const int width = type == QeParquetColumn::kBytes ? 0
                    : type == QeParquetColumn::kFixedBytes
                        ? leaf.type_length()
                        : parquet::GetTypeByteSize(leaf.physical_type());
  const parquet::LogicalType& logical = *leaf.logical_type();
  const auto meaning = logical.is_enum()       ? QeParquetColumn::kText
                       : logical.is_UUID()     ? QeParquetColumn::kUuid
                       : logical.is_interval() ? QeParquetColumn::kInterval
                                               : QeParquetColumn::kAsArrowSays;
  return {type, width, meaning, leaf.max_definition_level(), leaf.max_repetition_level()};
}

// Arrow's manifest has already sorted out the legacy ways to write a list or a map.
void AddNodes(const parquet::arrow::SchemaField& field, const parquet::SchemaDescriptor& schema,
              std::vector<QeParquetNode>& nodes) {
  const QeParquetColumn column =
      field.is_leaf() ? DescribeLeaf(*schema.Column(field.column_index)) : QeParquetColumn{};
  nodes.push_back({field.is_leaf() ? column.definition : field.level_info.def_level,
                   field.level_info.rep_level, static_cast<int32_t>(field.children.size()),
                   field.column_index, column});
  for (const parquet::arrow::SchemaField& child : field.children) AddNodes(child, schema, nodes);
}

}  // namespace

QeParquetFooter ReadFooter(int descriptor, ArrowSchema* schema) {
  QeParquetFooter footer{ReadMetadata(descriptor)};
  const parquet::FileMetaData& file = *footer.metadata;
  footer.bounds.resize(file.num_columns());
  const std::unique_ptr<parquet::SchemaDescriptor> mended = WithRequiredKeys(*file.schema());
  const parquet::SchemaDescriptor* stored = mended != nullptr ? mended.get() : file.schema();
  parquet::ArrowReaderProperties properties;
  properties.set_coerce_int96_timestamp_unit(arrow::TimeUnit::MICRO);
  parquet::arrow::SchemaManifest manifest;
  Require(parquet::arrow::SchemaManifest::Make(stored, file.key_value_metadata(), properties,
                                               &manifest));
  for (const parquet::arrow::SchemaField& field : manifest.schema_fields)
    AddNodes(field, *file.schema(), footer.nodes.emplace_back());
  std::shared_ptr<arrow::Schema> fields;
  Require(
      parquet::arrow::FromParquetSchema(stored, properties, file.key_value_metadata(), &fields));
  RequireHeadroom();
  Require(arrow::ExportSchema(*fields, schema));
  return footer;
}

int64_t DescribeRowGroup(QeParquetFooter& footer, int row_group, QeParquetChunk* chunks) {
  const parquet::FileMetaData& file = *footer.metadata;
  const std::unique_ptr<parquet::RowGroupMetaData> group = file.RowGroup(row_group);
  for (int leaf = 0; leaf < file.num_columns(); ++leaf) {
    chunks[leaf] = DescribeChunk(*group->ColumnChunk(leaf), *file.schema()->Column(leaf), file,
                                 footer.bounds[leaf]);
  }
  return group->num_rows();
}

}  // namespace qe::parquet_module
