// Sums that no order of additions can change, so that threads and plans may reorder them.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/types/data_type.h"

namespace qe {

// A sum of integers with room to spare, so that only its total can overflow.
class IntegerSum {
 public:
  void Add(Int128 value) {
    if (__builtin_add_overflow(low_, value, &low_)) wraps_ += value < 0 ? -1 : 1;
  }
  void Add(const IntegerSum& other) {
    Add(other.low_);
    wraps_ += other.wraps_;
  }

  // Empty if the total is outside `range`.
  std::optional<Int128> Total(Range range) const;
  // The double nearest to total / (divisor * 10^scale).
  double Quotient(uint64_t divisor, int scale) const;

 private:
  Int128 low_ = 0;
  int64_t wraps_ = 0;  // The total is low_ + wraps_ * 2^128.
};

// The double nearest to a DECIMAL.
double DecimalToDouble(Int128 value, int scale);

// The exact sum of doubles. Values near the first in magnitude go to one 128-bit window; a table
// that spans every exponent is allocated only for the others.
class DoubleSum {
 public:
  void Add(double value) {
    const auto bits = std::bit_cast<uint64_t>(value);
    const int biased = static_cast<int>(bits >> 52 & 0x7FF);
    const auto shift = static_cast<unsigned>(biased - window_exponent_);
    if (shift < kWindowShifts) {
      // Signs may be random, so the mantissa is negated without a branch.
      const int64_t sign = static_cast<int64_t>(bits) >> 63;
      const int64_t mantissa =
          (static_cast<int64_t>((bits & kFraction) | (kFraction + 1)) ^ sign) - sign;
      const Int128 term = Int128{mantissa} * (int64_t{1} << shift);
      if (Int128 sum = 0; !__builtin_add_overflow(window_, term, &sum)) {
        window_ = sum;
        return;
      }
    }
    AddOutsideWindow(value);
  }
  void Add(const DoubleSum& other);
  void AddAll(std::span<const double> values);

  // Appends the sum to `bytes`, in a form that only this process need read.
  void Save(std::string& bytes) const;
  // Adds the saved sum at the start of `bytes`, and takes it off them.
  void AddSaved(std::string_view& bytes);
  // The memory that it holds beside itself.
  size_t heap_bytes() const { return table_ == nullptr ? 0 : sizeof(Table); }

  // The sum, if it is an integer of at most 62 bits and that is easy to see.
  std::optional<int64_t> AsInteger() const;
  // The double nearest to sum / divisor.
  double Quotient(uint64_t divisor) const;

 private:
  static constexpr uint64_t kFraction = (uint64_t{1} << 52) - 1;
  static constexpr unsigned kWindowShifts = 60;
  static constexpr int kNoWindow = 1 << 20;
  // Signed multiples of 2^(32 * index - 1075). Carries wait until the sum is read.
  using Table = std::array<Int128, 72>;

  void AddOutsideWindow(double value);
  Table& table();
  static void AddTo(Table& table, Int128 value, int exponent);

  Int128 window_ = 0;  // In units of 2^(window_exponent_ - 1075).
  std::unique_ptr<Table> table_;
  int window_exponent_ = kNoWindow;
  float non_finite_ = 0;  // The IEEE sum of the infinities and NaNs.
};

}  // namespace qe
