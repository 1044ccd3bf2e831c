#include "engine/io/parquet/file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cmath>
#include <system_error>

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/io/parquet/module.h"
#include "engine/types/printed_digits.h"

namespace qe {
namespace {

// NULL if it is no value of the type. A remainder is dropped: the value that has it is refused.
Value ValueOf(const QeParquetBound& bound, const ArrowType& type) {
  if (type.type == kVarchar) return Value::String({bound.text, bound.text + bound.text_size});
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
  if (!field.type) return {};
  if (!field.has_values()) return {rows};
  ColumnBounds bounds;
  if (chunk.nulls >= 0 && std::cmp_less_equal(chunk.nulls, rows)) bounds.nulls = chunk.nulls;
  if (!chunk.has_bounds) return bounds;
  Value min = ValueOf(chunk.min, *field.type);
  Value max = ValueOf(chunk.max, *field.type);
  if (min.is_null() || max.is_null() || CompareValues(min, max) > 0) return bounds;
  return {bounds.nulls, std::move(min), std::move(max)};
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
  for (ArrowField& field : ArrowFieldsOf(schema))
    fields_.push_back({std::move(field), module.column(footer, static_cast<int>(fields_.size()))});
  charge_.Add(fields_.size() * sizeof(Field));

  std::vector<QeParquetChunk> chunks(fields_.size());
  uint64_t first_row = 0;
  for (int i = 0; i < module.row_groups(footer); ++i) {
    int64_t rows = 0;
    RequireSuccess(module.row_group(footer, i, &rows, chunks.data()));
    if (static_cast<uint64_t>(rows) > kMaxRows - first_row)
      throw Error(ErrorCategory::kInput, "its footer has an impossible number of rows");
    RowGroup& group = row_groups_.emplace_back(RowGroup{first_row, static_cast<uint64_t>(rows)});
    group.chunks.reserve(chunks.size());
    size_t bytes = 0;
    for (const QeParquetChunk& chunk : chunks) {
      group.chunks.push_back({BoundsOfChunk(chunk, fields_[group.chunks.size()], group.rows),
                              chunk.place, chunk.distinct, chunk.coded_share});
      bytes += sizeof(Chunk) + chunk.min.text_size + chunk.max.text_size;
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
