// Finds the delimiters and line ends in CSV text, 64 bytes at a time.
//
// Each kind of byte becomes a mask with a bit for each of the 64. A running XOR over the quotes
// gives the bytes inside quoted fields, and what is left of the other masks separates fields:
//
//   text         1,"a,b",x⏎
//   quotes       0010001000
//   inside       0011110000
//   separators   0100000101      positions 1, 7 and 9; the line ends after 3 of them
//
// That is right only while quotes stand where RFC 4180 puts them: at the start of a field, at its
// end, or doubled. The index stops before the line of any other quote, such as that in `5" disk`.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "engine/base/buffer.h"

namespace qe {

class CsvSeparators {
 public:
  struct Marks {
    char delimiter;
    char quote;  // 0 if no field is quoted.
    bool stops_at_quoted_line_break;
  };

  // The most text that one index covers.
  static constexpr size_t kMostBytes = size_t{32} << 10;

  explicit CsvSeparators(Marks marks) : marks_(marks) {}

  // Indexes the whole lines at the start of `text`, which begins with a record and is padded. With
  // `is_portable` it uses no vector instructions, so that tests reach that code on any machine.
  void Index(std::string_view text, bool is_portable = false);

  // Where each field ends. A CRLF counts once, at its CR.
  const uint16_t* positions() const { return positions_.as<uint16_t>(); }
  // For each line, how many positions it and those before it have.
  std::span<const uint16_t> line_ends() const { return {line_ends_.as<uint16_t>(), lines_}; }
  // False if no field has a doubled quote.
  bool may_have_doubled_quotes() const { return may_have_doubled_quotes_; }

 private:
  template <typename Block>
  void IndexBy(std::string_view text);

  Marks marks_;
  Buffer positions_;
  Buffer line_ends_;
  size_t lines_ = 0;
  bool may_have_doubled_quotes_ = false;
};

}  // namespace qe
