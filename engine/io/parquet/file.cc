#include "engine/io/parquet/file.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <system_error>

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/io/parquet/int96_unit.h"
#include "engine/io/parquet/module.h"
#include "engine/types/printed_digits.h"

namespace qe {
namespace {

// NULL if it is no value of the type.
Value ValueOf(const QeParquetBound& bound, const ArrowType& type) {
  if (IsHeldAsBytes(type.type)) return Value::String({bound.text, bound.text + bound.text_size});
  if (type.type == kDouble) {
    if (std::isnan(bound.real)) return {};
    // A float's bounds are widened just as its values are.
    return Value::Double(type.bytes == 4 ? WidenFloat(static_cast<float>(bound.real)) : bound.real);
  }
  Int128 scaled = 0;
  if (type.type == kInterval || __builtin_mul_overflow(bound.integer, type.multiplier, &scaled))
    return {};
  scaled /= type.divisor;
  return RangeOf(type.type).Contains(scaled) ? Value::Integer(scaled) : Value();
}

ColumnBounds BoundsOfChunk(const QeParquetChunk& chunk, const ParquetFile::Field& field,
                           uint64_t rows) {
  if (!field.has_values()) return {rows};
  ColumnBounds bounds;
  if (chunk.nulls >= 0 && std::cmp_less_equal(chunk.nulls, rows)) bounds.nulls = chunk.nulls;
  if (!chunk.has_bounds) return bounds;
  Value min = ValueOf(chunk.min, *field.type);
  Value max = ValueOf(chunk.max, *field.type);
  if (min.is_null() || max.is_null() || CompareValues(min, max) > 0) return bounds;
  return {bounds.nulls, std::move(min), std::move(max)};
}

int64_t SizeOfLeaves(const parquet::StoredNode& node, std::span<const QeParquetChunk> leaves) {
  if (node.children.empty()) return std::clamp<int64_t>(leaves[node.leaf].place.size, 0, INT32_MAX);
  int64_t size = 0;
  for (const parquet::StoredNode& child : node.children) size += SizeOfLeaves(child, leaves);
  return size;
}

ParquetFile::Chunk ChunkOfField(const ParquetFile::Field& field,
                                std::span<const QeParquetChunk> leaves, uint64_t rows) {
  if (!field.type) return {};
  if (field.is_nested()) return {.place = {.size = SizeOfLeaves(field.stored, leaves)}};
  const QeParquetChunk& chunk = leaves[field.stored.leaf];
  return {BoundsOfChunk(chunk, field, rows), chunk.place, chunk.distinct, chunk.coded_share};
}

bool IsReadByLeaves(const ParquetFile::Field& field) {
  return field.is_nested() || field.stored.column.type == QeParquetColumn::kInt96;
}

}  // namespace

// O_NONBLOCK, so that a pipe is refused and not waited for.
ParquetFile::Descriptor::Descriptor(const std::string& path)
    : number_(path == "-" ? dup(STDIN_FILENO)
                          : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  if (number_ < 0) throw Error(ErrorCategory::kInput, std::generic_category().message(errno));
}

ParquetFile::Descriptor::~Descriptor() { close(number_); }

FileVersion ParquetFile::Descriptor::Version() const {
  struct stat status{};
  if (fstat(number_, &status) != 0 || !S_ISREG(status.st_mode))
    throw Error(ErrorCategory::kInput, "Parquet is read from its end, so it must be a plain file");
  return FileVersion::Of(status);
}

ParquetFile::ParquetFile(std::string path) : path_(std::move(path)) {
  // That the module is missing is no fault of the file.
  ParquetModule();
  try {
    ReadFooter();
  } catch (const Error& error) {
    Fail(error.category(), std::nullopt, "cannot read '{}': {}", path_, Trim(error.what()));
  }
}

void ParquetFile::ReadFooter() {
  const QeParquetModule& module = ParquetModule();
  const Descriptor file(path_);
  version_ = file.Version();
  QeParquetFooter* footer = nullptr;
  ArrowOwned<ArrowSchema> schema;
  RequireSuccess(module.open(file.number(), &footer, &schema));
  const std::unique_ptr<QeParquetFooter, decltype(module.close)> owner(footer, module.close);
  for (ArrowField& read : ArrowFieldsOf(schema)) {
    const QeParquetNode* nodes = module.nodes(footer, static_cast<int>(fields_.size()));
    Field& field = fields_.emplace_back(Field{std::move(read)});
    if (field.type) field.stored = parquet::MatchStoredNodes(nodes, *field.type);
  }
  charge_.Add(module.leaves(footer) * sizeof(Field));
  ReadRowGroups(footer);

  const auto has_rows = [](const RowGroup& group) { return group.rows > 0; };
  const size_t first = std::ranges::find_if(row_groups_, has_rows) - row_groups_.begin();
  for (size_t i = 0; i < fields_.size() && first < row_groups_.size(); ++i) {
    Field& field = fields_[i];
    // Spark's timestamps have only microseconds.
    if (field.type && !field.is_from_spark && IsReadByLeaves(field))
      parquet::ChooseInt96Units({*this, file, first, i}, field.stored, *field.type);
  }
}

void ParquetFile::ReadRowGroups(QeParquetFooter* footer) {
  const QeParquetModule& module = ParquetModule();
  const bool keeps_leaves = std::ranges::any_of(fields_, IsReadByLeaves);
  std::vector<QeParquetChunk> leaves(module.leaves(footer));
  uint64_t first_row = 0;
  for (int i = 0; i < module.row_groups(footer); ++i) {
    int64_t rows = 0;
    RequireSuccess(module.row_group(footer, i, &rows, leaves.data()));
    if (static_cast<uint64_t>(rows) > kMaxRows - first_row)
      throw Error(ErrorCategory::kInput, "its footer has an impossible number of rows");
    RowGroup& group = row_groups_.emplace_back(RowGroup{first_row, static_cast<uint64_t>(rows)});
    group.chunks.reserve(fields_.size());
    for (const Field& field : fields_)
      group.chunks.push_back(ChunkOfField(field, leaves, group.rows));
    size_t bytes = 0;
    for (const QeParquetChunk& leaf : leaves) {
      if (keeps_leaves) group.leaves.push_back(leaf.place);
      bytes += sizeof(Chunk) + leaf.min.text_size + leaf.max.text_size;
    }
    charge_.Add(bytes);
    first_row += group.rows;
  }
}

void ParquetFile::FailReading(size_t row_group, std::string_view problem) const {
  Fail(ErrorCategory::kInput, std::nullopt, "cannot read row group {} of '{}': {}", row_group + 1,
       path_, Trim(problem));
}

ParquetFile::PageStart ParquetFile::PageBefore(size_t row_group, size_t field, uint64_t row) const {
  const std::lock_guard lock(mutex_);
  const auto after = page_offsets_.upper_bound({row_group, field, row});
  if (after == page_offsets_.lower_bound({row_group, field, 0}))
    return {0, row_groups_[row_group].chunks[field].place.begin};
  return {std::get<2>(std::prev(after)->first), std::prev(after)->second};
}

void ParquetFile::NotePage(size_t row_group, size_t field, PageStart page) const {
  const std::lock_guard lock(mutex_);
  page_offsets_.emplace(std::tuple(row_group, field, page.row), page.offset);
}

}  // namespace qe
