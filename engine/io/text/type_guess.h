// The type of a column of text, from all of its values. docs/reference/files.md has the rules.
#pragma once

#include <cstddef>
#include <string_view>

#include "engine/types/calendar.h"
#include "engine/types/value.h"

namespace qe {

// Whether a TIMESTAMP_NS holds that microsecond, with any nanoseconds after it.
constexpr bool FitsNanoseconds(int64_t micros) {
  return micros > INT64_MIN / kNanosPerMicro && micros < INT64_MAX / kNanosPerMicro;
}

// Whether `value`, which a numeric `type` has made of trimmed `text`, is just what that says.
bool IsSameNumber(std::string_view text, const Value& value, DataType type);

class TypeGuess {
 public:
  // Returns false, and changes nothing, unless trimmed `field` is a plain value of some type. A
  // JSON string (`is_string`) is not a number, unless JSON has no other way to write that number.
  bool Add(std::string_view field, bool is_string = false);
  void Merge(const TypeGuess& other);
  DataType Type() const;
  size_t fraction_digits() const { return fraction_digits_; }
  // Whether some number has a point that could part thousands, as 1.234 has, and whether some has
  // one that could not, as 1.5 and 0.125 have.
  bool has_point_like_thousands() const { return has_point_like_thousands_; }
  bool has_sure_point() const { return has_sure_point_; }

 private:
  // What a field looks like.
  enum Shape : unsigned {
    kInteger = 1 << 0,
    kLongInteger = 1 << 1,  // Too long for a BIGINT.
    kFraction = 1 << 2,
    kExponent = 1 << 3,
    kNonFinite = 1 << 4,
    kTruth = 1 << 5,
    kDay = 1 << 6,
    kTime = 1 << 7,
    kWideInteger = 1 << 8,   // Fits a BIGINT, but not a DOUBLE.
    kWideFraction = 1 << 9,  // Has more digits than any DOUBLE needs.
    kNanoTime = 1 << 10,
    kText = 1 << 11,
  };

  Shape ShapeOf(std::string_view field);
  Shape ShapeOfTime(std::string_view field);

  unsigned shapes_ = 0;
  size_t whole_digits_ = 0;
  size_t fraction_digits_ = 0;
  bool has_point_like_thousands_ = false;
  bool has_sure_point_ = false;
  bool has_far_time_ = false;  // One that a TIMESTAMP_NS does not reach.
  bool has_offset_ = false;    // A time that says how it relates to UTC, and so is an instant.
};

}  // namespace qe
