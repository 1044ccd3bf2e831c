// What the readers of a column chunk share: they call the module, and count its memory against the
// limit. Their errors do not name the file.
#pragma once

#include <exception>
#include <string_view>

#include "engine/io/parquet/file.h"

namespace qe::parquet {

// One field in one row group of an open file.
struct OpenChunk {
  const ParquetFile& file;
  const ParquetFile::Descriptor& descriptor;
  size_t group_index;
  size_t field_index;

  const ParquetFile::RowGroup& group() const { return file.row_groups()[group_index]; }
  const ParquetFile::Field& field() const { return file.fields()[field_index]; }
  const ParquetFile::Chunk& footer() const { return group().chunks[field_index]; }

  // These two throw an `input` error that names the file. A `row` counts from 1, in the file.
  [[noreturn]] void FailAtRefused(uint64_t row, std::string_view problem) const;
  [[noreturn]] void FailAtUnconverted(uint64_t row, std::string_view text, std::string_view column,
                                      DataType type) const;
};

// Throws an `input` error, to which the caller adds the row group and the file.
[[noreturn]] void FailCorrupt(std::string_view problem);

class ModuleReader {
 public:
  ModuleReader(const ModuleReader&) = delete;
  ModuleReader& operator=(const ModuleReader&) = delete;

 protected:
  explicit ModuleReader(const OpenChunk& chunk) : chunk_(chunk) {}
  ~ModuleReader() = default;

  const OpenChunk& chunk() const { return chunk_; }
  QeParquetMeter meter() { return {&Count, this}; }
  // The part of `place` that lies within the file. Throws if it cannot be read at all.
  QeParquetPlace Readable(QeParquetPlace place) const;
  // Throws unless the call that returned `message` succeeded.
  void Require(const char* message) const;

 private:
  static bool Count(void* context, int64_t bytes);

  OpenChunk chunk_;
  Charge charge_;
  std::exception_ptr refusal_;  // From `charge_`. It waits here while the module unwinds.
};

}  // namespace qe::parquet
