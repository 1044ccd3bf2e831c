#include "engine/io/files/glob.h"

#include <fnmatch.h>
#include <glob.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <memory>
#include <set>

#include "absl/strings/str_split.h"

#include "engine/base/error.h"
#include "engine/catalog/file_source.h"

namespace qe {
namespace {

// A folder's name ends in a slash.
std::vector<std::string> Matches(const std::string& pattern) {
  // To pass over a folder that cannot be listed would lose its rows.
  const auto is_fatal = [](const char*, int error) -> int {
    return error != ENOENT && error != ENOTDIR;
  };
  glob_t found{};
  const std::unique_ptr<glob_t, void (*)(glob_t*)> owner(&found, globfree);
  const int status = glob(pattern.c_str(), GLOB_MARK | GLOB_NOSORT, is_fatal, &found);
  if (status == GLOB_NOMATCH) return {};
  if (status != 0)
    Fail(ErrorCategory::kInput, std::nullopt, "cannot list the folders of '{}'", pattern);
  return {found.gl_pathv, found.gl_pathv + found.gl_pathc};
}

std::string Escaped(std::string_view path) {
  std::string pattern;
  for (const char c : path) {
    if (c == '*' || c == '?' || c == '[' || c == '\\') pattern += '\\';
    pattern += c;
  }
  return pattern;
}

void Collect(const std::string& pattern, std::set<std::string>& files) {
  const size_t stars = pattern.starts_with("**/") ? 0 : pattern.find("/**/");
  if (stars == std::string::npos) {
    for (std::string& path : Matches(pattern)) {
      if (!path.ends_with('/')) files.insert(std::move(path));
    }
    return;
  }
  const std::string above = pattern.substr(0, pattern.find("**/", stars));
  const std::string below = pattern.substr(above.size() + 3);
  Collect(above + below, files);
  for (const std::string& folder : Matches(above + "*/")) {
    // A link could lead in a circle.
    std::error_code unknown;
    if (folder.ends_with('/') &&
        !std::filesystem::is_symlink(folder.substr(0, folder.size() - 1), unknown))
      Collect(Escaped(folder) + "**/" + below, files);
  }
}

// A file such as _extra.csv and a folder such as _day=3 are data, despite the underscore.
bool IsBookkeeping(std::string_view name, bool is_folder) {
  if (is_folder) return name.starts_with('_') && !IsKeyValueName(name);
  return (name.starts_with('_') && !FormatOfPath(name)) || name.ends_with(".crc") ||
         name.ends_with("._COPYING_") || name.ends_with("_$folder$");
}

bool HasUnwantedBookkeeping(const std::string& path, const std::vector<std::string>& pattern) {
  const std::vector<std::string> names = absl::StrSplit(path, '/');
  return std::ranges::any_of(names, [&](const std::string& name) {
    const bool is_folder = &name != &names.back();
    const auto asks_for_it = [&](const std::string& part) {
      return IsBookkeeping(part, is_folder) && fnmatch(part.c_str(), name.c_str(), 0) == 0;
    };
    return IsBookkeeping(name, is_folder) && std::ranges::none_of(pattern, asks_for_it);
  });
}

// A pattern for the data files at any depth in `folder`, as a hint. Empty if it has none.
std::string HintForFolder(std::string folder) {
  if (!folder.empty() && !folder.ends_with('/')) folder += '/';
  std::set<std::string> files;
  Collect(Escaped(folder) + "**/*", files);
  for (const std::string& path : files) {
    const std::string below = path.substr(folder.size());
    if (!FormatOfPath(path) || HasUnwantedBookkeeping(below, {})) continue;
    const size_t extension = WithoutCompressionSuffix(path).rfind('.');
    return fmt::format("to read the files in it as one table, write '{}**/*{}'", folder,
                       path.substr(extension));
  }
  return "";
}

// Such a table keeps the files of its earlier versions, and only its log tells which those are.
void RefuseDeltaTables(const std::set<std::string>& files) {
  std::set<std::filesystem::path> seen;
  std::error_code unknown;
  for (const std::string& file : files) {
    if (FormatOfPath(file) != FileFormat::kParquet) continue;
    auto folder = std::filesystem::absolute(file, unknown).lexically_normal().parent_path();
    for (; folder.filename() != "_delta_log" && seen.insert(folder).second;
         folder = folder.parent_path()) {
      if (!std::filesystem::is_directory(folder / "_delta_log", unknown)) continue;
      throw Error(ErrorCategory::kInput,
                  fmt::format("'{}' belongs to a Delta Lake table, which qe does not read", file),
                  std::nullopt,
                  "its folder also keeps rows that were deleted or replaced; export the table to "
                  "plain Parquet files");
    }
  }
}

}  // namespace

std::vector<std::string> ExpandGlob(const std::string& pattern) {
  std::error_code unknown;
  if (std::filesystem::is_directory(pattern, unknown)) {
    throw Error(ErrorCategory::kInput, fmt::format("cannot read '{}': Is a directory", pattern),
                std::nullopt, HintForFolder(pattern));
  }
  if (!HasWildcard(pattern) || std::filesystem::exists(pattern, unknown)) return {pattern};
  std::set<std::string> files;
  Collect(pattern, files);
  const std::vector<std::string> parts = absl::StrSplit(pattern, '/');
  std::erase_if(files,
                [&](const std::string& path) { return HasUnwantedBookkeeping(path, parts); });
  if (files.empty()) {
    throw Error(
        ErrorCategory::kInput, fmt::format("no file matches '{}'", pattern), std::nullopt,
        pattern.ends_with("/**") ? HintForFolder(pattern.substr(0, pattern.size() - 2)) : "");
  }
  RefuseDeltaTables(files);
  return {files.begin(), files.end()};
}

}  // namespace qe
