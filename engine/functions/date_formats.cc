#include "engine/functions/date_formats.h"

#include <algorithm>
#include <charconv>

#include "engine/base/text.h"
#include "engine/functions/date_codes.h"
#include "engine/types/time_zone.h"
#include "engine/types/timestamps.h"

namespace qe {
namespace {

// Collects the fields of one text. Each Read method returns whether the text fits so far.
class DateTextReader {
 public:
  explicit DateTextReader(std::string_view text) : text_(text), rest_(text) {}

  Fault ReadAll(std::string_view format, Int128& nanos) {
    if (!Read(format) || !rest_.empty() || !has_field_) return Fault::kMalformedText;
    Int128 micros = 0;
    const Fault fault = ResolveFields(fields_, micros);
    nanos = micros * kNanosPerMicro + nanos_;
    return fault == Fault::kNone ? unrepresentable_ : fault;
  }

 private:
  bool Read(std::string_view format) {
    for (int format_spaces = 0; !format.empty();) {
      // Most of a format is plain bytes, and those need no look at the table.
      if (format[0] != '%') {
        if (!ReadByte(format[0])) return false;
        format_spaces = format[0] == ' ' ? format_spaces + 1 : 0;
        format.remove_prefix(1);
        continue;
      }
      const DateFormatItem item = TakeDateFormatItem(format);
      // Where codes touch, as in %k%M, only the padding tells that " 105" is 1:05.
      const bool counts_padding = item.padding == ' ' && format.starts_with('%');
      const int padded = counts_padding ? std::max(SkipPadding() - format_spaces, 0) : 0;
      if (item.code == nullptr || !ReadCode(*item.code, item.padding, padded)) return false;
      format_spaces = 0;
    }
    return true;
  }

  // `padded` is how many of a number's places were filled by spaces.
  bool ReadCode(const DateCode& code, char padding, int padded) {
    using enum DateCode::Kind;
    has_field_ |= code.kind != kCharacter;
    switch (code.kind) {
      case kNumber: return ReadNumber(code, padding, padded);
      case kName: return ReadName(code);
      case kFraction: return ReadFraction(code);
      case kOffset: return ReadOffset();
      case kZone: return ReadZone();
      case kUnixTime: return ReadUnixSeconds();
      case kShorthand: return Read(code.text);
      case kCharacter: break;
    }
    return ReadByte(code.text[0]);
  }

  // A space in the format stands for any amount of white space, or for none.
  bool ReadByte(char expected) {
    if (!IsSpace(expected)) return Accept(expected);
    SkipSpaces();
    return true;
  }

  bool ReadNumber(const DateCode& code, char padding, int padded) {
    if (!AtDigit()) SkipSpaces();
    // A year needs its four digits, or else %Y would take the 24 in 31/01/24 for the year 24.
    const std::optional<int> number =
        TakeNumber(code.width == 4 && padding == '0' ? 4 : 1, std::max(code.width - padded, 1));
    if (!number || *number < code.min || *number > code.max) return false;
    fields_.Set(code.field, *number);
    return true;
  }

  // The whole name or its first three letters, in any letter case.
  bool ReadName(const DateCode& code) {
    for (size_t i = 0; i < code.names.size(); ++i) {
      const std::string_view name = code.names[i];
      if (!AcceptWord(name.substr(0, 3))) continue;
      if (name.size() > 3) AcceptWord(name.substr(3));
      fields_.Set(code.field, code.min + static_cast<int64_t>(i));
      return true;
    }
    return false;
  }

  // %3f, %6f and %9f take exactly so many digits, and the others all that there are. A code with a
  // point also fits a text without a fraction.
  bool ReadFraction(const DateCode& code) {
    if (code.spelling[0] == '.' && !Accept('.')) return true;
    const bool is_fixed = IsDigit(code.spelling[0]);
    int64_t nanos = 0;
    int digits = 0;
    for (int64_t weight = kNanosPerSecond / 10; AtDigit() && !(is_fixed && digits == code.width);
         weight /= 10, ++digits, rest_.remove_prefix(1)) {
      nanos += (rest_[0] - '0') * weight;
    }
    fields_.Set(DateField::kMicrosecond, nanos / kNanosPerMicro);
    nanos_ = nanos % kNanosPerMicro;
    return is_fixed ? digits == code.width : digits > 0;
  }

