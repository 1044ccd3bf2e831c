#include "engine/io/csv_records.h"

#include <algorithm>

namespace qe {

CsvRecords::CsvRecords(std::string_view text, CsvDialect dialect, size_t begin)
    : text_(text), delimiter_(dialect.delimiter), spaced_(dialect.spaced), at_(begin) {}

const std::vector<CsvField>& CsvRecords::Next() {
  // The scope only rewinds the arena: its bytes stay until the next record overwrites them.
  const Arena::Scope scope(unescaped_);
  fields_.clear();
  for (;; ++at_) {
    if (spaced_ && !fields_.empty() && text_.substr(at_).starts_with(' ')) ++at_;
    const size_t begin = at_;
    size_t first = at_;
    while (first < text_.size() && text_[first] == ' ') ++first;
    const bool quoted = first < text_.size() && text_[first] == '"';
    if (quoted) at_ = first;
    fields_.push_back({quoted ? ReadQuoted() : ReadBare(), begin, quoted});
    if (at_ == text_.size() || text_[at_] != delimiter_) break;
  }
  if (at_ < text_.size()) at_ += text_.substr(at_).starts_with("\r\n") ? 2 : 1;
  return fields_;
}

std::string_view CsvRecords::ReadBare() {
  const size_t begin = at_;
  size_t end = at_;
  while (end < text_.size() && text_[end] != delimiter_ && !IsLineBreak(text_[end])) ++end;
  at_ = end;
  return text_.substr(begin, end - begin);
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
  at_ = std::min(text_.find_first_not_of(' ', close + 1), text_.size());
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

size_t NextLineStart(std::string_view text, size_t at) {
  const auto starts_line = [&] {
    return text[at - 1] == '\n' || (text[at - 1] == '\r' && text[at] != '\n');
  };
  while (at < text.size() && !starts_line()) ++at;
  return std::min(at, text.size());
}

}  // namespace qe
