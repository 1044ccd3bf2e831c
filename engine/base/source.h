// Statement text, and the places in it that errors point at.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace qe {

// A range of bytes, counted from the start of a statement.
struct Span {
  uint32_t begin = 0;
  uint32_t end = 0;

  Span To(Span last) const { return {begin, last.end}; }
};

// A position as a person looks for it.
struct Place {
  std::string file;
  size_t line = 1;
  size_t column = 1;    // In characters.
  std::string excerpt;  // The source line, and a second line with the caret.
};

// The place of bytes [begin, end) in `text`, which starts on `first_line` of `file`.
Place Locate(std::string_view file, std::string_view text, size_t begin, size_t end,
             size_t first_line = 1);

// One statement, with the whole lines that it stands on.
class Source {
 public:
  // All of `text` as one statement.
  Source(std::string file, std::string text);
  Source(std::string file, std::shared_ptr<const std::string> lines, size_t first_line,
         size_t begin, size_t end);

  std::string_view text() const { return std::string_view(*lines_).substr(begin_, end_ - begin_); }
  Place PlaceOf(Span span) const;

 private:
  std::string file_;
  std::shared_ptr<const std::string> lines_;
  size_t first_line_ = 1;
  size_t begin_ = 0;
  size_t end_ = 0;
};

}  // namespace qe
