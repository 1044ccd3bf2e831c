// Numbers and dates as people write them, turned into the spelling that a cast reads.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "engine/catalog/file_source.h"

namespace qe {

enum class Spelling : uint8_t {
  kDecimalPoint,  // 1,234.5
  kDecimalComma,  // 1.234,5
  kDateFormat,    // By option date_format.
  kDayFirst,      // 31/01/2024. This and the next also take 31 Jan 2024 and 2024/01/31.
  kMonthFirst,    // 1/31/2024
  kShortYear,     // 31/01/24, which is only ever recognized, to ask for its format.
};
inline constexpr size_t kSpellings = 6;

constexpr bool IsOfNumbers(Spelling spelling) { return spelling <= Spelling::kDecimalComma; }

// NA, #N/A, NULL and the like. In a column of text they are text.
bool IsMissingMarker(std::string_view text);

// `text` without a currency or percent sign: "-5.00" for "-$5.00".
std::string WithoutUnitSign(std::string_view text);

// What a number's spelling had beside its digits. Codes and lists can have the same.
struct NumberMarks {
  bool has_plus = false;
  bool has_minus = false;
  bool has_brackets = false;
  // Between groups of digits: ',', '.' or ' '. No other mark could separate a list.
  char separator = 0;
  size_t groups = 0;
  bool starts_with_one_digit = false;
  bool has_zero_led_group = false;  // As in 12,045. No list of numbers has that.
};

class Respeller {
 public:
  // `options` must outlive this.
  Respeller(Spelling spelling, const FileOptions& options)
      : spelling_(spelling), options_(&options) {}

  // Empty unless trimmed `text` is a value in this spelling. Valid until the next call.
  std::optional<std::string_view> Plain(std::string_view text);
  // The marks of the last number that Plain returned.
  const NumberMarks& marks() const { return marks_; }

 private:
  std::string_view TakeSign(std::string_view text, char decimal);
  bool RespellNumber(std::string_view text);
  bool RespellDate(std::string_view text);
  bool RespellInMicroseconds(std::string_view text);
  std::optional<int64_t> ReadDay(std::string_view text);

  Spelling spelling_;
  const FileOptions* options_;
  size_t last_pattern_ = 0;  // Tried first, since a column mostly keeps to one pattern.
  std::string plain_;
  NumberMarks marks_;
};

}  // namespace qe
