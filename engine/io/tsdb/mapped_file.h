// A file of a block, mapped for reading. Prometheus never changes such a file, and the mapping
// stays valid after a compaction has deleted it.
#pragma once

#include <string>
#include <string_view>

namespace qe::tsdb {

class MappedFile {
 public:
  // Throws an `input` error.
  explicit MappedFile(std::string path);
  ~MappedFile();
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;

  const std::string& path() const { return path_; }
  std::string_view bytes() const { return {static_cast<const char*>(address_), size_}; }

 private:
  std::string path_;
  void* address_ = nullptr;
  size_t size_ = 0;
};

}  // namespace qe::tsdb