  // Z, UTC, +02, +0200, +02:00 or +02:00:00.
  bool ReadOffset() {
    SkipSpaces();
    if (AcceptWord("Z") || AcceptWord("UTC") || AcceptWord("GMT")) {
      fields_.Set(DateField::kUtcOffset, 0);
      return true;
    }
    const bool is_west = Accept('-') || AcceptWord("\u2212");
    if (!is_west && !Accept('+')) return false;
    const std::optional<int> hours = TakeNumber(2, 2);
    const std::optional<int> minutes = Accept(':') || AtDigit() ? TakeNumber(2, 2) : 0;
    const std::optional<int> seconds = Accept(':') ? TakeNumber(2, 2) : 0;
    if (!hours || !minutes || !seconds || *hours > 23 || *minutes > 59 || *seconds > 59)
      return false;
    const int offset = (*hours * 60 + *minutes) * 60 + *seconds;
    fields_.Set(DateField::kUtcOffset, is_west ? -offset : offset);
    return true;
  }

  // A name such as CET is accepted only as a comment on an offset, as in '%z (%Z)'.
  bool ReadZone() {
    SkipSpaces();
    const std::string_view name(rest_.begin(), std::ranges::find_if_not(rest_, [](char c) {
                                  return IsNameStart(c) || c == '/';
                                }));
    if (name.empty() || EqualsIgnoringCase(name, "Z") || EqualsIgnoringCase(name, "UTC") ||
        EqualsIgnoringCase(name, "GMT"))
      return ReadOffset();
    rest_.remove_prefix(name.size());
    if (!fields_.Has(DateField::kUtcOffset)) unrepresentable_ = Fault::kZoneName;
    return true;
  }

  bool ReadUnixSeconds() {
    int64_t seconds = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), seconds);
    rest_.remove_prefix(end - rest_.data());
    fields_.Set(DateField::kUnixSeconds, seconds);
    return error == std::errc();
  }

  bool AtDigit() const { return !rest_.empty() && IsDigit(rest_[0]); }

