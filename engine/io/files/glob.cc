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

void Collect(const std::string& pattern, std::set<std::string>& files, bool with_folders = false) {
  const size_t stars = pattern.starts_with("**/") ? 0 : pattern.find("/**/");
  if (stars == std::string::npos) {
    for (std::string& path : Matches(pattern)) {
      if (with_folders || !path.ends_with('/')) files.insert(std::move(path));
    }
    return;
  }
  const std::string above = pattern.substr(0, pattern.find("**/", stars));
  const std::string below = pattern.substr(above.size() + 3);
  Collect(above + below, files, with_folders);
  for (const std::string& folder : Matches(above + "*/")) {
    // A link could lead in a circle.
    std::error_code unknown;
    if (folder.ends_with('/') &&
        !std::filesystem::is_symlink(folder.substr(0, folder.size() - 1), unknown))
      Collect(Escaped(folder) + "**/" + below, files, with_folders);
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

std::string WithSlash(const std::string& folder) {
  return folder.empty() || folder.ends_with('/') ? folder : folder + '/';
}

std::set<std::string> FilesBelow(const std::string& folder) {
  const std::string above = WithSlash(folder);
  std::set<std::string> files;
  Collect(Escaped(above) + "**/*", files);
  std::erase_if(files, [&](const std::string& path) {
    return HasUnwantedBookkeeping(path.substr(above.size()), {});
  });
  return files;
}

bool HasDataExtension(const std::string& path) { return FormatOfPath(path).has_value(); }

// A pattern for the data files among those of `folder`, as a hint. Empty if it has none.
std::string HintForFolder(const std::string& folder, const std::set<std::string>& files) {
  const auto data = std::ranges::find_if(files, HasDataExtension);
  if (data == files.end()) return "";
  return fmt::format("to read the files in it as one table, write '{}**/*{}'", WithSlash(folder),
                     data->substr(WithoutCompressionSuffix(*data).rfind('.')));
}

// To read README.md as rows would be as wrong as to leave out part-1.csv.bz2 without a word. Hive
// gives none of its files an extension.
std::set<std::string> DataFilesIn(const std::string& folder) {
  std::set<std::string> files = FilesBelow(folder);
  if (files.empty()) Fail(ErrorCategory::kInput, std::nullopt, "'{}' holds no data file", folder);
  const auto other = std::ranges::find_if_not(files, HasDataExtension);
  if (other != files.end() && std::ranges::any_of(files, HasDataExtension)) {
    throw Error(ErrorCategory::kInput,
                fmt::format("the folder '{}' also holds '{}', which is not named as a data file",
                            folder, *other),
                std::nullopt, HintForFolder(folder, files));
  }
  return files;
}

std::set<std::string> FilesMatching(const std::string& pattern) {
  std::set<std::string> files;
  Collect(pattern, files);
  const std::vector<std::string> parts = absl::StrSplit(pattern, '/');
  std::erase_if(files,
                [&](const std::string& path) { return HasUnwantedBookkeeping(path, parts); });
  if (!files.empty()) return files;
  const std::string folder = pattern.substr(0, pattern.size() - 2);
  throw Error(ErrorCategory::kInput, fmt::format("no file matches '{}'", pattern), std::nullopt,
              pattern.ends_with("/**") ? HintForFolder(folder, FilesBelow(folder)) : "");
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
  const bool is_folder = IsFolder(pattern);
  if (!is_folder && (!HasWildcard(pattern) || std::filesystem::exists(pattern, unknown)))
    return {pattern};
  const std::set<std::string> files = is_folder ? DataFilesIn(pattern) : FilesMatching(pattern);
  RefuseDeltaTables(files);
  return {files.begin(), files.end()};
}

std::vector<std::string> FilesOf(const FileSource& source) {
  std::vector<std::string> files;
  for (const std::string& pattern : source.AllPaths())
    std::ranges::move(ExpandGlob(pattern), std::back_inserter(files));
  return files;
}

std::vector<std::string> FilesAndFoldersOf(const std::string& pattern) {
  std::error_code unknown;
  if (!HasWildcard(pattern) || std::filesystem::exists(pattern, unknown)) return {pattern};
  std::set<std::string> paths;
  Collect(pattern, paths, /*with_folders=*/true);
  if (paths.empty()) Fail(ErrorCategory::kInput, std::nullopt, "no file matches '{}'", pattern);
  return {paths.begin(), paths.end()};
}

bool IsFolder(const std::string& path) {
  std::error_code unknown;
  return path != "-" && std::filesystem::is_directory(path, unknown);
}

bool IsDataFolder(const std::string& path) {
  namespace fs = std::filesystem;
  const auto is_left_out = [](const std::string& name, bool is_folder) {
    return name.starts_with('.') || IsBookkeeping(name, is_folder);
  };
  const std::string own_name = fs::path(path).filename();
  if (is_left_out(own_name, /*is_folder=*/true) || IsKeyValueName(own_name)) return false;
  std::error_code error;
  std::error_code unknown;
  for (fs::recursive_directory_iterator entry(path, fs::directory_options::skip_permission_denied,
                                              error);
       !error && entry != end(entry); entry.increment(error)) {
    const bool is_folder = entry->is_directory(unknown);
    if (is_left_out(entry->path().filename(), is_folder)) {
      entry.disable_recursion_pending();
    } else if (!is_folder && HasDataExtension(entry->path())) {
      return true;
    }
  }
  return false;
}

}  // namespace qe
