#include "engine/types/decimal_quotient.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/types/decimal.h"

namespace qe {
namespace {

// Holds a DECIMAL at any other's scale, which takes up to 76 digits or 253 bits.
struct UInt256 {
  UInt128 high = 0;
  UInt128 low = 0;

  bool operator<(const UInt256& other) const {
    return high != other.high ? high < other.high : low < other.low;
  }
  UInt256 operator+(const UInt256& other) const {
    const UInt128 sum = low + other.low;
    return {high + other.high + (sum < low ? 1 : 0), sum};
  }
  UInt256 operator-(const UInt256& other) const {
    return {high - other.high - (low < other.low ? 1 : 0), low - other.low};
  }
  UInt256 operator<<(int bits) const {
    if (bits == 0) return *this;
    if (bits >= 128) return {low << (bits - 128), 0};
    return {high << bits | low >> (128 - bits), low << bits};
  }

  int BitWidth() const {
    const UInt128 top = high != 0 ? high : low;
    const auto upper = static_cast<uint64_t>(top >> 64);
    const int zeros =
        upper != 0 ? std::countl_zero(upper) : 64 + std::countl_zero(static_cast<uint64_t>(top));
    return (high != 0 ? 256 : 128) - zeros;
  }
};

UInt256 TimesPowerOfTen(UInt128 magnitude, int exponent) {
  UInt256 product{0, magnitude};
  for (; exponent > 0; --exponent) product = (product << 3) + (product << 1);
  return product;
}

// Computes a few bits more than a double holds, and sets the last if anything remains. Converting
// those bits then rounds as the exact quotient would. Neither operand may be zero.
double NearestWideQuotient(UInt256 dividend, UInt256 divisor) {
  constexpr int kBits = 56;
  const int exponent = dividend.BitWidth() - divisor.BitWidth();
  uint64_t quotient = 0;
  bool remains = false;
  if (exponent <= kBits && divisor.BitWidth() + kBits <= 128) {
    const UInt128 shifted = dividend.low << (kBits - exponent);
    quotient = static_cast<uint64_t>(shifted / divisor.low);
    remains = quotient * divisor.low != shifted;
  } else {
    // This is long division, a bit at a time, of operands that were shifted to one width.
    dividend = dividend << std::max(-exponent, 0);
    divisor = divisor << std::max(exponent, 0);
    for (int bit = 0; bit <= kBits; ++bit) {
      const bool fits = !(dividend < divisor);
      quotient = 2 * quotient + (fits ? 1 : 0);
      dividend = (fits ? dividend - divisor : dividend) << 1;
    }
    remains = UInt256{} < dividend;
  }
  return std::ldexp(static_cast<double>(quotient | (remains ? 1 : 0)), exponent - kBits);
}

}  // namespace

double DecimalQuotient(Int128 dividend, int dividend_scale, Int128 divisor, int divisor_scale) {
  if (divisor == 0) return static_cast<double>(dividend) * INFINITY;
  if (dividend == 0) return 0;
  // At one scale the points cancel, and two integers are left.
  const int dividend_zeros = std::max(divisor_scale - dividend_scale, 0);
  const int divisor_zeros = std::max(dividend_scale - divisor_scale, 0);

  // Integers of up to 15 digits are doubles, whose division rounds once.
  constexpr int kExactDigits = 15;
  if (std::max(dividend_zeros, divisor_zeros) < kExactDigits &&
      FitsPrecision(dividend, kExactDigits - dividend_zeros) &&
      FitsPrecision(divisor, kExactDigits - divisor_zeros)) {
    return static_cast<double>(static_cast<int64_t>(dividend * PowerOfTen(dividend_zeros))) /
           static_cast<double>(static_cast<int64_t>(divisor * PowerOfTen(divisor_zeros)));
  }
  const double magnitude = NearestWideQuotient(TimesPowerOfTen(Magnitude(dividend), dividend_zeros),
                                               TimesPowerOfTen(Magnitude(divisor), divisor_zeros));
  return (dividend < 0) != (divisor < 0) ? -magnitude : magnitude;
}

}  // namespace qe
