// Bytes that can be read at any offset, however they arrived. None of these holds a file open.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/io/files/file.h"
#include "engine/storage/page.h"

namespace qe {

// Threads may read at once.
class StoredBytes {
 public:
  virtual ~StoredBytes() = default;

  virtual size_t size() const = 0;
  // Fills `bytes`, which must lie within size().
  virtual void ReadAt(size_t offset, std::span<char> bytes) const = 0;
};

// The bytes that the plain file at `path`, which is open as `file`, has now. More may be appended,
// but after any other change reading is an `input` error.
std::unique_ptr<StoredBytes> BytesOfFile(const std::string& path, const InputFile& file);

// Keeps what can be read only once or only from its start, such as a pipe or a gzip file. The bytes
// lie in pages, which go to the temporary folder when memory is short.
class SpooledBytes final : public StoredBytes {
 public:
  void Append(std::string_view bytes);
  // Call this before the first read.
  void Finish();

  size_t size() const override { return size_; }
  void ReadAt(size_t offset, std::span<char> bytes) const override;

 private:
  static constexpr size_t kPageBytes = size_t{256} << 10;

  CountedVector<PagePtr> pages_;
  FlatColumn last_{Representation::kByte};  // The page that is being filled.
  size_t size_ = 0;
};

}  // namespace qe
