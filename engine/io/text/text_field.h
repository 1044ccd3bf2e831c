// A field of a CSV or JSON file, and a fault in such a file.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "engine/base/text.h"

namespace qe {

struct TextField {
  std::string_view text;  // Without its quotes.
  size_t begin;           // In the text that it was read from.
  bool quoted;
};

inline bool IsBlank(const TextField& field) { return !field.quoted && Trim(field.text).empty(); }

// Thrown with a bare offset: counting lines waits until it is known to be the file's first fault.
struct TextFault {
  size_t begin;
  size_t end;
  std::string message;
  std::string hint;
  bool is_of_quoting = false;  // Another way of quoting might read the file.
  bool is_of_value = false;    // The row is well formed, but a field does not fit its column.
};

}  // namespace qe
