// Turns folders and file name patterns into the files that they stand for.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/catalog/file_source.h"

namespace qe {

// The files that match *, ?, [...] and **/, or those at any depth in a folder, sorted bytewise. Any
// other path that exists, or has no wildcard, is itself. What a writer leaves beside its data, such
// as _SUCCESS or _temporary/, matches only where the pattern asks for such a name. Throws an
// `input` error if nothing matches, for a folder that has other files among its data files, and for
// the files of a Delta Lake table.
std::vector<std::string> ExpandGlob(const std::string& pattern);
// The files of each of the source's paths in turn.
std::vector<std::string> FilesOf(const FileSource& source);
// The same patterns, but a folder matches too, and stands for itself.
std::vector<std::string> FilesAndFoldersOf(const std::string& pattern);

bool IsFolder(const std::string& path);
// Whether `path` is a folder that holds a file with a data extension, and is neither a writer's
// bookkeeping nor one partition of a data set.
bool IsDataFolder(const std::string& path);

inline bool HasWildcard(std::string_view pattern) {
  return pattern.find_first_of("*?[") != std::string_view::npos;
}

// Whether a folder is named as those of a partitioned data set are: year=2024.
inline bool IsKeyValueName(std::string_view folder) {
  return folder.find('=') != std::string_view::npos && folder[0] != '=';
}

}  // namespace qe
