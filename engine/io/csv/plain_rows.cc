#include "engine/io/csv/plain_rows.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/io/files/file.h"

namespace qe {

bool PlainRows::CanRead(const CsvDialect& dialect, const Rules& rules) {
  return !dialect.spaced && dialect.escape == 0 && dialect.delimiter != dialect.quote &&
         rules.first_name.value_or("").find(dialect.quote) == std::string_view::npos;
}

PlainRows::PlainRows(std::string_view text, const CsvDialect& dialect, const Rules& rules)
    : text_(text),
      delimiter_(dialect.delimiter),
      quote_(dialect.quote),
      comment_(dialect.comment.value_or('#')),
      rules_(rules),
      separators_({dialect.delimiter, dialect.quote, rules.doubts_quoted_line_breaks}) {
  const auto watch = [&](char c) { may_start_odd_line_[static_cast<uint8_t>(c)] = true; };
  constexpr char kStartOfByteOrderMark = '\xEF';
  for (const char c : {delimiter_, quote_, comment_, kStartOfByteOrderMark}) watch(c);
  for (char c = 0; c <= ' '; ++c) watch(c);
  if (rules.first_name && !rules.first_name->empty()) watch(rules.first_name->front());
}

inline size_t PlainRows::StartAfter(size_t line_end) const {
  const char* const end = text_.data() + line_end;
  return line_end + (end[0] == '\r' && end[1] == '\n' && line_end + 1 < text_.size() ? 2 : 1);
}

void PlainRows::MoveTo(size_t at) {
  const std::span<const uint16_t> line_ends = separators_.line_ends();
  // CsvRows has mostly read just the line that was refused, and then the index still serves.
  if (line_start_ < at && line_ < line_ends.size())
    line_start_ = StartAfter(base_ + separators_.positions()[line_ends[line_++] - 1]);
  if (line_start_ == at && line_ < line_ends.size()) return;
  separators_.Index(text_.substr(at));
  base_ = line_start_ = at;
  line_ = 0;
}

// Whether the line could be a comment, an empty row, a subtotal or the header. `label` is its first
// field, with any quotes.
bool PlainRows::MayBeOdd(std::string_view line, std::string_view label) const {
  const auto is_blank = [&](char c) { return c == delimiter_ || IsSpace(c); };
  if (line.starts_with(comment_) || std::ranges::all_of(line, is_blank)) return true;
  if (quote_ != 0 && label.starts_with(quote_)) label = label.substr(1, label.size() - 2);
  return label.ends_with("otal") || Trim(WithoutByteOrderMark(label)) == rules_.first_name;
}

size_t PlainRows::Take(size_t at, size_t stop, FieldBatcher& batch) {
  MoveTo(at);
  const std::span<const uint16_t> line_ends = separators_.line_ends();
  const uint16_t* const positions = separators_.positions();
  const char* const text = text_.data() + base_;
  const size_t width = rules_.width;
  const size_t most_rows = std::min(batch.room(), line_ends.size() - line_);
  size_t entry = line_ == 0 ? 0 : line_ends[line_ - 1];
  size_t rows = 0;
  for (; rows < most_rows && at < stop; ++rows) {
    const size_t next_entry = line_ends[line_ + rows];
    const size_t start = at - base_;
    const size_t end = positions[next_entry - 1];
    if (next_entry - entry != width &&
        (next_entry - entry != width + 1 || !rules_.may_end_in_delimiter ||
         positions[next_entry - 2] != end - 1))
      break;
    const std::string_view label(text + start, positions[entry] - start);
    if ((may_start_odd_line_[static_cast<uint8_t>(text[start])] || label.back() == 'l') &&
        MayBeOdd({text + start, end - start}, label))
      break;
    starts_[rows] = start;
    entries_[rows] = entry;
    entry = next_entry;
    at = StartAfter(base_ + end);
  }
  line_ += rows;
  line_start_ = at;
  for (size_t i = 0; i < batch.fields().size() && rows > 0; ++i)
    CutOut(batch.fields()[i], rows, batch, batch.EndOf(i));
  batch.Added(rows);
  return at;
}

void PlainRows::CutOut(size_t field, size_t rows, FieldBatcher& batch, TextField* to) const {
  const uint16_t* const ends = separators_.positions() + field;
  const size_t base = base_;
  const char* const text = text_.data() + base;
  const int quote = quote_ == 0 ? -1 : static_cast<uint8_t>(quote_);
  for (size_t row = 0; row < rows; ++row) {
    const uint16_t* const end = ends + entries_[row];
    const size_t begin = field == 0 ? starts_[row] : end[-1] + 1;
    const size_t quotes = static_cast<uint8_t>(text[begin]) == quote ? 1 : 0;
    to[row] = {{text + begin + quotes, *end - begin - 2 * quotes}, base + begin, quotes != 0};
  }
  if (!separators_.may_have_doubled_quotes()) return;
  for (TextField& cut : std::span(to, rows)) {
    if (cut.quoted && cut.text.find(quote_) != std::string_view::npos)
      cut.text = Undoubled(cut.text, batch);
  }
}

std::string_view PlainRows::Undoubled(std::string_view inside, FieldBatcher& batch) const {
  char* const copy = batch.Allocate(inside.size());
  size_t size = 0;
  for (size_t i = 0; i < inside.size(); i += inside[i] == quote_ ? 2 : 1) copy[size++] = inside[i];
  return {copy, size};
}

}  // namespace qe
