// A field of a CSV or JSON file, and a fault in such a file.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "engine/base/text.h"

namespace qe {

struct TextField {
  std::string_view text;  // Without its quotes.
  size_t begin;           // In the text that it was read from.
  bool quoted;
};

// A field for each of the file's names. A missing value is an empty field without quotes.
using TextRow = std::span<const TextField>;

// Text is padded if so many bytes past its end may be read, which lets loops load whole words.
inline constexpr size_t kFieldPadding = 64;

inline bool IsBlank(const TextField& field) { return !field.quoted && Trim(field.text).empty(); }

// Thrown with a bare offset: counting lines waits until it is known to be the file's first fault.
struct TextFault {
  size_t begin;
  size_t end;
  std::string message;
  std::string hint;
  bool is_of_quoting = false;  // Another way of quoting might read the file.
  bool is_of_value = false;    // The row is well formed, but a field does not fit its column.
  bool is_cut_short = false;   // More text after what was read might mend it.
};

}  // namespace qe
