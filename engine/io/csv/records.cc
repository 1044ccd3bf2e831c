#include "engine/io/csv/records.h"

#include <algorithm>
#include <array>
#include <bit>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace qe {

size_t NextLineStart(std::string_view text, size_t at) {
  while (at < text.size() && !IsLineBreak(text[at])) ++at;
  return std::min(at + (text.substr(at).starts_with("\r\n") ? 2 : 1), text.size());
}

TextFault UnclosedQuote(size_t at) {
  return {.begin = at,
          .end = at + 1,
          .message = "this quote is never closed",
          .hint = "if the file has no quoting, set option quote to ''",
          .is_of_quoting = true,
          .is_cut_short = true};
}

TextFault TextAfterQuote(size_t at) {
  return {.begin = at,
          .end = at + 1,
          .message = "text follows a closing quote",
          .hint =
              "a quote inside a quoted field is written twice, unless option escape or quote says "
              "otherwise",
          .is_of_quoting = true};
}

CsvRecords::CsvRecords(std::string_view text, const CsvDialect& dialect, size_t begin)
    : text_(text),
      delimiter_(dialect.delimiter),
      spaced_(dialect.spaced),
      quote_(dialect.quote),
      escape_(dialect.escape),
      at_(begin) {}

const std::vector<TextField>& CsvRecords::Next() {
  // The scope only rewinds the arena: its bytes stay until the next record overwrites them.
  const Arena::Scope scope(unescaped_);
  fields_.clear();
  has_quoted_field_ = false;
  const std::string_view text = text_;
  size_t at = at_;
  for (;; ++at) {
    if (spaced_ && !fields_.empty() && text.substr(at).starts_with(' ')) ++at;
    size_t first = at;
    while (first < text.size() && text[first] == ' ' && delimiter_ != ' ') ++first;
    // Filled in place: to copy a field that was just written in parts stalls the processor.
    TextField& field = fields_.emplace_back();
    field.begin = at;
    if (first < text.size() && text[first] == quote_ && quote_ != 0) {
      field.text = ReadQuoted(first);
      field.quoted = has_quoted_field_ = true;
      at = first;
    } else {
      const size_t end = EndOfBare(at);
      field.text = {text.data() + at, end - at};
      at = end;
    }
    if (at == text.size() || text[at] != delimiter_) break;
  }
  if (at < text.size()) at += text.substr(at).starts_with("\r\n") ? 2 : 1;
  at_ = at;
  return fields_;
}

inline size_t CsvRecords::EndOfBare(size_t at) const {
#if defined(__SSE2__)
  for (; at + sizeof(__m128i) <= text_.size(); at += sizeof(__m128i)) {
    const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(text_.data() + at));
    const auto equal = [&](char c) { return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(c)); };
    const unsigned ends = _mm_movemask_epi8(equal(delimiter_) | equal('\n') | equal('\r'));
    if (ends != 0) return at + std::countr_zero(ends);
  }
#endif
  while (at < text_.size() && text_[at] != delimiter_ && !IsLineBreak(text_[at])) ++at;
  return at;
}

size_t CsvRecords::FindClosingQuote(size_t open, bool& has_escapes) const {
  const std::array<char, 2> marks = {quote_, escape_};
  for (size_t at = open + 1;;) {
    at =
        escape_ == 0 ? text_.find(quote_, at) : text_.find_first_of(marks.data(), at, marks.size());
    if (at == std::string_view::npos) return at;
    const bool is_escape = IsEscape(text_.substr(at));
    if (!is_escape && text_[at] == quote_) return at;
    has_escapes |= is_escape;
    at += is_escape ? 2 : 1;
  }
}

// An escape mark before any other character is itself, as in "C:\dir".
bool CsvRecords::IsEscape(std::string_view text) const {
  if (text.size() < 2) return false;
  if (text[0] == quote_) return text[1] == quote_;
  return escape_ != 0 && text[0] == escape_ && (text[1] == quote_ || text[1] == escape_);
}

std::string_view CsvRecords::ReadQuoted(size_t& at) {
  const size_t open = at;
  bool has_escapes = false;
  const size_t close = FindClosingQuote(open, has_escapes);
  if (close == std::string_view::npos) throw UnclosedQuote(open);
  at = close + 1;
  if (delimiter_ != ' ') at = std::min(text_.find_first_not_of(' ', at), text_.size());
  if (at < text_.size() && text_[at] != delimiter_ && !IsLineBreak(text_[at]))
    throw TextAfterQuote(at);
  const std::string_view inside = text_.substr(open + 1, close - open - 1);
  if (!has_escapes) return inside;
  char* copy = unescaped_.Allocate<char>(inside.size());
  size_t size = 0;
  for (size_t i = 0; i < inside.size(); ++i) {
    if (IsEscape(inside.substr(i))) ++i;
    copy[size++] = inside[i];
  }
  return {copy, size};
}

}  // namespace qe
