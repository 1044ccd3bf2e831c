// Converts text to UTF-8, a block at a time.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "engine/io/files/file.h"

namespace qe {

class Transcoder {
 public:
  // `encoding` is any name that iconv knows. Another is an `input` error.
  explicit Transcoder(const std::string& encoding);

  // A block may end inside a character. Nothing is converted past the first invalid byte.
  void Add(std::string_view bytes, VisitBytes visit);
  // Returns whether all the bytes were text in the encoding.
  bool Finish(VisitBytes visit);

 private:
  std::unique_ptr<void, int (*)(void*)> converter_;
  std::string unread_;
  bool has_failed_ = false;
};

}  // namespace qe
