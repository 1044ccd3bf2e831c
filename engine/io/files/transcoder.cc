#include "engine/io/files/transcoder.h"

#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdint>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace qe {
namespace {

using ConvertedBytes = std::array<char, size_t{16} << 10>;

iconv_t ConverterFrom(const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1)
    Fail(ErrorCategory::kInput, std::nullopt, "unknown encoding {}", QuoteBriefly(encoding));
  return converter;
}

}  // namespace

Transcoder::Transcoder(const std::string& encoding)
    : converter_(ConverterFrom(encoding), iconv_close) {}

void Transcoder::Add(std::string_view bytes, VisitBytes visit) {
  if (has_failed_) return;
  unread_ += bytes;
  char* from = unread_.data();
  size_t left = unread_.size();
  ConvertedBytes converted{};
  for (int error = E2BIG; error == E2BIG;) {
    char* to = converted.data();
    size_t room = converted.size();
    error = iconv(converter_.get(), &from, &left, &to, &room) == SIZE_MAX ? errno : 0;
    has_failed_ = error == EILSEQ;
    visit({converted.data(), to});
  }
  unread_.erase(0, unread_.size() - left);
}

bool Transcoder::Finish(VisitBytes visit) {
  ConvertedBytes converted{};
  char* to = converted.data();
  size_t room = converted.size();
  iconv(converter_.get(), nullptr, nullptr, &to, &room);  // Some encodings hold a letter back.
  visit({converted.data(), to});
  return !has_failed_ && unread_.empty();
}

}  // namespace qe
