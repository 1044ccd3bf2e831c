// The bytes of a CSV file, a stretch at a time, so that a large file need never be held whole.
#pragma once

#include <string_view>

#include "engine/base/buffer.h"
#include "engine/io/files/file.h"

namespace qe {

// Any number of threads may read at once. Throws TextFault if the file has shrunk.
class CsvText {
 public:
  // A thread's buffer for the part of the file that it is reading.
  struct Scratch {
    Buffer bytes;
    size_t capacity = 0;
  };

  explicit CsvText(std::string_view text) : text_(text), size_(text.size()) {}
  // Leaves out a byte order mark.
  CsvText(const InputFile& file, size_t size);

  size_t size() const { return size_; }
  // Valid until `scratch` is used again.
  std::string_view Read(size_t begin, size_t end, Scratch& scratch) const;
  // The start of the first line that begins at or after `at`, which must be above 0.
  size_t NextLineStart(size_t at) const;
  // The number of the line that has the offset. It counts on from the last call, on one thread.
  size_t LineAt(size_t offset) const;

 private:
  const InputFile* file_ = nullptr;
  std::string_view text_;
  size_t size_;
  size_t skipped_ = 0;
  mutable size_t counted_bytes_ = 0;
  mutable size_t counted_lines_ = 0;
};

}  // namespace qe
