#include "engine/promql/splitter.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/promql/lexer.h"
#include "engine/promql/parser.h"

namespace qe::promql {
namespace {

// Where the parser gives up. That place is empty if it wanted more.
std::optional<Span> ErrorIn(std::string_view text) {
  try {
    Parse(text);
    return std::nullopt;
  } catch (const Error& error) {
    return error.span();
  }
}

}  // namespace

std::vector<StatementSplitter::Extent> StatementSplitter::Feed(std::string_view line,
                                                               size_t offset) {
  std::vector<Extent> extents;
  if (begin_ && EndsBefore(line)) extents.push_back(Finish());
  while (const std::optional<size_t> taken = Take(line, offset)) {
    if (begin_) extents.push_back(Finish());
    line.remove_prefix(*taken + 1);
    offset += *taken + 1;
  }
  if (begin_ && Trim(text_) == "clear") extents.push_back(Finish());
  return extents;
}

bool StatementSplitter::EndsBefore(std::string_view line) const {
  const std::string_view content = Trim(line);
  if (is_load_) {
    return content.empty() || content.starts_with('#') || content.starts_with("eval ") ||
           content == "clear" || StartsLoad(content);
  }
  if (depth_ > 0 || scanned_ < text_.size() || content.starts_with('#')) return false;
  if (const std::optional<Span> error = ErrorIn(text_)) return error->begin < error->end;
  if (content.empty()) return true;
  const std::optional<Span> error = ErrorIn(text_ + std::string(content));
  return error && error->begin == text_.size();
}

std::optional<size_t> StatementSplitter::Take(std::string_view line, size_t offset) {
  size_t skipped = 0;
  if (!begin_) {
    skipped = std::ranges::find_if_not(line, IsSpace) - line.begin();
    if (skipped == line.size() || line[skipped] == '#') return std::nullopt;
    if (line[skipped] == ';') return skipped;
    begin_ = offset + skipped;
    is_load_ = StartsLoad(line.substr(skipped));
  }
  const size_t line_begin = text_.size();
  text_ += line.substr(skipped);
  // A raw string that is still open need not be scanned again until a line can close it.
  if (scanned_ < line_begin && line.find('`') == std::string_view::npos) return std::nullopt;
  const size_t from = std::exchange(scanned_, text_.size());
  for (const Token& token : Tokenize(std::string_view(text_).substr(from))) {
    const size_t at = from + token.span.begin;
    if (token.Is(";")) {
      text_.resize(at);
      return skipped + at - line_begin;
    }
    if (token.Is("(") || token.Is("{") || token.Is("[")) ++depth_;
    if (token.Is(")") || token.Is("}") || token.Is("]")) --depth_;
    if (token.kind == TokenKind::kMalformed && token.spelling[0] == '`' && !is_load_) scanned_ = at;
  }
  return std::nullopt;
}

StatementSplitter::Extent StatementSplitter::Finish() {
  const Extent extent{*begin_, *begin_ + text_.size()};
  *this = {};
  return extent;
}

}  // namespace qe::promql
