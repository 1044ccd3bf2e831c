#include "engine/io/glob.h"

#include <glob.h>

#include <cerrno>
#include <filesystem>
#include <memory>
#include <set>

#include "engine/base/error.h"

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

}  // namespace

std::vector<std::string> ExpandGlob(const std::string& pattern) {
  std::error_code unknown;
  if (pattern.find_first_of("*?[") == std::string::npos ||
      std::filesystem::exists(pattern, unknown))
    return {pattern};
  std::set<std::string> files;
  Collect(pattern, files);
  if (files.empty()) Fail(ErrorCategory::kInput, std::nullopt, "no file matches '{}'", pattern);
  return {files.begin(), files.end()};
}

}  // namespace qe
