// Timestamps to and from text, by strftime's formats with DataFusion's additions.
#include "engine/functions/date_formats.h"

#include <charconv>
#include <ctime>
#include <utility>

#include "engine/functions/registry.h"
#include "engine/functions/string_support.h"
#include "engine/types/calendar.h"

namespace qe {
namespace {

using Text = std::string_view;

constexpr Text kLibraryLetters = "aAbBcCdDegGhHIjklmMnprRStTuUVwWxXy%";

// Takes one character, or one specifier such as %d, %-d or %.3f.
Text TakeItem(Text& format) {
  size_t size = 1;
  if (format[0] == '%')
    size = std::min(format.find_first_not_of(".:#-_0369", 1), format.size() - 1) + 1;
  const Text item = format.substr(0, size);
  format.remove_prefix(size);
  return item;
}

std::string Fraction(Text item, int64_t micros) {
  const bool has_point = item[1] == '.';
  size_t digits = has_point ? (micros == 0 ? 0 : (micros % 1000 == 0 ? 3 : 6)) : 9;
  if (const char written = item[item.size() - 2]; IsDigit(written)) digits = written - '0';
  return (has_point && digits > 0 ? "." : "") + fmt::format("{:06}000", micros).substr(0, digits);
}

bool AppendFormatted(int64_t timestamp, Text format, std::string& text) {
  const int64_t micros = (timestamp - kTimestampRange.min) % kMicrosPerSecond;
  const time_t seconds = (timestamp - micros) / kMicrosPerSecond;
  std::tm fields{};
  gmtime_r(&seconds, &fields);
  while (!format.empty()) {
    const Text item = TakeItem(format);
    std::array<char, 64> buffer{};
    if (item[0] != '%') {
      text += item;
    } else if (item == "%+" || item == "%F") {
      AppendFormatted(timestamp, item == "%F" ? "%Y-%m-%d" : "%FT%T%.f+00:00", text);
    } else if (item == "%Y") {
      text += fmt::format("{:04}", fields.tm_year + 1900);
    } else if (item == "%s") {
      text += std::to_string(seconds);
    } else if (item.back() == 'f') {
      text += Fraction(item, micros);
    } else if (item.size() >= 2 && item.size() <= 3 &&
               kLibraryLetters.find(item.back()) != Text::npos) {
      text.append(buffer.data(),
                  std::strftime(buffer.data(), buffer.size(), std::string(item).c_str(), &fields));
    } else {
      return false;
    }
  }
  return true;
}

Fault ToChar(const Call& call, StringRef& result, int64_t timestamp, StringRef format) {
  std::string text;
  return AppendFormatted(timestamp, format.view(), text) ? StoreText(call, result, text)
                                                         : Fault::kInvalidArgument;
}

class TimeReader {
 public:
  explicit TimeReader(Text text) : text_(text), at_(text_.c_str()) {}

  std::optional<int64_t> Read(Text format) {
    // The library reads as many specifiers at once as it can, since %I needs its %p.
    std::string plain;
    while (!format.empty()) {
      const Text item = TakeItem(format);
      if (item.size() == 1 || (item.back() != 'f' && item.back() != 'z')) {
        const bool is_known =
            kLibraryLetters.find(item.back()) != Text::npos || item == "%Y" || item == "%F";
        if (item[0] == '%' && !is_known) return std::nullopt;
        plain += item;
      } else if (!ReadPlain(std::exchange(plain, "")) ||
                 !(item.back() == 'f' ? ReadFraction(item) : ReadPlain("%z"))) {
        return std::nullopt;
      }
    }
    if (!ReadPlain(plain) || at_ != text_.data() + text_.size()) return std::nullopt;
    const std::tm written = fields_;
    const int64_t seconds = timegm(&fields_) - written.tm_gmtoff;
    if (fields_.tm_mday != written.tm_mday) return std::nullopt;  // February 30 rolled over.
    return seconds * kMicrosPerSecond + micros_;
  }

 private:
  bool ReadPlain(const std::string& format) {
    at_ = strptime(at_, format.c_str(), &fields_);
    return at_ != nullptr;
  }

  // Digits finer than a microsecond must be zero: they are refused, not dropped.
  bool ReadFraction(Text item) {
    if (item[1] == '.') {
      if (*at_ != '.') return true;
      ++at_;
    }
    for (int64_t weight = kMicrosPerSecond / 10; IsDigit(*at_); ++at_, weight /= 10) {
      if (weight == 0 && *at_ != '0') return false;
      micros_ += (*at_ - '0') * weight;
    }
    return true;
  }

  std::string text_;
  const char* at_;
  std::tm fields_{.tm_mday = 1, .tm_year = 70};
  int64_t micros_ = 0;
};

std::optional<Int128> ReadUnixSeconds(Text text) {
  int64_t seconds = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), seconds);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return Int128{seconds} * kMicrosPerSecond;
}

Fault ToTimestamp(const Call& call, int64_t& result, StringRef text, StringRef format) {
  const std::optional<Int128> read = ReadTimestamp(text.view(), format.view());
  return read ? StoreInRange(call, result, read) : Fault::kMalformedText;
}

}  // namespace

std::optional<Int128> ReadTimestamp(Text text, Text format) {
  if (format == "%s") return ReadUnixSeconds(text);
  return format == "%+" ? ParseTimestamp(text) : TimeReader(text).Read(format);
}

std::vector<Function> DateFormatFunctions() {
  constexpr TypeKind kText = TypeKind::kVarchar;
  constexpr TypeKind kTime = TypeKind::kTimestamp;
  return {
      {"to_char", {kTime, kText}, kText, RoutineOf<ToChar>()},
      {"to_timestamp", {kText, kText}, kTime, RoutineOf<ToTimestamp>()},
  };
}

}  // namespace qe
