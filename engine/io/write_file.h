// A result as a file, in any format that COPY has.
#pragma once

#include <memory>

#include "engine/io/csv/writer.h"
#include "engine/io/files/output_file.h"

namespace qe {

struct WriteOptions {
  enum class Format : uint8_t { kCsv, kJson, kJsonLines, kParquet };
  enum class Compression : uint8_t { kNone, kGzip, kZstd, kSnappy };

  // What a file's name suggests; CSV if nothing else.
  static WriteOptions ForPath(std::string_view path);

  Format format = Format::kCsv;
  // By default snappy for Parquet, which alone can have it, and none otherwise.
  std::optional<Compression> compression;
  CsvStyle csv;
  int64_t row_group_rows = 1 << 17;

  // With these columns, by number, the path names a folder. write_partitions.h has the layout.
  std::vector<size_t> partition_by;
  bool writes_partition_columns = false;
  bool overwrites = false;
};

// It does not commit the file. For CSV and Parquet, it may go through the rows twice.
void WriteFile(const ResultPieces& result, const WriteOptions& options, ThreadPool& pool,
               OutputFile& file);

}  // namespace qe
