#include "engine/io/series/samples.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/types/value_text.h"

namespace qe {

Error SeriesFault::In(std::string_view file, std::string_view text, size_t first_line) const {
  const size_t begin = at.data() - text.data();
  return {category, message, Locate(file, text, begin, begin + at.size(), first_line), hint};
}

void FailExpecting(std::string_view expected, std::string_view found, std::string hint) {
  throw SeriesFault{found,
                    fmt::format("expected {}, found {}", expected,
                                found.empty() ? "the end of the line" : QuoteBriefly(found)),
                    std::move(hint)};
}

std::optional<double> ParseSampleValue(std::string_view text) {
  const std::optional<double> value = ParseDouble(text);
  return value && std::isnan(*value) ? std::numeric_limits<double>::quiet_NaN() : value;
}

std::string_view TakeWord(std::string_view& rest) {
  SkipBlanks(rest);
  size_t length = 0;
  while (length < rest.size() && !IsSpace(rest[length])) ++length;
  const std::string_view word = rest.substr(0, length);
  rest.remove_prefix(length);
  return word;
}

std::string_view TakeLine(std::string_view& rest) {
  const std::string_view line = rest.substr(0, rest.find('\n'));
  rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  return Trim(line);
}

}  // namespace qe
