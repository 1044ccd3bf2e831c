// Turns the records of one stretch of a CSV file into rows, and deals with records that are not
// rows.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/io/csv/header.h"
#include "engine/io/text/odd_lines.h"
#include "engine/io/text/text_file.h"

namespace qe {

// A stretch of the file, from the start of a record to the end of a line.
struct CsvWindow {
  std::string_view text;
  size_t limit;                  // Its own rows start before this. The last may run on.
  bool is_first;                 // It starts with the table's first row.
  bool reaches_end;              // Otherwise a long quoted field can look like a fault here.
  std::optional<size_t> footer;  // If a record starts here, the table ends before it.
};

class CsvRows {
 public:
  // All must outlive this. `dialect` may differ from the header's in its quoting.
  CsvRows(const CsvWindow& window, const CsvHeader& header, const CsvDialect& dialect,
          const FileOptions& options);

  // Throws TextFault at a malformed row, unless option skip_malformed sets it aside.
  void ForEach(absl::FunctionRef<void(TextRow)> visit);

  // These tell of what ForEach has read.
  size_t end() const { return records_.position(); }
  bool met_footer() const { return end() == window_.footer; }
  const OddLines& odd_lines() const { return odd_lines_; }

 private:
  // Empty if the record is no row.
  TextRow NextRow();
  bool IsComment(size_t begin) const;
  void RequireOwnLines(size_t begin) const;
  [[noreturn]] void FailRagged(TextRow fields, size_t begin) const;

  const CsvWindow& window_;
  const CsvHeader& header_;
  const CsvDialect& dialect_;
  const FileOptions& options_;
  size_t width_;
  bool may_lack_quoting_;
  bool spots_header_;
  CsvRecords records_;
  std::vector<TextField> padded_;
  OddLines odd_lines_;
};

}  // namespace qe
