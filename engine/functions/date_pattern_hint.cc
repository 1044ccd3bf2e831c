#include "engine/functions/date_pattern_hint.h"

#include <algorithm>
#include <array>

#include "engine/base/text.h"

namespace qe {
namespace {

struct PatternPart {
  std::string_view letters;
  std::string_view code;
};

// Each comes before those that it starts with.
constexpr auto kPatternParts = std::to_array<PatternPart>({
    {"yyyy", "%Y"}, {"yy", "%y"},  {"iyyy", "%G"}, {"iw", "%V"},  {"q", "%q"},    {"month", "%B"},
    {"mmmm", "%B"}, {"mon", "%b"}, {"mmm", "%b"},  {"mm", "%m"},  {"ddd", "%j"},  {"dd", "%d"},
    {"day", "%A"},  {"dy", "%a"},  {"eeee", "%A"}, {"eee", "%a"}, {"hh24", "%H"}, {"hh12", "%I"},
    {"hh", "%H"},   {"mi", "%M"},  {"sss", "%3f"}, {"ss", "%S"},  {"ms", "%3f"},  {"us", "%6f"},
    {"am", "%p"},   {"pm", "%p"},  {"tz", "%Z"},   {"fm", ""},    {"t", "T"},
});

// Empty unless known parts make up all of the lowercase `word`. `before` is the format so far.
std::optional<std::string> CodesForPatternWord(std::string_view word, std::string_view before) {
  std::string codes;
  while (!word.empty()) {
    const auto* part = std::ranges::find_if(
        kPatternParts, [&](const PatternPart& known) { return word.starts_with(known.letters); });
    if (part == kPatternParts.end()) return std::nullopt;
    // Java's mm, which follows the hour, is the minute.
    const bool follows_hour = codes.empty() ? before.ends_with("%H:") : codes.ends_with("%H");
    codes += part->letters == "mm" && follows_hour ? "%M" : part->code;
    word.remove_prefix(part->letters.size());
  }
  return codes;
}

}  // namespace

std::optional<std::string> DateCodesForPattern(std::string_view pattern) {
  std::string format;
  while (!pattern.empty()) {
    const size_t size =
        std::max<size_t>(std::ranges::find_if_not(pattern, IsNamePart) - pattern.begin(), 1);
    const std::string_view word = pattern.substr(0, size);
    // Patterns quote their plain text, and formats do not.
    if (word != "\"" && word != "'")
      format += CodesForPatternWord(Lowercase(word), format).value_or(std::string(word));
    pattern.remove_prefix(size);
  }
  const size_t hour = format.find("%H");
  if (hour != std::string::npos && format.find("%p") != std::string::npos) format[hour + 1] = 'I';
  if (format.find('%') == std::string::npos) return std::nullopt;
  return format;
}

}  // namespace qe
