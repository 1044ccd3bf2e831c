// File name patterns.
#pragma once

#include <string>
#include <vector>

namespace qe {

// The files that match *, ?, [...] and **/, sorted bytewise. A path that exists, or has none of
// those, is itself. Throws an `input` error if nothing matches.
std::vector<std::string> ExpandGlob(const std::string& pattern);

}  // namespace qe
