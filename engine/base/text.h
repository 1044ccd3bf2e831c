// UTF-8 text and ASCII names, the same in every locale.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace qe {

constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool IsSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool IsUtf8Continuation(char c) { return (c & 0xC0) == 0x80; }
constexpr bool IsNameStart(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80) != 0;
}
constexpr bool IsNamePart(char c) { return IsNameStart(c) || IsDigit(c); }

constexpr std::string_view Trim(std::string_view text) {
  while (!text.empty() && IsSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && IsSpace(text.back())) text.remove_suffix(1);
  return text;
}

// These three know ASCII letters only.
std::string Lowercase(std::string_view text);
std::string Uppercase(std::string_view text);
bool EqualsIgnoringCase(std::string_view a, std::string_view b);

// The offset of the first byte that is not UTF-8.
std::optional<size_t> FindInvalidUtf8(std::string_view text);
size_t CountCharacters(std::string_view text);
// The terminal columns that printable text takes.
size_t DisplayWidth(std::string_view text);
// `text` with control characters and invalid bytes escaped, so that it cannot drive a terminal.
std::string Printable(std::string_view text);
// Returns the lines without their line feeds.
std::vector<std::string_view> SplitLines(std::string_view text);
// Puts `prefix` before each line, and a line feed after it.
std::string Prefixed(std::string_view prefix, std::string_view lines);
inline std::string Indented(std::string_view lines) { return Prefixed("  ", lines); }

// `text` between two `quote`s, with each one inside it doubled.
std::string Quote(std::string_view text, char quote);
// A value for an error message: quoted, and shortened if it is long.
std::string QuoteBriefly(std::string_view text);

// "did you mean 'x'?" for the candidate nearest to a mistyped name; empty if none is near.
std::string Suggest(std::string_view name, std::span<const std::string> candidates);

template <typename Range, typename Format = std::identity>
std::string Joined(const Range& items, std::string_view separator, Format format = {}) {
  std::string text;
  std::string_view before;
  for (const auto& item : items) {
    text += before;
    text += std::invoke(format, item);
    before = separator;
  }
  return text;
}

}  // namespace qe
