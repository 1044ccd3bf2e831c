// Matches text against a pattern of LIKE.
#pragma once

#include <string_view>

namespace qe {

// `%` matches any text, `_` one character, and a backslash takes the next one literally. The time
// is linear, except that a long stretch with `_` takes a step for each 64 of its characters.
bool MatchesLike(std::string_view text, std::string_view pattern);

}  // namespace qe
