// Finds the statements of a PromQL script, a line at a time.
//
// A semicolon ends any statement. A query that is complete also ends at a blank line, or before a
// line that cannot go on with it. A load block ends at a blank line, a comment or another command.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace qe::promql {

class StatementSplitter {
 public:
  using Extent = std::pair<size_t, size_t>;  // Offsets in the script.

  // `line` is whole, and starts at `offset`.
  std::vector<Extent> Feed(std::string_view line, size_t offset);
  std::optional<size_t> pending_begin() const { return begin_; }

 private:
  bool EndsBefore(std::string_view line) const;
  // Takes the line up to its first semicolon. Returns how many bytes that was, if there is one.
  std::optional<size_t> Take(std::string_view line, size_t offset);
  Extent Finish();

  std::optional<size_t> begin_;
  std::string text_;
  size_t scanned_ = 0;  // What follows in `text_` is a raw string that is still open.
  int depth_ = 0;       // Of parentheses, braces and brackets.
  bool is_load_ = false;
};

}  // namespace qe::promql
