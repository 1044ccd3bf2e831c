// Tells whether a file has changed.
#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <string>

namespace qe {

struct FileVersion {
  uint64_t device = 0;
  uint64_t inode = 0;
  int64_t size = 0;
  int64_t modified_seconds = 0;
  int64_t modified_nanos = 0;

  static FileVersion Of(const struct stat& status) {
    return {status.st_dev, status.st_ino, status.st_size, status.st_mtim.tv_sec,
            status.st_mtim.tv_nsec};
  }
  // All zeros if there is no such file.
  static FileVersion Of(const std::string& path) {
    struct stat status{};
    return stat(path.c_str(), &status) == 0 ? Of(status) : FileVersion();
  }
  bool operator==(const FileVersion&) const = default;
};

}  // namespace qe
