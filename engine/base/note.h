// A remark about an input that is no error, such as which of its lines were passed over.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace qe {

struct Note {
  std::string file;
  size_t line = 1;
  std::string message;

  // "FILE:LINE: note: MESSAGE"
  std::string Text() const;
};

using NoteHandler = std::function<void(const Note&)>;

}  // namespace qe
