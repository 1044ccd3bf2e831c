#include "engine/base/note.h"

#include "fmt/core.h"

#include "engine/base/text.h"

namespace qe {

std::string Note::Text() const {
  return fmt::format("{}:{}: note: {}", Printable(file), line, Printable(message));
}

}  // namespace qe
