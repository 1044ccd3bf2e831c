#include "engine/io/csv_records.h"

#include <algorithm>
#include <bit>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace qe {

CsvRecords::CsvRecords(std::string_view text, CsvDialect dialect, size_t begin)
    : text_(text), delimiter_(dialect.delimiter), spaced_(dialect.spaced), at_(begin) {}

const std::vector<CsvField>& CsvRecords::Next() {
  // The scope only rewinds the arena: its bytes stay until the next record overwrites them.
  const Arena::Scope scope(unescaped_);
  fields_.clear();
  const std::string_view text = text_;
  size_t at = at_;
  for (;; ++at) {
    if (spaced_ && !fields_.empty() && text.substr(at).starts_with(' ')) ++at;
    size_t first = at;
    while (first < text.size() && text[first] == ' ' && delimiter_ != ' ') ++first;
    // Filled in place: to copy a field that was just written in parts stalls the processor.
    CsvField& field = fields_.emplace_back();
    field.begin = at;
    if (first < text.size() && text[first] == '"') {
      at_ = first;
      field.text = ReadQuoted();
      field.quoted = true;
      at = at_;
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

std::string_view CsvRecords::ReadQuoted() {
  const size_t open = at_;
  size_t close = text_.find('"', open + 1);
  bool escapes = false;
  while (close != std::string_view::npos && text_.substr(close).starts_with("\"\"")) {
    escapes = true;
    close = text_.find('"', close + 2);
  }
  if (close == std::string_view::npos) throw CsvFault{open, open + 1, "this quote is never closed"};
  at_ = close + 1;
  if (delimiter_ != ' ') at_ = std::min(text_.find_first_not_of(' ', at_), text_.size());
  if (at_ < text_.size() && text_[at_] != delimiter_ && !IsLineBreak(text_[at_])) {
    throw CsvFault{at_, at_ + 1, "text follows a closing quote",
                   "a quote inside a quoted field is written twice"};
  }
  const std::string_view inside = text_.substr(open + 1, close - open - 1);
  if (!escapes) return inside;
  char* copy = unescaped_.Allocate<char>(inside.size());
  size_t size = 0;
  for (size_t i = 0; i < inside.size(); i += inside[i] == '"' ? 2 : 1) copy[size++] = inside[i];
  return {copy, size};
}

}  // namespace qe
