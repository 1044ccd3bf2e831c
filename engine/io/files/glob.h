// File name patterns.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace qe {

// The files that match *, ?, [...] and **/, sorted bytewise. A path that exists, or has none of
// those, is itself. What a writer leaves beside its data, such as _SUCCESS or _temporary/, matches
// only where the pattern asks for such a name. Throws an `input` error if nothing matches, for
// a folder, and for the files of a Delta Lake table.
std::vector<std::string> ExpandGlob(const std::string& pattern);

inline bool HasWildcard(std::string_view pattern) {
  return pattern.find_first_of("*?[") != std::string_view::npos;
}

// Whether a folder is named as those of a partitioned data set are: year=2024.
inline bool IsKeyValueName(std::string_view folder) {
  return folder.find('=') != std::string_view::npos && folder[0] != '=';
}

}  // namespace qe
