// The codes of date formats, such as %Y and %.3f. One table serves reading and writing. The codes
// are those of DataFusion, which takes them from Rust's chrono.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/functions/date_fields.h"

namespace qe {

struct DateCode {
  enum class Kind : uint8_t {
    kNumber,     // Of `width` digits, from `min` to `max`.
    kName,       // One of `names`, whose first stands for `min`. A `width` cuts it short.
    kFraction,   // Of a second, in `width` digits. Width 0 is as many as it needs.
    kOffset,     // From UTC. It is written as `text`.
    kZone,       // The same, or a name of UTC.
    kUnixTime,   // Seconds since 1970.
    kShorthand,  // For the format `text`.
    kCharacter,  // `text` itself.
  };

  std::string_view spelling;  // What follows the %.
  Kind kind;
  DateField field = DateField::kCount;
  int width = 0;
  int min = 0;
  int max = 0;
  char padding = '0';
  std::string_view text = {};
  std::span<const std::string_view> names = {};
};

std::span<const DateCode> AllDateCodes();

// One step of a format: a code, or a byte that stands for itself.
struct DateFormatItem {
  std::string_view text;
  const DateCode* code = nullptr;  // Null for a plain byte, and for an unknown code.
  char padding = '\0';             // A number's: '0', ' ' or none. %-d, %_d and %0e choose it.

  bool is_unknown_code() const { return code == nullptr && text[0] == '%'; }
};

// Removes the first item from `format`, which must not be empty.
DateFormatItem TakeDateFormatItem(std::string_view& format);

struct DateFormatProblem {
  std::string message;
  std::string hint;
};

// Empty if `format` has a code for some field, and no unknown code.
std::optional<DateFormatProblem> FindDateFormatProblem(std::string_view format);

}  // namespace qe
