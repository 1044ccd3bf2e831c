#include "engine/io/parquet/module_reader.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/io/parquet/module.h"

namespace qe::parquet {

void OpenChunk::FailAtRefused(uint64_t row, std::string_view problem) const {
  file.FailReading(group_index,
                   fmt::format("row {} of column {} {}", row, QuoteBriefly(field().name), problem));
}

void OpenChunk::FailAtUnconverted(uint64_t row, std::string_view text, std::string_view column,
                                  DataType type) const {
  Fail(ErrorCategory::kInput, std::nullopt, "in row {} of '{}', {} in column '{}' is no {}", row,
       file.path(), QuoteBriefly(text), column, NameOf(type));
}

void FailCorrupt(std::string_view problem) {
  Fail(ErrorCategory::kInput, std::nullopt, "it is corrupt: {}", problem);
}

QeParquetPlace ModuleReader::Readable(QeParquetPlace place) const {
  const int64_t file_size = chunk_.file.version().size;
  if (place.is_encrypted) {
    Fail(ErrorCategory::kInput, std::nullopt, "column {} is encrypted",
         QuoteBriefly(chunk_.field().name));
  }
  if (place.begin < 0 || place.begin > file_size || place.size < 0)
    FailCorrupt("a column lies outside the file");
  place.size = std::min(place.size, file_size - place.begin);
  return place;
}

bool ModuleReader::Count(void* context, int64_t bytes) {
  ModuleReader& reader = *static_cast<ModuleReader*>(context);
  try {
    reader.charge_.Resize(reader.charge_.bytes() + bytes);
    return true;
  } catch (...) {
    reader.refusal_ = std::current_exception();
    return false;
  }
}

void ModuleReader::Require(const char* message) const {
  if (refusal_) std::rethrow_exception(refusal_);
  // This comes after the reading, so that no byte of a newer file is ever used.
  if (chunk_.descriptor.Version() != chunk_.file.version())
    throw Error(ErrorCategory::kInput, "the file has changed since the query was planned");
  RequireSuccess(message);
}

}  // namespace qe::parquet
