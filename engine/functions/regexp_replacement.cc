#include "engine/functions/regexp_replacement.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include "absl/strings/ascii.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"

namespace qe {
namespace {

// If `text` starts with a reference to a group, removes it and returns the number or name in it.
// No closing brace lies within `unclosed` bytes of the end, which saves looking for one again.
std::optional<std::string_view> TakeGroupReference(std::string_view& text, size_t unclosed) {
  if (text.starts_with("${")) {
    if (text.size() <= unclosed) return std::nullopt;
    const std::string_view name = text.substr(2, text.find('}') - 2);
    text.remove_prefix(name.size() + 3);
    return name;
  }
  const bool is_dollar = text[0] == '$';
  const std::string_view rest = text.substr(text.starts_with("\\\\") ? 2 : 1);
  const std::string_view name(rest.begin(), std::ranges::find_if_not(rest, [&](char c) {
                                return is_dollar ? absl::ascii_isalnum(c) || c == '_' : IsDigit(c);
                              }));
  if (name.empty()) return std::nullopt;
  text = rest.substr(name.size());
  return name;
}

std::optional<int> GroupNumberOf(std::string_view name, const RE2& regexp) {
  if (std::ranges::all_of(name, IsDigit)) {
    int number = 0;
    const auto read = std::from_chars(name.data(), name.data() + name.size(), number);
    if (read.ec != std::errc() || number > regexp.NumberOfCapturingGroups()) return std::nullopt;
    return number;
  }
  const auto named = regexp.NamedCapturingGroups().find(std::string(name));
  if (named == regexp.NamedCapturingGroups().end()) return std::nullopt;
  return named->second;
}

}  // namespace

RegexpReplacement::RegexpReplacement(std::string_view text, const RE2& regexp) {
  const size_t unclosed = text.size() - (text.rfind('}') + 1);
  while (!text.empty()) {
    Part& part = parts_.emplace_back(Part{text.substr(0, text.find_first_of("$\\"))});
    text.remove_prefix(part.plain.size());
    if (text.empty()) break;
    if (const std::optional<std::string_view> name = TakeGroupReference(text, unclosed)) {
      part.group = GroupNumberOf(*name, regexp).value_or(kNoGroup);
      last_group_ = std::max(last_group_, part.group);
    } else {
      // The dollar sign or backslash stands for itself.
      part.plain = {part.plain.data(), part.plain.size() + 1};
      text.remove_prefix(text.starts_with("$$") ? 2 : 1);
    }
  }
}

void RegexpReplacement::AppendTo(std::string& text,
                                 std::span<const re2::StringPiece> groups) const {
  for (const auto& [plain, group] : parts_) {
    if (text.size() > kMaxStringBytes) return;
    text += plain;
    if (group != kNoGroup) text.append(groups[group].begin(), groups[group].end());
  }
}

}  // namespace qe
