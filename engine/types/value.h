// One value at a time, for literals and the oracle. Its type travels beside it.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <string>
#include <utility>
#include <variant>

#include "engine/types/data_type.h"

namespace qe {

class Value {
 public:
  Value() = default;  // NULL.
  // For every type that IsHeldAsInteger.
  static Value Integer(Int128 value) { return Value(value); }
  static Value Boolean(bool value) { return Integer(value ? 1 : 0); }
  static Value Double(double value) { return Value(value); }
  // For every type that IsHeldAsBytes.
  static Value String(std::string value) { return Value(std::move(value)); }

  bool is_null() const { return std::holds_alternative<std::monostate>(held_); }
  bool is_true() const { return !is_null() && integer() != 0; }
  bool is_false() const { return !is_null() && integer() == 0; }
  Int128 integer() const { return std::get<Int128>(held_); }
  double real() const { return std::get<double>(held_); }
  const std::string& string() const { return std::get<std::string>(held_); }

  // The memory that it takes, with that of a string's bytes.
  size_t held_bytes() const {
    return sizeof(Value) + (std::holds_alternative<std::string>(held_) ? string().size() : 0);
  }

  // The one value that stands for all that compare equal to this.
  Value Canonical() const;

  // Identity, not SQL equality: NULL equals NULL, and -0.0 differs from 0.0.
  bool operator==(const Value& other) const;
  uint64_t Hash() const;

  // The sort order of two values of one type: negative, zero or positive. NULL is the largest.
  friend int CompareValues(const Value& a, const Value& b);

 private:
  using Held = std::variant<Int128, double, std::string, std::monostate>;
  explicit Value(Held held) : held_(std::move(held)) {}

  Held held_ = std::monostate();
};

// -0.0 becomes 0.0, and every NaN the same one.
constexpr double CanonicalDouble(double value) {
  return value != value ? std::numeric_limits<double>::quiet_NaN() : value + 0.0;
}

// An integer that orders as SQL orders doubles: NaN above every number, and -0.0 as 0.0.
constexpr int64_t OrderedBits(double value) {
  const auto bits = std::bit_cast<int64_t>(CanonicalDouble(value));
  return bits < 0 ? bits ^ INT64_MAX : bits;
}

}  // namespace qe
