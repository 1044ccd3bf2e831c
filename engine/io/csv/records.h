// Splits CSV text into records and fields, as RFC 4180 has them, with any line ending.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/arena.h"
#include "engine/io/text/text_field.h"

namespace qe {

struct CsvStretch {
  size_t begin = 0;
  size_t end = 0;
};

struct CsvDialect {
  char delimiter = ',';
  bool spaced = false;  // A space after the delimiter belongs to it.
  char quote = '"';     // 0 if no field is quoted.
  char escape = 0;      // If not 0, it may stand before a quote, or itself, in a quoted field.
  // What starts a comment line, or 0 if nothing does. If it is not known, `#` may.
  std::optional<char> comment;
};

constexpr bool IsLineBreak(char c) { return c == '\n' || c == '\r'; }

// Where the line after the one that has `at` starts, or else the end.
size_t NextLineStart(std::string_view text, size_t at);

// The two faults of a quoted field. The first is at its opening quote, and is cut short.
TextFault UnclosedQuote(size_t at);
TextFault TextAfterQuote(size_t at);

class CsvRecords {
 public:
  // `begin` is where a record starts.
  CsvRecords(std::string_view text, const CsvDialect& dialect, size_t begin);

  // Where the next record starts.
  size_t position() const { return at_; }
  void MoveTo(size_t position) { at_ = position; }
  // Reads a record, at least one field. It is valid until the next call. After a TextFault, the
  // position is still the record's start.
  const std::vector<TextField>& Next();
  bool has_quoted_field() const { return has_quoted_field_; }

 private:
  size_t EndOfBare(size_t at) const;
  bool IsEscape(std::string_view text) const;
  size_t FindClosingQuote(size_t open, bool& has_escapes) const;
  // Moves `at` from the opening quote to the end of the field.
  std::string_view ReadQuoted(size_t& at);

  std::string_view text_;
  char delimiter_;
  bool spaced_;
  char quote_;
  char escape_;
  size_t at_;
  bool has_quoted_field_ = false;
  std::vector<TextField> fields_;
  Arena unescaped_;
};

}  // namespace qe
