// The pages of one column chunk, as the module hands them over.
#pragma once

#include <exception>
#include <memory>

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
};

// Throws an `input` error, to which the caller adds the row group and the file.
[[noreturn]] void FailCorrupt(std::string_view problem);

// It counts the module's memory against the limit. Its errors do not name the file.
class PageReader {
 public:
  explicit PageReader(const OpenChunk& chunk);
  PageReader(const PageReader&) = delete;
  PageReader& operator=(const PageReader&) = delete;

  // These are `read_page` and `make_plain` of abi.h.
  QeParquetPage Read(int64_t offset, uint64_t skip);
  void MakePlain(size_t present, QeParquetPage& page);

 private:
  static bool Count(void* context, int64_t bytes);
  void Require(const char* message);

  OpenChunk chunk_;
  Charge charge_;
  std::exception_ptr refusal_;  // From `charge_`. It waits here while the module unwinds.
  std::unique_ptr<QeParquetPages, void (*)(QeParquetPages*)> pages_;
};

}  // namespace qe::parquet
