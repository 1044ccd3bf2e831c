// The start of a CSV file: its dialect, its columns' names, and where its rows begin.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/catalog/file_source.h"
#include "engine/io/csv_records.h"

namespace qe {

class CsvHeader {
 public:
  // `text` is the file's first lines, and `begin` is past those that option skip leaves out.
  // Throws CsvFault.
  CsvHeader(std::string_view file, std::string_view text, size_t begin, const FileOptions& options);

  CsvDialect dialect() const { return dialect_; }
  // Then so may each row.
  bool ends_in_delimiter() const { return ends_in_delimiter_; }
  // Whether a row of empty fields is left out, and not a row of NULLs.
  bool skips_empty_rows() const { return skips_empty_rows_; }
  // Where the rows start.
  size_t end() const { return end_; }
  const std::vector<std::string>& names() const { return names_; }
  size_t BeginOfName(size_t index) const { return begins_[index]; }

 private:
  void ReadNames(std::string_view text, std::span<const CsvField> fields,
                 const FileOptions& options);

  CsvDialect dialect_;
  bool ends_in_delimiter_ = false;
  bool skips_empty_rows_;
  size_t end_;
  std::vector<std::string> names_;
  std::vector<size_t> begins_;
};

// An empty or repeated name gets its column's number.
std::vector<std::string> DistinctNames(const std::vector<std::string>& written);

}  // namespace qe