  bool Accept(char byte) {
    if (!rest_.starts_with(byte)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool AcceptWord(std::string_view word) {
    // Most words differ in the first letter, whose case is one bit.
    constexpr char kCaseBit = 'a' - 'A';
    if (rest_.empty() || (rest_[0] | kCaseBit) != (word[0] | kCaseBit)) return false;
    if (!EqualsIgnoringCase(rest_.substr(0, word.size()), word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  // Many programs put a no-break space before AM and PM.
  void SkipSpaces() {
    while (!rest_.empty() && !AtDigit()) {
      if (IsSpace(rest_[0])) {
        rest_.remove_prefix(1);
      } else if (!AcceptWord("\u00A0") && !AcceptWord("\u202F")) {
        return;
      }
    }
  }

  // Returns how many spaces stand right before the new position.
  int SkipPadding() {
    SkipSpaces();
    const std::string_view read = text_.substr(0, text_.size() - rest_.size());
    return static_cast<int>(read.size() - (read.find_last_not_of(' ') + 1));
  }

  std::optional<int> TakeNumber(int least_digits, int most_digits) {
    int number = 0;
    int digits = 0;
    for (; digits < most_digits && AtDigit(); ++digits, rest_.remove_prefix(1))
      number = number * 10 + (rest_[0] - '0');
    return digits < least_digits ? std::nullopt : std::optional(number);
  }

  std::string_view text_;
  std::string_view rest_;
  DateFields fields_;
  bool has_field_ = false;
  int64_t nanos_ = 0;                     // Those after the microseconds.
  Fault unrepresentable_ = Fault::kNone;  // Why a text that fits is still no TIMESTAMP.
};

// A time with all that a format can show of it.
struct ShownTime {
  CivilTime local;
  Int128 instant;  // In nanoseconds.
  const TimeZone& zone;
};

void AppendSecondFraction(const DateCode& code, int64_t nanos, std::string& text) {
  const int needed = nanos == 0 ? 0 : (nanos % 1'000'000 == 0 ? 3 : (nanos % 1000 == 0 ? 6 : 9));
  const int digits = code.width == 0 ? needed : code.width;
  if (code.spelling[0] == '.' && digits > 0) text += '.';
  text += fmt::format("{:09}", nanos).substr(0, digits);
}

// `form` is how the code writes UTC's own offset.
void AppendOffset(std::string_view form, int seconds, std::string& text) {
  std::string offset = FormatUtcOffset(seconds) + ":00";
  if (form.find(':') == std::string_view::npos) std::erase(offset, ':');
  text += offset.substr(0, form.size());
}

void AppendPaddedNumber(int64_t number, size_t width, char padding, std::string& text) {
  const std::string digits = std::to_string(number);
  if (padding != '\0' && digits.size() < width) text.append(width - digits.size(), padding);
  text += digits;
}

// Returns whether the format has a code for some field, and no unknown code.
bool AppendTimeByFormat(const ShownTime& time, std::string_view format, std::string& text) {
  using enum DateCode::Kind;
  bool has_field = false;
  while (!format.empty()) {
    const DateFormatItem item = TakeDateFormatItem(format);
    if (item.is_unknown_code()) return false;
    if (item.code == nullptr) {
      text += item.text;
      continue;
    }
    const DateCode& code = *item.code;
    has_field |= code.kind != kCharacter;
    switch (code.kind) {
      case kNumber:
        AppendPaddedNumber(time.local.Get(code.field), code.width, item.padding, text);
        break;
      case kUnixTime:
        text += std::to_string(
            static_cast<int64_t>(FloorDivide<Int128>(time.instant, kNanosPerSecond)));
        break;
      case kName: {
        const std::string_view name = code.names[time.local.Get(code.field) - code.min];
        text += code.width == 0 ? name : name.substr(0, code.width);
        break;
      }
      case kFraction:
        AppendSecondFraction(
            code, static_cast<int64_t>(FloorRemainder<Int128>(time.instant, kNanosPerSecond)),
            text);
        break;
      case kShorthand: AppendTimeByFormat(time, code.text, text); break;
      case kOffset: AppendOffset(code.text, time.zone.OffsetAt(time.instant), text); break;
      case kZone: text += time.zone.AbbreviationAt(time.instant); break;
      case kCharacter: text += code.text; break;
    }
  }
  return has_field;
}

}  // namespace

Fault ReadNanos(std::string_view text, std::string_view format, Int128& nanos) {
  // On its own, %+ also reads the looser forms of ISO 8601 that a cast does.
  if (const std::optional<Int128> parsed =
          format == "%+" ? ParseNanos(text, kTimestamp) : std::nullopt) {
    nanos = *parsed;
    return Fault::kNone;
  }
  return DateTextReader(text).ReadAll(format, nanos);
}

std::optional<Int128> ReadTimestamp(std::string_view text, std::string_view format) {
  Int128 nanos = 0;
  if (ReadNanos(text, format, nanos) != Fault::kNone || nanos % kNanosPerMicro != 0)
    return std::nullopt;
  return nanos / kNanosPerMicro;
}

std::optional<std::string> WriteTimestamp(int64_t timestamp, std::string_view format,
                                          DataType type) {
  const auto local_micros =
      static_cast<int64_t>(FloorDivide<Int128>(LocalTimeOf(timestamp, type), kNanosPerMicro));
  std::string text;
  if (!AppendTimeByFormat({CivilTime(local_micros), NanosOf(timestamp, type), ZoneOf(type)}, format,
                          text))
    return std::nullopt;
  return text;
}

}  // namespace qe
