// The type of a column of text, from all of its values. docs/sql.md has the rules.
#pragma once

#include <cstddef>
#include <string_view>

#include "engine/types/data_type.h"

namespace qe {

class TypeGuess {
 public:
  void Add(std::string_view field);
  void Merge(const TypeGuess& other);
  DataType Type() const;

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
    kInstant = 1 << 7,
    kText = 1 << 8,
  };

  Shape ShapeOf(std::string_view field);

  unsigned shapes_ = 0;
  size_t whole_digits_ = 0;
  size_t fraction_digits_ = 0;
};

}  // namespace qe
