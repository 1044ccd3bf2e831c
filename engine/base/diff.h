// The difference between two indented texts.
#pragma once

#include <string>
#include <string_view>

namespace qe {

// Each line starts with "- ", "+ " or two spaces. A line that only moved sideways is unchanged, and
// stands as it does in `after`. Unchanged lines far from any change give way to "  ...".
std::string Diff(std::string_view before, std::string_view after);

}  // namespace qe
