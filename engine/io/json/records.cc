#include "engine/io/json/records.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/base/watch.h"
#include "engine/io/text/text_field.h"

namespace qe {
namespace {

// Where the quote that closes the string at `open` stands.
size_t ClosingQuote(std::string_view text, size_t open) {
  for (size_t at = open + 1; at < text.size() && text[at] != '\n'; ++at) {
    if (text[at] == '"') return at;
    if (text[at] == '\\') ++at;
  }
  throw TextFault{open, open + 1, "this string is never closed"};
}

}  // namespace

size_t EndOfJsonValue(std::string_view text, size_t begin) {
  int depth = 0;
  for (size_t at = begin; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') {
      at = ClosingQuote(text, at);
    } else if (c == '{' || c == '[') {
      if (++depth > kMaxNesting) throw TextFault{at, at + 1, "values nest too deep here"};
    } else if ((c == '}' || c == ']') && --depth == 0) {
      return at + 1;
    }
  }
  throw TextFault{begin, begin + 1, "this object is never closed"};
}

std::vector<JsonRecord> SplitJsonLines(std::string_view text) {
  std::vector<JsonRecord> records;
  for (const std::string_view line : SplitLines(text)) {
    const std::string_view trimmed = Trim(line);
    const size_t begin = trimmed.data() - text.data();
    if (!trimmed.empty()) records.push_back({begin, begin + trimmed.size()});
  }
  return records;
}

std::vector<JsonRecord> SplitJsonRecords(std::string_view text) {
  size_t at = 0;
  const auto sees = [&](char c) {
    while (at < text.size() && IsSpace(text[at])) ++at;
    return at < text.size() && text[at] == c;
  };
  const auto accept = [&](char c) {
    if (!sees(c)) return false;
    ++at;
    return true;
  };
  std::vector<JsonRecord> records;
  const bool is_array = accept('[');
  while (sees('{')) {
    Checkpoint();
    records.push_back({at, EndOfJsonValue(text, at)});
    at = records.back().end;
    if (!accept(',') && is_array) break;
  }
  const bool is_closed = is_array && accept(']');
  if (const std::string_view rest = Trim(text.substr(at)); !rest.empty()) {
    at = rest.data() - text.data();
    throw TextFault{
        at, at + 1,
        is_closed ? "text follows the array" : "expected a JSON object for the next row"};
  }
  if (is_array && !is_closed) throw TextFault{at, at, "the file ends before its array does"};
  return records;
}

}  // namespace qe
