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
  std::string_view text;         // Padded.
  size_t limit;                  // Its own rows start before this. The last may run on.
  bool is_first;                 // It starts with the table's first row.
  std::optional<size_t> footer;  // If a record starts here, the table ends before it.
  // For a quote at that offset which `text` does not close, the fault that the whole file shows. If
  // there is none, it throws something that is no TextFault, to have a longer window read.
  absl::FunctionRef<TextFault(size_t)> follow_quote;
};

class CsvRows {
 public:
  // All must outlive this. `dialect` may differ from the header's in its quoting.
  CsvRows(const CsvWindow& window, const CsvHeader& header, const CsvDialect& dialect,
          const FileOptions& options);

  // These two throw TextFault at a malformed row, unless option skip_malformed sets it aside.
  void ForEach(VisitTextRow visit);
  void ForEachBatch(std::span<const size_t> fields, VisitBatch visit);

  // These tell of what has been read.
  size_t end() const { return records_.position(); }
  bool met_footer() const { return end() == window_.footer; }
  const OddLines& odd_lines() const { return odd_lines_; }

 private:
  bool HasMore() const { return end() < window_.limit && !met_footer(); }
  void ReadRecord(VisitTextRow visit);
  TextRow NextRecord();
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
