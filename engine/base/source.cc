#include "engine/base/source.h"

#include <algorithm>
#include <utility>

#include "engine/base/text.h"

namespace qe {
namespace {

// Bytes of a long line shown on each side of the caret.
constexpr size_t kContext = 100;

std::string Shown(std::string_view text) {
  std::string spaced(text);
  std::replace(spaced.begin(), spaced.end(), '\t', ' ');
  return Printable(spaced);
}

std::string Excerpt(std::string_view line, size_t begin, size_t end) {
  size_t first = begin > kContext ? begin - kContext : 0;
  while (first > 0 && IsUtf8Continuation(line[first])) --first;
  size_t last = std::min(line.size(), begin + kContext);
  while (last < line.size() && IsUtf8Continuation(line[last])) ++last;
  end = std::clamp(end, begin, last);

  const std::string before = (first > 0 ? "..." : "") + Shown(line.substr(first, begin - first));
  const std::string marked = Shown(line.substr(begin, end - begin));
  const std::string after = Shown(line.substr(end, last - end)) + (last < line.size() ? "..." : "");
  return before + marked + after + '\n' + std::string(DisplayWidth(before), ' ') + '^' +
         std::string(std::max<size_t>(DisplayWidth(marked), 1) - 1, '~');
}

}  // namespace

Place Locate(std::string_view file, std::string_view text, size_t begin, size_t end,
             size_t first_line) {
  begin = std::min(begin, text.size());
  const std::string_view before = text.substr(0, begin);
  const char line_end = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  const size_t line_begin = before.rfind(line_end) + 1;  // npos wraps to 0.
  std::string_view line = text.substr(line_begin, text.find(line_end, begin) - line_begin);
  if (line.ends_with('\r')) line.remove_suffix(1);
  const size_t offset = std::min(begin - line_begin, line.size());
  return {
      .file = std::string(file),
      .line = first_line + std::count(before.begin(), before.end(), line_end),
      .column = CountCharacters(line.substr(0, offset)) + 1,
      .excerpt = Excerpt(line, offset, std::max(begin, end) - line_begin),
  };
}

Source::Source(std::string file, std::string text)
    : file_(std::move(file)),
      lines_(std::make_shared<const std::string>(std::move(text))),
      end_(lines_->size()) {}

Source::Source(std::string file, std::shared_ptr<const std::string> lines, size_t first_line,
               size_t begin, size_t end)
    : file_(std::move(file)),
      lines_(std::move(lines)),
      first_line_(first_line),
      begin_(begin),
      end_(end) {}

Place Source::PlaceOf(Span span) const {
  return Locate(file_, *lines_, begin_ + span.begin, begin_ + span.end, first_line_);
}

}  // namespace qe
