// Reads the commonest spellings of values with few branches. Each function takes padded text, and
// returns nothing for any other spelling, which the general parsers then judge.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

#include "engine/base/text.h"
#include "engine/types/calendar.h"
#include "engine/types/string_ref.h"

namespace qe {

// NOLINTBEGIN(bugprone-suspicious-stringview-data-usage): the text is padded.

inline constexpr size_t kMostPlainDigits = 18;

// -12.50 has the digits 1250, two of them whole and two in the fraction.
struct PlainNumber {
  uint64_t digits;
  size_t whole;
  size_t fraction;
  bool is_negative;
  bool is_below_one;
};

namespace plain_values {

inline constexpr uint64_t kEachByte = 0x0101010101010101;

inline uint64_t WordAt(const char* at) {
  uint64_t word = 0;
  std::memcpy(&word, at, sizeof word);
  return word;
}

// The high bit of each byte that is above 9. Above a byte past 137, one that is not may have it
// too.
inline uint64_t AboveNine(uint64_t word) {
  return ((word + 0x76 * kEachByte) | word) & 0x80 * kEachByte;
}

// The number whose eight digits are the word's bytes, the lowest first.
inline uint64_t ValueOfDigits(uint64_t word) {
  word = (word * (10 << 8 | 1)) >> 8 & 0x00FF00FF00FF00FF;
  word = (word * (100 << 16 | 1)) >> 16 & 0x0000FFFF0000FFFF;
  return (word * (uint64_t{10000} << 32 | 1)) >> 32;
}

// These two set `digits` and `fraction`. The first takes from one to eight characters.
inline bool ReadShortDigits(std::string_view text, PlainNumber& number) {
  uint64_t word = (WordAt(text.data()) ^ '0' * kEachByte) << 8 * (8 - text.size());
  if (const uint64_t others = AboveNine(word); others != 0) {
    const int point = std::countr_zero(others) - 7;  // In bits.
    if ((others & (others - 1)) != 0 || point == 56 || (word >> point & 0xFF) != ('.' ^ '0'))
      return false;
    word = (word >> point >> 8 << 8 << point) | (word & ((uint64_t{1} << point) - 1)) << 8;
    number.fraction = 7 - point / 8;
  }
  number.digits = ValueOfDigits(word);
  return true;
}

inline bool ReadLongDigits(std::string_view text, PlainNumber& number) {
  for (size_t at = 0; at < text.size(); ++at) {
    if (IsDigit(text[at])) {
      number.digits = number.digits * 10 + (text[at] - '0');
    } else if (text[at] == '.' && number.fraction == 0 && at + 1 < text.size()) {
      number.fraction = text.size() - at - 1;
    } else {
      return false;
    }
  }
  return true;
}

// The digits of eight characters that match a pattern such as "00:00:00", two to each place at
// which a pair starts.
inline std::optional<std::array<uint8_t, 8>> PairsLike(const char* at, const char* pattern,
                                                       uint64_t marks) {
  const uint64_t word = WordAt(at) ^ WordAt(pattern);
  if ((AboveNine(word) | (word & marks)) != 0) return std::nullopt;
  return std::bit_cast<std::array<uint8_t, 8>>(word * 10 + (word >> 8));
}

}  // namespace plain_values

// An optional minus, digits without a needless zero first, and perhaps a point and more digits. It
// has at most kMostPlainDigits digits. `text` must not be empty.
inline std::optional<PlainNumber> ReadPlainNumber(std::string_view text) {
  PlainNumber number{.is_negative = text[0] == '-'};
  text.remove_prefix(number.is_negative ? 1 : 0);
  if (text.size() - 1 < 8
          ? !plain_values::ReadShortDigits(text, number)
          : text.size() - 1 >= kMostPlainDigits || !plain_values::ReadLongDigits(text, number))
    return std::nullopt;
  number.whole = text.size() - number.fraction - (number.fraction > 0 ? 1 : 0);
  number.is_below_one = text[0] == '0';
  if (number.whole - 1 >= (number.is_below_one ? 1 : kMostPlainDigits)) return std::nullopt;
  return number;
}

// The day whose ten characters, as in 2025-01-31, start at `at`.
inline std::optional<int64_t> ReadPlainDay(const char* at) {
  const auto pairs = plain_values::PairsLike(at, "0000-00-", 0xFF0000FF00000000);
  if (!pairs || !IsDigit(at[8]) || !IsDigit(at[9])) return std::nullopt;
  const int year = (*pairs)[0] * 100 + (*pairs)[2];
  const std::chrono::year_month_day date{std::chrono::year(year), std::chrono::month((*pairs)[5]),
                                         std::chrono::day((at[8] - '0') * 10 + (at[9] - '0'))};
  // Each month has the first 28 days, so most dates need no look at the calendar.
  const bool is_valid =
      (static_cast<unsigned>(date.day()) - 1 < 28 && date.month().ok()) || date.ok();
  if (year == 0 || !is_valid) return std::nullopt;
  return std::chrono::sys_days(date).time_since_epoch().count();
}

inline std::optional<int64_t> ReadPlainDate(std::string_view text) {
  return text.size() == 10 ? ReadPlainDay(text.data()) : std::nullopt;
}

// 2025-01-31 14:05:30, or with a T, and perhaps a point and up to six more digits, and a Z.
inline std::optional<int64_t> ReadPlainTimestamp(std::string_view text) {
  constexpr size_t kPoint = 19;
  constexpr size_t kEnd = kPoint + 7;
  if (text.ends_with('Z')) text.remove_suffix(1);
  if (text.size() < kPoint || text.size() > kEnd || (text[10] != ' ' && text[10] != 'T'))
    return std::nullopt;
  const std::optional<int64_t> day = ReadPlainDay(text.data());
  const auto time = plain_values::PairsLike(&text[11], "00:00:00", 0x0000FF0000FF0000);
  if (!day || !time || (*time)[0] > 23 || (*time)[3] > 59 || (*time)[6] > 59) return std::nullopt;
  int64_t micros = 0;
  if (text.size() > kPoint) {
    if (text[kPoint] != '.' || text.size() == kPoint + 1) return std::nullopt;
    for (size_t at = kPoint + 1; at < kEnd; ++at) {
      const char digit = at < text.size() ? text[at] : '0';
      if (!IsDigit(digit)) return std::nullopt;
      micros = micros * 10 + (digit - '0');
    }
  }
  return *day * kMicrosPerDay + (*time)[0] * kMicrosPerHour + (*time)[3] * kMicrosPerMinute +
         (*time)[6] * kMicrosPerSecond + micros;
}

// The two words of the StringRef to `text`. Its constructor stores single bytes, and to load those
// as words would stall the processor.
inline std::array<uint64_t, 2> WordsOfRefTo(std::string_view text) {
  // For each size, which bytes of the two words are text.
  static constexpr auto kMasks = [] {
    std::array<std::array<uint64_t, 2>, StringRef::kInlineBytes + 1> masks{};
    for (size_t size = 1; size < masks.size(); ++size) {
      masks[size] = masks[size - 1];
      masks[size][(size + 3) / 8] |= uint64_t{0xFF} << (size + 3) % 8 * 8;
    }
    return masks;
  }();
  const auto& [head, tail] = kMasks[std::min(text.size(), StringRef::kInlineBytes)];
  const uint64_t inline_tail = plain_values::WordAt(text.data() + 4) & tail;
  return {
      text.size() | (plain_values::WordAt(text.data()) << 32 & head),
      text.size() > StringRef::kInlineBytes ? std::bit_cast<uint64_t>(text.data()) : inline_tail};
}

// NOLINTEND(bugprone-suspicious-stringview-data-usage)

}  // namespace qe
