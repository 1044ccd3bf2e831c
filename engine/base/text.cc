#include "engine/base/text.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "fmt/core.h"

namespace qe {
namespace {

struct Character {
  int32_t code = -1;  // Negative for an invalid byte.
  size_t size = 1;
};

Character FirstCharacter(std::string_view text) {
  Character character;
  const auto size = utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()),
                                     static_cast<utf8proc_ssize_t>(text.size()), &character.code);
  if (size > 0) character.size = size;
  return character;
}

// These reorder the text around them, so that a terminal could show one value as another.
bool IsBidiControl(int32_t code) {
  return code == 0x061C || code == 0x200E || code == 0x200F || (code >= 0x202A && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

// Insertions, deletions, substitutions and swaps of neighbours.
size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> older(b.size() + 1);
  std::vector<size_t> old(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string Lowercase(std::string_view text) {
  return absl::AsciiStrToLower({text.data(), text.size()});
}

std::string Uppercase(std::string_view text) {
  return absl::AsciiStrToUpper({text.data(), text.size()});
}

bool EqualsIgnoringCase(std::string_view a, std::string_view b) {
  return absl::EqualsIgnoreCase({a.data(), a.size()}, {b.data(), b.size()});
}

std::optional<size_t> FindInvalidUtf8(std::string_view text) {
  for (size_t at = 0; at < text.size();) {
    if (uint64_t word = 0; at + sizeof word <= text.size()) {
      std::memcpy(&word, text.data() + at, sizeof word);
      if ((word & 0x8080808080808080) == 0) {
        at += sizeof word;
        continue;
      }
    }
    const Character character = FirstCharacter(text.substr(at));
    if (character.code < 0) return at;
    at += character.size;
  }
  return std::nullopt;
}

size_t CountCharacters(std::string_view text) {
  return text.size() - std::count_if(text.begin(), text.end(), IsUtf8Continuation);
}

size_t DisplayWidth(std::string_view text) {
  size_t width = 0;
  while (!text.empty()) {
    const Character character = FirstCharacter(text);
    width += character.code < 0x80 ? 1 : utf8proc_charwidth(character.code);
    text.remove_prefix(character.size);
  }
  return width;
}

std::string Printable(std::string_view text) {
  const auto is_plain = [](char byte) { return byte >= ' ' && byte <= '~'; };
  std::string shown(text.begin(), std::ranges::find_if_not(text, is_plain));
  text.remove_prefix(shown.size());
  while (!text.empty()) {
    const auto [code, size] = FirstCharacter(text);
    if (code == '\n') {
      shown += "\\n";
    } else if (code == '\r') {
      shown += "\\r";
    } else if (code == '\t') {
      shown += "\\t";
    } else if (code < 0x20 || (code >= 0x7F && code < 0xA0) || IsBidiControl(code)) {
      for (const char byte : text.substr(0, size)) {
        shown += fmt::format("\\x{:02x}", static_cast<uint8_t>(byte));
      }
    } else {
      shown += text.substr(0, size);
    }
    text.remove_prefix(size);
  }
  return shown;
}

std::vector<std::string_view> SplitLines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  return lines;
}

std::string Prefixed(std::string_view prefix, std::string_view lines) {
  std::string text;
  for (const std::string_view line : SplitLines(lines)) text.append(prefix).append(line) += '\n';
  return text;
}

std::string Quote(std::string_view text, char quote) {
  std::string quoted(1, quote);
  for (const char c : text) quoted.append(c == quote ? 2 : 1, c);
  return quoted + quote;
}

std::string QuoteBriefly(std::string_view text) {
  size_t size = 60;
  if (text.size() <= size) return Quote(text, '\'');
  while (size > 0 && IsUtf8Continuation(text[size])) --size;
  return Quote(text.substr(0, size), '\'') + "...";
}

std::string Suggest(std::string_view name, std::span<const std::string> candidates) {
  constexpr size_t kLongestName = 256;  // The distance takes quadratic time.
  if (name.size() > kLongestName) return "";
  const std::string wanted = Lowercase(name);
  const std::string* nearest = nullptr;
  size_t bound = (name.size() + 1) / 3 + 1;
  for (const std::string& candidate : candidates) {
    if (candidate.size() >= name.size() + bound) continue;
    if (const size_t distance = EditDistance(wanted, Lowercase(candidate)); distance < bound) {
      nearest = &candidate;
      bound = distance;
    }
  }
  return nearest == nullptr ? "" : fmt::format("did you mean '{}'?", *nearest);
}

}  // namespace qe
