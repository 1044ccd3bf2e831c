#include "engine/functions/regexp_spelling.h"

#include <utf8proc.h>

#include "absl/functional/function_ref.h"
#include "fmt/core.h"
#include "re2/re2.h"

namespace qe {
namespace {

// Replaces each piece of a pattern: a quotation, an escape, a class in brackets, the start of a
// named group, or any other character.
std::string MapRegexpPieces(std::string_view pattern,
                            absl::FunctionRef<std::string(const std::string&)> respell) {
  static const RE2 kPiece(
      R"re((?s)(\\Q.*?(?:\\E|$)|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]?|\(\?<|.))re");
  std::string spelled;
  re2::StringPiece rest(pattern.data(), pattern.size());
  for (std::string piece; RE2::Consume(&rest, kPiece, &piece);) spelled += respell(piece);
  return spelled.append(rest.begin(), rest.end());
}

bool IsUnicodeDigit(int32_t code) { return utf8proc_category(code) == UTF8PROC_CATEGORY_ND; }

// A letter, a mark such as an accent, a digit, or a connector such as the underscore.
bool IsUnicodeWordPart(int32_t code) {
  const char* category = utf8proc_category_string(code);
  return category[0] == 'L' || category[0] == 'M' || IsUnicodeDigit(code) ||
         utf8proc_category(code) == UTF8PROC_CATEGORY_NL ||
         utf8proc_category(code) == UTF8PROC_CATEGORY_PC;
}

bool IsUnicodeSpace(int32_t code) {
  constexpr int32_t kNextLine = 0x85;
  return code == '\t' || code == '\n' || code == '\f' || code == '\r' || code == kNextLine ||
         utf8proc_category_string(code)[0] == 'Z';
}

// The characters for which the test gives kWanted, as ranges to stand between brackets.
template <bool (*kTest)(int32_t), bool kWanted>
std::string_view CharacterRanges() {
  static const std::string kRanges = [] {
    constexpr int32_t kLastCode = 0x10FFFF;
    std::string ranges;
    for (int32_t code = 0; code <= kLastCode; ++code) {
      if (kTest(code) != kWanted) continue;
      const int32_t first = code;
      while (code < kLastCode && kTest(code + 1) == kWanted) ++code;
      ranges += fmt::format(R"(\x{{{:X}}}-\x{{{:X}}})", first, code);
    }
    return ranges;
  }();
  return kRanges;
}

// Empty if a backslash and this letter are no class.
std::string_view RangesOfClassEscape(char letter) {
  switch (letter) {
    case 'd': return CharacterRanges<IsUnicodeDigit, true>();
    case 'D': return CharacterRanges<IsUnicodeDigit, false>();
    case 's': return CharacterRanges<IsUnicodeSpace, true>();
    case 'S': return CharacterRanges<IsUnicodeSpace, false>();
    case 'w': return CharacterRanges<IsUnicodeWordPart, true>();
    case 'W': return CharacterRanges<IsUnicodeWordPart, false>();
    default: return "";
  }
}

// Each class takes kilobytes, so a pattern may have only so many.
constexpr int kMostUnicodeClasses = 500;

// Counts the classes in `classes`, and leaves out those that are too many.
std::string PieceWithUnicodeClasses(const std::string& piece, int& classes) {
  if (piece.starts_with("\\Q")) return piece;
  const bool is_in_brackets = piece.starts_with('[');
  std::string spelled;
  for (size_t at = 0; at < piece.size(); ++at) {
    if (piece[at] != '\\' || at + 1 == piece.size()) {
      spelled += piece[at];
    } else if (const std::string_view ranges = RangesOfClassEscape(piece[++at]); ranges.empty()) {
      spelled += {'\\', piece[at]};
    } else if (++classes <= kMostUnicodeClasses) {
      spelled += is_in_brackets ? std::string(ranges) : fmt::format("[{}]", ranges);
    }
  }
  return spelled;
}

}  // namespace

std::string WithOlderGroupNames(std::string_view pattern) {
  if (pattern.find("(?<") == std::string_view::npos) return std::string(pattern);
  return MapRegexpPieces(pattern,
                         [](const std::string& piece) { return piece == "(?<" ? "(?P<" : piece; });
}

std::optional<std::string> WithUnicodeClasses(std::string_view pattern) {
  int classes = 0;
  std::string spelled = MapRegexpPieces(
      pattern, [&](const std::string& piece) { return PieceWithUnicodeClasses(piece, classes); });
  if (classes > kMostUnicodeClasses) return std::nullopt;
  return spelled;
}

}  // namespace qe
