// Respells a regular expression for RE2, where DataFusion or Go reads it in another way.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace qe {

// A group is named by (?<name>...) or (?P<name>...). RE2 knows the first only since 2023.
std::string WithOlderGroupNames(std::string_view pattern);

// Spells out \w, \d, \s and their opposites for all of Unicode, since RE2's know only ASCII. The
// result matches a text in ASCII just as `pattern` does, but is far larger. Empty if it would be
// too large.
std::optional<std::string> WithUnicodeClasses(std::string_view pattern);

}  // namespace qe
