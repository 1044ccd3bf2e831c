// All of a file's text in memory, as UTF-8.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/base/buffer.h"
#include "engine/io/files/file.h"
#include "engine/io/text/text_field.h"

namespace qe {

class FileText {
 public:
  // Converts from `encoding`, which is any name that iconv knows. Without one it checks nothing.
  FileText(InputFile& file, const std::optional<std::string>& encoding);
  // `text` must outlive this.
  FileText(std::string name, std::string_view text);

  const std::string& name() const { return name_; }
  // Without a byte order mark.
  std::string_view text() const { return WithoutByteOrderMark(text_); }
  // Throws an `input` error. If the text is not UTF-8, that is the likelier cause, and is reported.
  [[noreturn]] void Fail(const TextFault& fault) const;

 private:
  void Convert(const std::string& encoding);

  std::string name_;
  Buffer bytes_;
  std::string_view text_;
};

// Throws TextFault.
void RequireUtf8(std::string_view text);

}  // namespace qe
