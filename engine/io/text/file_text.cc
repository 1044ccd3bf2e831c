#include "engine/io/text/file_text.h"

#include <iconv.h>

#include <cstdint>
#include <memory>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace qe {
namespace {

TextFault NotUtf8(size_t at) {
  return {at, at + 1, "the file is not UTF-8 text",
          "set option encoding, as to 'windows-1252' or 'utf-16', or save the file as UTF-8"};
}

}  // namespace

FileText::FileText(InputFile& file, const std::optional<std::string>& encoding)
    : name_(file.name()), text_(file.ReadAll()) {
  bytes_ = file.TakeContents();
  if (encoding) Convert(*encoding);
}

FileText::FileText(std::string name, std::string_view text) : name_(std::move(name)), text_(text) {}

void FileText::Convert(const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1)
    qe::Fail(ErrorCategory::kInput, std::nullopt, "unknown encoding {}", QuoteBriefly(encoding));
  const std::unique_ptr<void, int (*)(iconv_t)> owner(converter, iconv_close);
  size_t unread = text_.size();
  size_t room = 4 * unread + 16;  // No character takes more than four bytes of UTF-8.
  Buffer converted(room);
  char* from = bytes_.as<char>();
  char* to = converted.as<char>();
  const bool failed = iconv(converter, &from, &unread, &to, &room) == SIZE_MAX;
  iconv(converter, nullptr, nullptr, &to, &room);  // Some encodings hold the last letter back.
  text_ = {converted.as<char>(), to};
  bytes_ = std::move(converted);
  if (failed)
    Fail({text().size(), text().size(), fmt::format("the file is not {} text", encoding)});
}

void FileText::Fail(const TextFault& fault) const {
  const std::optional<size_t> invalid = FindInvalidUtf8(text());
  const TextFault shown = invalid ? NotUtf8(*invalid) : fault;
  throw Error(ErrorCategory::kInput, shown.message, Locate(name_, text(), shown.begin, shown.end),
              shown.hint);
}

void RequireUtf8(std::string_view text) {
  if (const std::optional<size_t> at = FindInvalidUtf8(text)) throw NotUtf8(*at);
}

}  // namespace qe
