#include "engine/io/files/output_folder.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace qe {

namespace fs = std::filesystem;

OutputFolder::OutputFolder(const std::string& path, std::optional<std::string> replaceable_prefix)
    : path_(path), replaceable_prefix_(std::move(replaceable_prefix)) {
  if (path.empty() || path.find('\0') != std::string::npos)
    FailIf(std::make_error_code(std::errc::no_such_file_or_directory));
  std::error_code error;
  target_ = fs::weakly_canonical(fs::absolute(path, error), error);
  FailIf(error);
  if (!target_.has_filename()) target_ = target_.parent_path();
  RequireReplaceable();
  for (int attempt = 0; hidden_.empty(); ++attempt) {
    const fs::path name =
        target_.parent_path() / fmt::format(".qe-{}-{}.folder", getpid(), attempt);
    if (fs::create_directory(name, error)) hidden_ = name;
    FailIf(error);
  }
  if (std::error_code absent; fs::exists(target_, absent))
    fs::permissions(hidden_, fs::status(target_, absent).permissions(), absent);
}

OutputFolder::~OutputFolder() {
  if (std::error_code ignored; !hidden_.empty()) fs::remove_all(hidden_, ignored);
}

bool OutputFolder::RequireReplaceable() const {
  std::error_code error;
  fs::directory_iterator entry(target_, error);
  if (error == std::errc::no_such_file_or_directory) return false;
  const bool has_entries = entry != end(entry);
  for (; !error && entry != end(entry); entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (!replaceable_prefix_) {
      throw Error(ErrorCategory::kInput,
                  fmt::format("cannot write '{}': the folder is not empty", path_), std::nullopt,
                  "name a new folder, or give OVERWRITE to replace its partitions");
    }
    if (!name.starts_with(*replaceable_prefix_) || !entry->is_directory(error)) {
      Fail(ErrorCategory::kInput, std::nullopt,
           "will not overwrite '{}', since {} in it is no folder {}...", path_, QuoteBriefly(name),
           *replaceable_prefix_);
    }
  }
  FailIf(error);
  return has_entries;
}

std::string OutputFolder::Prepare(const fs::path& inside) const {
  std::error_code error;
  fs::create_directories(hidden_ / inside.parent_path(), error);
  FailIf(error);
  return hidden_ / inside;
}

// After an exchange the old partitions are in the hidden folder, which the destructor removes.
void OutputFolder::Commit() {
  const bool exchanges = RequireReplaceable();
  if (renameat2(AT_FDCWD, hidden_.c_str(), AT_FDCWD, target_.c_str(),
                exchanges ? RENAME_EXCHANGE : 0) != 0)
    FailIf({errno, std::generic_category()});
  if (!exchanges) hidden_.clear();
}

void OutputFolder::FailIf(std::error_code error) const {
  if (error)
    Fail(ErrorCategory::kInput, std::nullopt, "cannot write '{}': {}", path_, error.message());
}

}  // namespace qe
