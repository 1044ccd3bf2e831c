#include "engine/types/exact_sum.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <initializer_list>
#include <numeric>
#include <span>
#include <vector>

#include "engine/base/simd.h"
#include "engine/types/decimal.h"

namespace qe {
namespace {

constexpr int kDigitBits = 32;
constexpr int kExponentBias = 1075;
constexpr UInt128 kExactInDouble = UInt128{1} << 53;

// Base 2^32, least significant first.
using Digits = std::vector<uint32_t>;

// Appends the magnitude of the sum of terms[i] * 2^(32 i), and returns whether it is negative.
bool AppendMagnitude(std::span<const Int128> terms, Digits& digits) {
  const size_t start = digits.size();
  for (const int sign : {1, -1}) {
    digits.resize(start);
    Int128 carry = 0;
    for (const Int128 term : terms) {
      carry += sign * term;
      digits.push_back(static_cast<uint32_t>(carry));
      carry >>= kDigitBits;
    }
    if (carry >= 0) return sign < 0;
  }
  return true;
}

// Rounds digits * 2^exponent to nearest, ties to even. `inexact` stands for more below them.
double Round(Digits digits, int exponent, bool inexact) {
  while (!digits.empty() && digits.back() == 0) digits.pop_back();
  if (digits.empty()) return 0;
  const int width = kDigitBits * static_cast<int>(digits.size()) - std::countl_zero(digits.back());
  const auto bit = [&](int at) { return at < width && (digits[at / 32] >> at % 32 & 1) != 0; };
  const int dropped = std::max(width - 53, 1 - kExponentBias - exponent);
  uint64_t mantissa = 0;
  for (int at = width - 1; at >= dropped; --at) mantissa = mantissa * 2 + (bit(at) ? 1 : 0);
  for (int at = dropped - 2; at >= 0 && !inexact; --at) inexact = bit(at);
  if (bit(dropped - 1) && (inexact || mantissa % 2 == 1)) ++mantissa;
  return std::ldexp(static_cast<double>(mantissa), exponent + dropped);
}

// The double nearest to (the sum of terms[i] * 2^(32 i + exponent)) / (the divisors' product).
// The last term must leave room for every carry.
double NearestQuotient(std::span<const Int128> terms, int exponent,
                       std::initializer_list<uint64_t> divisors) {
  // Enough zeros that a quotient by three 64-bit divisors still has bits to round away.
  constexpr int kExtraDigits = 8;
  Digits digits(kExtraDigits);
  const bool negative = AppendMagnitude(terms, digits);
  bool inexact = false;
  for (const uint64_t divisor : divisors) {
    if (divisor == 1) continue;
    UInt128 remainder = 0;
    for (size_t i = digits.size(); i-- > 0;) {
      remainder = remainder << kDigitBits | digits[i];
      digits[i] = static_cast<uint32_t>(remainder / divisor);
      remainder %= divisor;
    }
    inexact = inexact || remainder != 0;
  }
  const double magnitude = Round(std::move(digits), exponent - kExtraDigits * kDigitBits, inexact);
  return negative ? -magnitude : magnitude;
}

// Adds value * 2^bit to base-2^32 terms.
void AddShifted(std::span<Int128> terms, Int128 value, int bit) {
  const Int128 factor = Int128{1} << (bit % kDigitBits);
  size_t index = bit / kDigitBits;
  for (int piece = 0; piece < 3; ++piece, value >>= kDigitBits) {
    terms[index++] += static_cast<uint32_t>(value) * factor;
  }
  terms[index] += value * factor;
}

}  // namespace

std::optional<Int128> IntegerSum::Total(Range range) const {
  if (wraps_ != 0 || !range.Contains(low_)) return std::nullopt;
  return low_;
}

double IntegerSum::Quotient(uint64_t divisor, int scale) const {
  if (wraps_ == 0 && scale < 16 && Magnitude(low_) <= kExactInDouble) {
    if (const UInt128 scaled = divisor * PowerOfTen(scale); scaled <= kExactInDouble) {
      return static_cast<double>(static_cast<int64_t>(low_)) /
             static_cast<double>(static_cast<int64_t>(scaled));
    }
  }
  std::array<Int128, 7> terms{};
  AddShifted(terms, low_, 0);
  terms[4] = wraps_;
  const auto power = [](int exponent) { return static_cast<uint64_t>(PowerOfTen(exponent)); };
  return NearestQuotient(terms, 0, {divisor, power(scale / 2), power(scale - scale / 2)});
}

double DecimalToDouble(Int128 value, int scale) {
  IntegerSum sum;
  sum.Add(value);
  return sum.Quotient(1, scale);
}

DoubleSum::Table& DoubleSum::table() {
  if (table_ == nullptr) table_ = std::make_unique<Table>();
  return *table_;
}

void DoubleSum::AddTo(Table& table, Int128 value, int exponent) {
  if (value != 0) AddShifted(table, value, exponent);
}

void DoubleSum::AddOutsideWindow(double value) {
  if (value == 0) return;
  if (!std::isfinite(value)) {
    non_finite_ += static_cast<float>(value);
    return;
  }
  const auto bits = std::bit_cast<uint64_t>(value);
  const int biased = static_cast<int>(bits >> 52 & 0x7FF);
  if (window_exponent_ == kNoWindow && biased > 0) {
    // The window never reaches the exponents of subnormals or infinities.
    constexpr int kShifts = kWindowShifts;
    window_exponent_ = std::clamp(biased - kShifts / 2, 1, 0x7FF - kShifts);
    Add(value);
    return;
  }
  const Int128 mantissa = (bits & kFraction) | (biased > 0 ? kFraction + 1 : 0);
  AddTo(table(), value < 0 ? -mantissa : mantissa, std::max(biased, 1));
  // The window may be full. Emptying it lets the next values in again.
  AddTo(table(), window_, window_exponent_);
  window_ = 0;
}

// Adding and subtracting a large power of two cuts each value exactly into a leading part and a
// rest. The leading parts are multiples of one unit, so a vector unit sums them without rounding.
// The rests go round again, and after two or three rounds are mostly zero.
void DoubleSum::AddAll(std::span<const double> values) {
  constexpr int kHeadroom = 10;
  constexpr int kRounds = 4;
  constexpr size_t kLanes = 8;
  std::array<double, 1 << (kHeadroom - 1)> rests;
  for (size_t count = 0; !values.empty(); values = values.subspan(count)) {
    count = std::min(values.size(), rests.size());
    std::fill(std::copy_n(values.begin(), count, rests.begin()), rests.end(), 0);
    for (int round = 0;; ++round) {
      const int exponent = WithSimd([&] {
        uint32_t largest = 0;
        uint64_t any = 0;
        for (const double rest : rests) {
          any |= std::bit_cast<uint64_t>(rest) << 1;
          largest =
              std::max(largest, static_cast<uint32_t>(std::bit_cast<uint64_t>(rest) >> 52 & 0x7FF));
        }
        return any == 0 ? -1 : static_cast<int>(largest);
      });
      if (exponent < 0) break;
      if (round == kRounds || exponent == 0 || exponent + kHeadroom + 2 >= 0x7FF) {
        for (const double rest : rests) Add(rest);
        break;
      }
      Add(WithSimd([&, large = std::bit_cast<double>(static_cast<uint64_t>(exponent + kHeadroom + 1)
                                                     << 52)] {
        std::array<double, kLanes> sums{};
        for (size_t i = 0; i < rests.size(); i += kLanes) {
#pragma GCC unroll 1
          for (size_t lane = 0; lane < kLanes; ++lane) {
            const double leading = (rests[i + lane] + large) - large;
            sums[lane] += leading;
            rests[i + lane] -= leading;
          }
        }
        return std::reduce(sums.begin(), sums.end());
      }));
    }
  }
}

void DoubleSum::Add(const DoubleSum& other) {
  non_finite_ += other.non_finite_;
  if (other.table_ != nullptr) {
    Table& mine = table();
    for (size_t i = 0; i < mine.size(); ++i) mine[i] += (*other.table_)[i];
  }
  if (other.window_ == 0) return;
  if (window_ == 0) window_exponent_ = other.window_exponent_;
  // Bring both windows to the lower exponent, if they fit there.
  const int exponent = std::min(window_exponent_, other.window_exponent_);
  const int my_shift = window_exponent_ - exponent;
  const int other_shift = other.window_exponent_ - exponent;
  const auto fits = [](Int128 window, int shift) {
    return shift < 126 && Magnitude(window) >> (126 - shift) == 0;
  };
  if (fits(window_, my_shift) && fits(other.window_, other_shift)) {
    window_ = window_ * (Int128{1} << my_shift) + other.window_ * (Int128{1} << other_shift);
    window_exponent_ = exponent;
  } else {
    AddTo(table(), other.window_, other.window_exponent_);
  }
}

void DoubleSum::Save(std::string& bytes) const {
  const auto append = [&](const auto& field) {
    bytes.append(reinterpret_cast<const char*>(&field), sizeof field);
  };
  append(window_);
  append(window_exponent_);
  append(non_finite_);
  append(table_ != nullptr);
  if (table_ != nullptr) append(*table_);
}

void DoubleSum::AddSaved(std::string_view& bytes) {
  const auto take = [&](auto& field) {
    bytes.copy(reinterpret_cast<char*>(&field), sizeof field);
    bytes.remove_prefix(sizeof field);
  };
  DoubleSum saved;
  bool has_table = false;
  take(saved.window_);
  take(saved.window_exponent_);
  take(saved.non_finite_);
  take(has_table);
  if (has_table) take(saved.table());
  Add(saved);
}

std::optional<int64_t> DoubleSum::AsInteger() const {
  if (non_finite_ != 0 || table_ != nullptr) return std::nullopt;
  if (window_ == 0) return 0;
  const int fraction_bits = kExponentBias - window_exponent_;
  if (fraction_bits < 0 || fraction_bits > 126) return std::nullopt;
  const Int128 whole = window_ >> fraction_bits;
  if (whole << fraction_bits != window_ || Magnitude(whole) >> 62 != 0) return std::nullopt;
  return static_cast<int64_t>(whole);
}

double DoubleSum::Quotient(uint64_t divisor) const {
  if (non_finite_ != 0) return non_finite_;
  if (table_ != nullptr) {
    Table all = *table_;
    AddTo(all, window_, window_exponent_);
    return NearestQuotient(all, -kExponentBias, {divisor});
  }
  if (window_ == 0) return 0;
  const int exponent = window_exponent_ - kExponentBias;
  // Converting the window rounds once, and scaling by a power of two is exact: a sum in the
  // subnormal range has at most 52 bits.
  if (divisor == 1) return std::ldexp(static_cast<double>(window_), exponent);
  // Shifted up, the quotient has bits to spare, and its last one can stand for a remainder. Far
  // from the subnormals, scaling it is exact.
  if (constexpr int kLeastExponent = -800; exponent > kLeastExponent && divisor <= UINT32_MAX) {
    const UInt128 magnitude = Magnitude(window_);
    const auto high = static_cast<uint64_t>(magnitude >> 64);
    const int shift = high != 0 ? std::countl_zero(high)
                                : 64 + std::countl_zero(static_cast<uint64_t>(magnitude));
    const UInt128 quotient = (magnitude << shift) / divisor;
    const UInt128 inexact = quotient * divisor != magnitude << shift ? 1 : 0;
    const double result = std::ldexp(static_cast<double>(quotient | inexact), exponent - shift);
    return window_ < 0 ? -result : result;
  }
  std::array<Int128, 5> terms{};
  AddShifted(terms, window_, 0);
  return NearestQuotient(terms, exponent, {divisor});
}

}  // namespace qe
