#include "engine/types/decimal.h"

#include <algorithm>
#include <charconv>

#include "fmt/core.h"

#include "engine/base/text.h"

namespace qe {
namespace {

bool TakeSign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

std::string_view TakeDigits(std::string_view& text) {
  size_t count = 0;
  while (count < text.size() && IsDigit(text[count])) ++count;
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

// The rest of a number: nothing, or its exponent.
std::optional<int> ParseExponent(std::string_view text) {
  if (text.empty()) return 0;
  if (text[0] != 'e' && text[0] != 'E') return std::nullopt;
  text.remove_prefix(1);
  const bool negative = TakeSign(text);
  uint16_t exponent = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), exponent);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return negative ? -exponent : exponent;
}

}  // namespace

DataType DecimalTypeOf(Int128 value, int scale) {
  int precision = std::max(scale, 1);
  while (precision < kMaxPrecision && !FitsPrecision(value, precision)) ++precision;
  return DataType::Decimal(precision, scale);
}

std::optional<Int128> Rescale(Int128 value, int from_scale, int to_scale) {
  if (to_scale >= from_scale) {
    const int added = to_scale - from_scale;
    if (!FitsPrecision(value, kMaxPrecision - added)) return std::nullopt;
    return value * PowerOfTen(added);
  }
  const Int128 divisor = PowerOfTen(from_scale - to_scale);
  const bool away = Magnitude(value % divisor) >= Magnitude(divisor / 2);
  return value / divisor + (away ? (value < 0 ? -1 : 1) : 0);
}

int CompareDecimals(Int128 a, int a_scale, Int128 b, int b_scale) {
  if (a_scale > b_scale) return -CompareDecimals(b, b_scale, a, a_scale);
  const std::optional<Int128> scaled = Rescale(a, a_scale, b_scale);
  if (!scaled) return a < 0 ? -1 : 1;  // Beyond 38 digits, and so beyond b.
  return *scaled < b ? -1 : (*scaled > b ? 1 : 0);
}

std::optional<Int128> ParseDecimal(std::string_view text, int scale) {
  const bool negative = TakeSign(text);
  const std::string_view whole = TakeDigits(text);
  std::string_view fraction;
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    fraction = TakeDigits(text);
  }
  const std::optional<int> exponent = ParseExponent(text);
  if (!exponent || (whole.empty() && fraction.empty())) return std::nullopt;

  const auto digit = [&](size_t index) {
    if (index < whole.size()) return whole[index] - '0';
    return index - whole.size() < fraction.size() ? fraction[index - whole.size()] - '0' : 0;
  };
  const int64_t kept = static_cast<int64_t>(whole.size()) + *exponent + scale;
  Int128 value = 0;
  for (int64_t i = 0; i < kept; ++i) {
    if (value >= PowerOfTen(kMaxPrecision - 1)) return std::nullopt;
    value = value * 10 + digit(i);
  }
  if (kept >= 0 && digit(kept) >= 5) ++value;
  if (value >= PowerOfTen(kMaxPrecision)) return std::nullopt;
  return negative ? -value : value;
}

std::string FormatDecimal(Int128 value, int scale) {
  std::string text = fmt::format("{:0{}}", Magnitude(value), scale + 1);
  if (scale > 0) text.insert(text.size() - scale, 1, '.');
  return value < 0 ? '-' + text : text;
}

}  // namespace qe
