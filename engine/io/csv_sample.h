// What the first lines of a CSV file show: its delimiter, and where its header is.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/io/csv_records.h"

namespace qe {

// A line that may be the header, and the next few rows. Empty rows are left out.
class CsvSample {
 public:
  // It ends before any fault, which the reader will come to in its turn.
  CsvSample(std::string_view text, char delimiter, size_t begin);

  // Whether the first row has far fewer values than another, as a title does.
  bool IsSparse() const;
  // Whether the first row has numbers or dates just where the second does.
  bool StartsWithData() const;
  bool HasValueBelow(size_t column) const;

  // The commonest candidate on the line at `begin`. Throws CsvFault if another fits the rows too.
  static char FindDelimiter(std::string_view text, size_t begin);
  // Where the header starts: at `begin`, or below a title. Throws CsvFault if it could be either.
  static size_t FindHeader(std::string_view text, std::optional<char> delimiter, size_t begin);

 private:
  struct Row {
    std::vector<std::string> fields;  // Trimmed.
    size_t filled = 0;
  };

  size_t width() const { return rows_.empty() ? 0 : rows_[0].fields.size(); }
  size_t filled() const { return rows_.empty() ? 0 : rows_[0].filled; }
  bool IsAsWide(const Row& row) const;
  bool IsEven() const;
  // Whether most rows after the first have a number or a date.
  bool HasMostlyDataBelow() const;

  std::vector<Row> rows_;
  bool starts_empty_ = false;
};

}  // namespace qe
