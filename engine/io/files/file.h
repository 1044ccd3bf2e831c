// Files that are read from start to end or, if they are plain, at any offset.
#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "absl/functional/function_ref.h"

#include "engine/base/buffer.h"
#include "engine/io/files/file_version.h"

namespace qe {

using VisitBytes = absl::FunctionRef<void(std::string_view)>;

// Every failure is an `input` error, and so is a file in a binary format such as zip.
class InputFile {
 public:
  // "-" is standard input.
  explicit InputFile(const std::string& path);

  // The file's name in diagnostics.
  const std::string& name() const { return name_; }

  // Reads to the end, and undoes gzip and zstd. Each block but the last has at least 64 KiB.
  void ForEachBlock(VisitBytes visit);

  // These two return bytes that stay valid until the next call. The first undoes gzip and zstd.
  std::string_view ReadAll();
  // Returns the next line with its line feed, as soon as that has arrived. Empty at the end.
  std::string_view ReadLine();

  // The size of an uncompressed file that is not a pipe or standard input, and otherwise empty.
  // Only such a file allows ReadAt.
  std::optional<size_t> PlainSize() const;
  // Fills `bytes`, or less at the end, and returns how much. Threads may call it at once. Unlike
  // a mapping, it survives a file that shrinks.
  size_t ReadAt(size_t offset, std::span<char> bytes) const;
  FileVersion Version() const;

 private:
  std::optional<size_t> StoredSize() const;
  void FailOnError() const;

  std::string name_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  Buffer contents_;
  std::string line_;
};

// Whether it is a plain file, and no pipe or device.
bool CanBeReadAgain(const std::string& path);

// `text` without the byte order mark that some editors start UTF-8 with.
constexpr std::string_view WithoutByteOrderMark(std::string_view text) {
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

}  // namespace qe
