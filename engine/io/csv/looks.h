// What the fields of a CSV file look like, before its columns have types. That is how the reader
// tells a row from the lines around the table.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/io/csv/records.h"

namespace qe {

enum class Look : uint8_t {
  kMissing,  // Empty, or a marker such as NA.
  kWords,
  kNumber,
  kAmount,  // A number with a currency or percent sign.
  kDate,
};

Look LookOf(std::string_view field);
inline bool IsValue(Look look) { return look != Look::kMissing && look != Look::kWords; }

// A record that outlives its reader.
struct CsvLine {
  explicit CsvLine(std::span<const TextField> record);

  size_t width() const { return fields.size(); }
  bool HasValue() const;
  // Whether the fields from `column` on are empty.
  bool IsEmptyFrom(size_t column) const;
  // Whether a space follows a delimiter, as it follows a comma in a sentence.
  bool has_spaced_field = false;

  std::vector<std::string> fields;  // Trimmed.
  size_t filled = 0;
};

// Which columns hold numbers or dates in a table's first rows.
class RowShape {
 public:
  RowShape() = default;
  RowShape(std::span<const CsvLine> rows, size_t width);

  bool HoldsValues(size_t column) const { return column < typed_.size() && typed_[column]; }
  size_t value_columns() const;
  // In how many of those columns the line has words, and in how many a number or a date.
  size_t CountWords(const CsvLine& line) const;
  size_t CountValues(const CsvLine& line) const;

 private:
  std::vector<bool> typed_;
};

}  // namespace qe
