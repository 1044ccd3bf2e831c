#include "engine/io/files/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <optional>
#include <system_error>

#include "absl/strings/numbers.h"

#include "engine/base/error.h"
#include "engine/base/watch.h"

namespace qe {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxLinks = 40;
constexpr mode_t kNewFileMode = 0666;  // Less the umask.

fs::path FolderOf(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

// The N of /dev/fd/N. Replacing the file behind it would cut off whoever has it open.
std::optional<int> DescriptorNamed(const fs::path& path) {
  if (path == "-") return STDOUT_FILENO;
  std::error_code unknown;
  int number = 0;
  if (absl::SimpleAtoi(path.filename().string(), &number) &&
      fs::equivalent(FolderOf(path), "/dev/fd", unknown))
    return number;
  return std::nullopt;
}

// The last link may lead to a file that does not exist yet.
fs::path FollowLinks(fs::path path) {
  for (int links = 0; links < kMaxLinks && !DescriptorNamed(path); ++links) {
    std::error_code no_link;
    const fs::path next = fs::read_symlink(path, no_link);
    if (no_link) break;
    path = FolderOf(path) / next;
  }
  return path;
}

}  // namespace

OutputFile::OutputFile(const std::string& path) : path_(path) {
  try {
    Open();
  } catch (...) {
    Discard();
    throw;
  }
}

OutputFile::~OutputFile() { Discard(); }

void OutputFile::Open() {
  if (path_.empty() || path_.find('\0') != std::string::npos) {
    errno = ENOENT;
    FailWriting();
  }
  const fs::path target = FollowLinks(path_);
  struct stat old{};
  const bool exists = stat(target.c_str(), &old) == 0;
  const bool is_new = !exists && errno == ENOENT;
  if (const std::optional<int> descriptor = DescriptorNamed(target)) {
    descriptor_ = fcntl(*descriptor, F_DUPFD_CLOEXEC, 0);
  } else if (!is_new && !S_ISREG(old.st_mode)) {
    descriptor_ = open(target.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY);
  } else if (is_new || access(target.c_str(), W_OK) == 0) {  // A rename would ignore read-only.
    target_ = target;
    OpenTemporary();
  }
  if (descriptor_ < 0) FailWriting();
  if (!exists || target_.empty()) return;
  // Only root may give a file away, so the group is tried by itself too.
  if (fchown(descriptor_, old.st_uid, old.st_gid) != 0)
    std::ignore = fchown(descriptor_, static_cast<uid_t>(-1), old.st_gid);
  if (fchmod(descriptor_, old.st_mode & ACCESSPERMS) != 0 && errno != EPERM) FailWriting();
}

template <typename Create>
void OutputFile::NameTemporary(Create create) {
  for (int attempt = 0;; ++attempt) {
    const fs::path name = FolderOf(target_) / fmt::format(".qe-{}-{}.tmp", getpid(), attempt);
    if (create(name.c_str())) {
      temporary_ = name;
      return;
    }
    if (errno != EEXIST) FailWriting();
  }
}

void OutputFile::OpenTemporary() {
#ifdef O_TMPFILE
  // A file without a name vanishes even if the process is killed. Naming it takes /proc.
  if (access("/proc/self/fd", X_OK) == 0)
    descriptor_ = open(FolderOf(target_).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, kNewFileMode);
  if (descriptor_ >= 0) return;
#endif
  NameTemporary([&](const char* name) {
    descriptor_ = open(name, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, kNewFileMode);
    return descriptor_ >= 0;
  });
}

void OutputFile::Write(std::string_view bytes) {
  while (!bytes.empty()) {
    Checkpoint();
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) FailWriting();
    if (written > 0) bytes.remove_prefix(written);
  }
}

void OutputFile::Restart() {
  if (ftruncate(descriptor_, 0) != 0 || lseek(descriptor_, 0, SEEK_SET) != 0) FailWriting();
}

void OutputFile::Commit() {
  if (target_.empty()) return;
  if (fsync(descriptor_) != 0) FailWriting();
  Checkpoint();
  if (temporary_.empty()) {
    const std::string nameless = fmt::format("/proc/self/fd/{}", descriptor_);
    NameTemporary([&](const char* name) {
      return linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
    });
  }
  if (rename(temporary_.c_str(), target_.c_str()) != 0) FailWriting();
  temporary_.clear();
}

void OutputFile::Discard() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::FailWriting() const {
  Fail(ErrorCategory::kInput, std::nullopt, "cannot write '{}': {}", path_,
       std::generic_category().message(errno));
}

}  // namespace qe
