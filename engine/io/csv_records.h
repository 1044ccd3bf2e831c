// Splits CSV text into records and fields, as RFC 4180 has them, with any line ending.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/base/arena.h"
#include "engine/base/text.h"

namespace qe {

struct CsvField {
  std::string_view text;  // Without its quotes.
  size_t begin;           // In the text that it was read from.
  bool quoted;
};

// Thrown with a bare offset: counting lines waits until it is known to be the file's first fault.
struct CsvFault {
  size_t begin;
  size_t end;
  std::string message;
  std::string hint;
};

struct CsvDialect {
  char delimiter = ',';
  bool spaced = false;  // A space after the delimiter belongs to it.
};

constexpr bool IsLineBreak(char c) { return c == '\n' || c == '\r'; }

inline bool IsBlank(const CsvField& field) { return !field.quoted && Trim(field.text).empty(); }

class CsvRecords {
 public:
  // `begin` is where a record starts.
  CsvRecords(std::string_view text, CsvDialect dialect, size_t begin);

  // Where the next record starts.
  size_t position() const { return at_; }
  // Reads a record, at least one field. It is valid until the next call.
  const std::vector<CsvField>& Next();

 private:
  size_t EndOfBare(size_t at) const;
  std::string_view ReadQuoted();

  std::string_view text_;
  char delimiter_;
  bool spaced_;
  size_t at_;
  std::vector<CsvField> fields_;
  Arena unescaped_;
};

}  // namespace qe
