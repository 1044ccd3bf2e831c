#include "engine/io/parquet/file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cmath>
#include <system_error>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/io/arrow/import.h"
#include "engine/io/parquet/module.h"
#include "engine/types/calendar.h"
#include "engine/types/printed_digits.h"

namespace qe {
namespace {

[[noreturn]] void Refuse(std::string problem) {
  throw Error(ErrorCategory::kInput, std::move(problem));
}

void RefuseIf(const char* problem) {
  if (problem == nullptr) return;
  if (*problem == '\0') throw std::bad_alloc();
  Refuse(problem);
}

class OpenFile {
 public:
  // O_NONBLOCK, so that a pipe is refused and not waited for.
  explicit OpenFile(const std::string& path)
      : descriptor_(path == "-" ? dup(STDIN_FILENO)
                                : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    if (descriptor_ < 0) Refuse(std::generic_category().message(errno));
  }
  ~OpenFile() { close(descriptor_); }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;

  int descriptor() const { return descriptor_; }
  FileVersion Version() const {
    struct stat status{};
    if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode))
      Refuse("Parquet is read from its end, so it must be a plain file");
    return FileVersion::Of(status);
  }

 private:
  int descriptor_;
};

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

// From the size of the dictionary. One that is large may have been given up on halfway.
std::optional<double> FewValues(const QeParquetChunk& chunk, const ArrowType& type, uint64_t rows) {
  constexpr int64_t kPageHeaderBytes = 16;
  constexpr int64_t kLargeBytes = 1 << 16;
  if (chunk.dictionary_bytes == 0 || chunk.dictionary_bytes > kLargeBytes) return std::nullopt;
  // A string has its length before it.
  const double entry_bytes =
      type.type == kVarchar ? 4 + static_cast<double>(chunk.min.text_size + chunk.max.text_size) / 2
                            : std::clamp(type.bytes, 4, 8);
  const double entries = std::max(
      1.0,
      std::round(static_cast<double>(chunk.dictionary_bytes - kPageHeaderBytes) / entry_bytes));
  return entries * 10 < static_cast<double>(rows) ? std::optional(entries) : std::nullopt;
}

template <typename T>
bool LiesWithin(const FlatColumn& column, const ChunkStatistics& chunk) {
  const T min = FromValue<T>(chunk.min);
  const T max = FromValue<T>(chunk.max);
  const T* values = column.values<T>();
  for (size_t row = 0; row < column.size(); ++row) {
    if ((values[row] < min || max < values[row]) && !column.IsNull(row)) return false;
  }
  return true;
}

// Before 1582-10-15, a count of days means another date in the Julian calendar.
void RefuseJulianDates(const ArrowField& field, const FlatColumn& column) {
  constexpr int64_t kFirstGregorianDay = -141'427;
  const int64_t first = kFirstGregorianDay * (field.type.value().type == kDate ? 1 : kMicrosPerDay);
  for (size_t row = 0; row < column.size(); ++row) {
    if (column.IsNull(row) || column.values<int64_t>()[row] >= first) continue;
    Refuse(fmt::format("column {} has a date before 1582-10-15 in Spark's legacy calendar",
                       QuoteBriefly(field.name)));
  }
}

}  // namespace

ParquetFile::ParquetFile(std::string path) : module_(&ParquetModule()), path_(std::move(path)) {
  try {
    ReadFooter();
  } catch (const Error& error) {
    Fail(error.category(), std::nullopt, "cannot read '{}': {}", path_, Trim(error.what()));
  }
}

void ParquetFile::ReadFooter() {
  const OpenFile file(path_);
  version_ = file.Version();
  QeParquetFooter* footer = nullptr;
  ArrowOwned<ArrowSchema> schema;
  RefuseIf(module_->open(file.descriptor(), &footer, &schema));
  footer_.reset(footer, module_->close);
  fields_ = ArrowFieldsOf(schema);
  uint64_t first_row = 0;
  for (int i = 0; i < module_->row_groups(footer); ++i) {
    const uint64_t rows = module_->rows(footer, i);
    if (rows > kMaxRows - first_row) Refuse("its footer has an impossible number of rows");
    RowGroup& group = row_groups_.emplace_back(RowGroup{first_row, rows});
    for (int field = 0; field < std::ssize(fields_); ++field)
      group.chunks.push_back(StatisticsOf(i, field));
    first_row += rows;
  }
}

ChunkStatistics ParquetFile::StatisticsOf(int row_group, int field) const {
  const std::optional<ArrowType>& type = fields_[field].type;
  const uint64_t rows = row_groups_[row_group].rows;
  if (!type) return {};
  if (type->layout == ArrowType::Layout::kNull) return {rows};
  QeParquetChunk chunk{};
  RefuseIf(module_->chunk(footer_.get(), row_group, field, &chunk));
  ChunkStatistics statistics;
  if (chunk.nulls >= 0 && std::cmp_less_equal(chunk.nulls, rows)) statistics.nulls = chunk.nulls;
  if (!chunk.has_bounds) return statistics;
  statistics.few_values = FewValues(chunk, *type, rows);
  Value min = ValueOf(chunk.min, *type);
  Value max = ValueOf(chunk.max, *type);
  if (min.is_null() || max.is_null() || CompareValues(min, max) > 0) return statistics;
  return {statistics.nulls, std::move(min), std::move(max), statistics.few_values};
}

std::vector<ColumnarBatch> ParquetFile::Read(size_t row_group, std::span<const int> fields) const {
  try {
    const OpenFile file(path_);
    if (file.Version() != version_) Refuse("the file has changed since the query was planned");
    ArrowArrayStream stream{};
    RefuseIf(module_->read(footer_.get(), file.descriptor(), static_cast<int>(row_group),
                           fields.data(), fields.size(), &stream));
    std::vector<ColumnarBatch> batches;
    ReadArrowStream(&stream, row_groups_[row_group].first_row,
                    [&](ColumnarBatch batch) { batches.push_back(std::move(batch)); });
    CheckAgainstFooter(row_groups_[row_group], fields, batches);
    return batches;
  } catch (const Error& error) {
    Fail(error.category(), std::nullopt, "cannot read row group {} of '{}': {}", row_group + 1,
         path_, Trim(error.what()));
  }
}

void ParquetFile::CheckAgainstFooter(const RowGroup& group, std::span<const int> fields,
                                     const std::vector<ColumnarBatch>& batches) const {
  uint64_t rows = 0;
  for (const ColumnarBatch& batch : batches) rows += batch.rows;
  if (rows != group.rows)
    Refuse(fmt::format("it is corrupt: it has {} rows, and the footer says {}", rows, group.rows));
  for (size_t i = 0; i < fields.size(); ++i) {
    const ChunkStatistics& chunk = group.chunks[fields[i]];
    uint64_t nulls = 0;
    bool within = true;
    for (const ColumnarBatch& batch : batches) {
      const FlatColumn& column = batch.columns[i];
      if (fields_[fields[i]].is_julian) RefuseJulianDates(fields_[fields[i]], column);
      if (column.nulls() != nullptr)
        nulls += std::count(column.nulls(), column.nulls() + batch.rows, 1);
      within &= chunk.min.is_null() || Dispatch(column.representation(), [&]<typename T>() {
                  return LiesWithin<T>(column, chunk);
                });
    }
    if (!within || nulls != chunk.nulls.value_or(nulls)) {
      Refuse(fmt::format("it is corrupt: column {} contradicts the footer's statistics",
                         QuoteBriefly(fields_[fields[i]].name)));
    }
  }
}

}  // namespace qe
