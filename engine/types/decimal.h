// DECIMAL values are integers scaled by a power of ten that their type names.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "engine/types/data_type.h"

namespace qe {

inline constexpr auto kPowersOfTen = [] {
  std::array<Int128, kMaxPrecision + 1> powers{1};
  for (size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
  return powers;
}();

constexpr Int128 PowerOfTen(int exponent) { return kPowersOfTen[exponent]; }

constexpr UInt128 Magnitude(Int128 value) {
  return value < 0 ? -static_cast<UInt128>(value) : static_cast<UInt128>(value);
}

constexpr bool FitsPrecision(Int128 value, int precision) {
  return Magnitude(value) < static_cast<UInt128>(PowerOfTen(precision));
}

// The narrowest type of that scale which holds `value`.
DataType DecimalTypeOf(Int128 value, int scale);

// Dropped digits round half away from zero. Empty on overflow.
std::optional<Int128> Rescale(Int128 value, int from_scale, int to_scale);

// Negative, zero or positive. Never overflows, whatever the scales.
int CompareDecimals(Int128 a, int a_scale, Int128 b, int b_scale);

// Reads [sign] digits [. digits] [e exponent], rounded to `scale`. Empty if the text is
// malformed or the result has more than 38 digits.
std::optional<Int128> ParseDecimal(std::string_view text, int scale);

std::string FormatDecimal(Int128 value, int scale);

}  // namespace qe
