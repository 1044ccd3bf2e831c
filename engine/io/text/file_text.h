// A file's text as UTF-8, a stretch at a time, so that it need never be held whole.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"

#include "engine/base/buffer.h"
#include "engine/base/source.h"
#include "engine/io/files/stored_bytes.h"
#include "engine/io/text/text_field.h"

namespace qe {

// Offsets count from after any byte order mark. Threads may call all methods but LineAt at once.
class FileText {
 public:
  // Converts from `encoding`, which is any name that iconv knows. Without one it checks nothing. A
  // file that is not plain UTF-8, or is a pipe, is read to its end here.
  static FileText Open(const std::string& path, const std::optional<std::string>& encoding);
  // Copies `text`.
  FileText(std::string name, std::string_view text);

  const std::string& name() const { return name_; }
  size_t size() const { return size_; }

  // The result lies in `scratch`, where kFieldPadding zeros follow it.
  std::string_view Read(size_t begin, size_t end, Buffer& scratch) const;
  // The start of the first line that begins at or after `at`, which must be above 0.
  size_t NextLineStart(size_t at) const;
  // Where the line starts that has `count` lines above it, or else the end.
  size_t SkipLines(size_t count) const;
  std::optional<size_t> Find(std::string_view needle) const;
  // The number of the line that has the offset. It counts on from the last call.
  size_t LineAt(size_t offset) const;

  // Throws an `input` error. If the text is not UTF-8, that is the likelier cause, and is reported.
  [[noreturn]] void Fail(const TextFault& fault) const;

 private:
  using VisitBlock = absl::FunctionRef<bool(size_t at, std::string_view block, size_t own)>;

  FileText(std::string name, std::unique_ptr<StoredBytes> bytes);

  // Goes through [begin, end) while `visit` returns true. The block at offset `at` has `own` bytes,
  // and then up to `overlap` bytes that follow them in the file.
  void ForEachBlock(size_t begin, size_t end, size_t overlap, VisitBlock visit) const;
  char LineEnd() const { return Find("\n") ? '\n' : '\r'; }
  std::optional<size_t> FindInvalidByte() const;
  Place PlaceOf(size_t begin, size_t end) const;

  std::string name_;
  std::unique_ptr<StoredBytes> bytes_;
  size_t skipped_ = 0;
  size_t size_;
  mutable std::optional<char> line_end_;
  mutable size_t counted_bytes_ = 0;
  mutable size_t counted_lines_ = 0;
};

// Reads a FileText byte by byte, for one thread that mostly moves forward.
class TextCursor {
 public:
  explicit TextCursor(const FileText& text) : text_(text) {}

  size_t size() const { return text_.size(); }
  // `at` must be below size().
  char operator[](size_t at) {
    if (at - begin_ >= block_.size()) MoveTo(at);
    return block_[at - begin_];
  }

 private:
  void MoveTo(size_t at);

  const FileText& text_;
  Buffer scratch_;
  size_t begin_ = 0;
  std::string_view block_;
};

// Throws TextFault.
void RequireUtf8(std::string_view text);

}  // namespace qe
