#include "engine/types/printed_digits.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string_view>

#include "fmt/core.h"

#include "engine/types/decimal.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

// Every power of ten that is exactly a double.
constexpr int kMostExactPlaces = 22;
constexpr auto kExactPowersOfTen = [] {
  std::array<double, kMostExactPlaces + 1> powers{};
  for (int i = 0; i <= kMostExactPlaces; ++i) powers[i] = static_cast<double>(PowerOfTen(i));
  return powers;
}();

// The double nearest to value * 10^places.
double WithPointMoved(double value, int places) {
  return places < 0 ? value / kExactPowersOfTen[-places] : value * kExactPowersOfTen[places];
}

// Works on the text, and so for any magnitude and any places.
double CutPrintedText(double magnitude, int places, bool rounds) {
  std::array<char, 32> buffer{};
  const char* end =
      std::to_chars(buffer.begin(), buffer.end(), magnitude, std::chars_format::scientific).ptr;
  const std::string_view text(buffer.data(), end);
  const size_t exponent_at = text.find('e');
  const auto exponent = static_cast<int>(*ParseAsInteger(text.substr(exponent_at + 1), kBigint));
  // The text is d.ddde+xx. With two digits or more, the point takes one place of it.
  const int digit_count = std::max(static_cast<int>(exponent_at) - 1, 1);
  const auto digit = [&](int index) { return text[index == 0 ? 0 : index + 1] - '0'; };
  const int kept = exponent + 1 + places;
  if (kept >= digit_count) return magnitude;
  int64_t units = 0;
  for (int i = 0; i < kept; ++i) units = units * 10 + digit(i);
  if (rounds && kept >= 0 && digit(kept) >= 5) ++units;
  return *ParseDouble(fmt::format("{}e{}", units, -places));
}

// A decimal of up to 15 digits is what its nearest double prints as. So comparing a value with that
// double is comparing its printed digits with the decimal, and most values need no text.
double CutPrintedDigits(double value, int64_t any_places, bool rounds) {
  if (!std::isfinite(value)) return value;
  constexpr int kBeyondAllDigits = 400;
  const auto places =
      static_cast<int>(std::clamp<int64_t>(any_places, -kBeyondAllDigits, kBeyondAllDigits));
  const double magnitude = std::fabs(value);
  const double scaled =
      std::abs(places) <= kMostExactPlaces ? WithPointMoved(magnitude, places) : INFINITY;
  if (scaled >= 1e14) return std::copysign(CutPrintedText(magnitude, places, rounds), value);
  // Scaling may be off in the last bit, so it only finds the boundary that the value is nearest to.
  auto units = static_cast<double>(static_cast<int64_t>(rounds ? scaled : scaled + 0.5));
  if (rounds) {
    units += magnitude >= WithPointMoved(units + 0.5, -places) ? 1 : 0;
  } else {
    units -= magnitude < WithPointMoved(units, -places) ? 1 : 0;
  }
  return std::copysign(WithPointMoved(units, -places), value);
}

// The value of a half float's bits, without the sign. The bits of infinity give 65536, the step
// after the largest.
double ExactHalfFloat(int bits) {
  const int exponent = bits >> 10;
  const int fraction = bits & 1023;
  return exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
}

// Tries ever more places, until the decimal is nearer to this half float than to its neighbours.
double ShortestHalfFloat(int bits) {
  const double exact = ExactHalfFloat(bits);
  const double low = (ExactHalfFloat(bits - 1) + exact) / 2;
  const double high = (exact + ExactHalfFloat(bits + 1)) / 2;
  const bool takes_ties = bits % 2 == 0;
  const auto reads_back = [&](double decimal) {
    return takes_ties ? low <= decimal && decimal <= high : low < decimal && decimal < high;
  };
  for (int places = -4;; ++places) {
    const double units = std::nearbyint(WithPointMoved(exact, places));
    // Above a power of two the neighbour is twice as far, so the next decimal up may do instead.
    for (const double candidate : {units, units + 1}) {
      if (const double decimal = WithPointMoved(candidate, -places); reads_back(decimal))
        return decimal;
    }
  }
}

}  // namespace

double RoundPrintedDigits(double value, int64_t places) {
  return CutPrintedDigits(value, places, /*rounds=*/true);
}

double TruncatePrintedDigits(double value, int64_t places) {
  return CutPrintedDigits(value, places, /*rounds=*/false);
}

double InterpolatePrintedDigits(double low, double high, double weight) {
  // Counted in cents, or in whatever unit makes both ends whole, the arithmetic is exact.
  constexpr int kMostPlaces = 10;
  for (int places = 0; places <= kMostPlaces; ++places) {
    const double from = std::nearbyint(WithPointMoved(low, places));
    const double to = std::nearbyint(WithPointMoved(high, places));
    if (!(std::fabs(from) < 1e15 && std::fabs(to) < 1e15)) break;
    if (WithPointMoved(from, -places) == low && WithPointMoved(to, -places) == high)
      return WithPointMoved(from + (to - from) * weight, -places);
  }
  return low + (high - low) * weight;
}

double WidenFloat(float value) {
  if (!std::isfinite(value)) return value;
  // Floats below 8,192 lie less than 0.001 apart, so at most one decimal of three places reads back
  // as each. That settles most prices and measurements without any text.
  if (std::fabs(value) < 8192) {
    const double decimal = std::nearbyint(double{value} * 1000) / 1000;
    if (static_cast<float>(decimal) == value) return decimal;
  }
  std::array<char, 32> buffer{};
  const char* end =
      std::to_chars(buffer.begin(), buffer.end(), value, std::chars_format::scientific).ptr;
  return *ParseDouble({buffer.data(), end});
}

double WidenHalfFloat(uint16_t bits) {
  constexpr int kInfinityBits = 0x7C00;
  const int unsigned_bits = bits & 0x7FFF;
  if (unsigned_bits > kInfinityBits) return NAN;
  double magnitude = unsigned_bits == 0 ? 0 : INFINITY;
  if (unsigned_bits > 0 && unsigned_bits < kInfinityBits)
    magnitude = ShortestHalfFloat(unsigned_bits);
  return bits == unsigned_bits ? magnitude : -magnitude;
}

}  // namespace qe
