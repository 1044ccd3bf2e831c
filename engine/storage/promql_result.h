// A PromQL query's whole answer.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/types/sample.h"

namespace qe {

struct PromqlResult {
  enum class Type : uint8_t { kVector, kMatrix, kScalar, kString };

  Type type = Type::kVector;
  // A matrix's series are in the order of their labels. In a vector, each series has one sample. A
  // scalar is one series without labels, and so is a string, which has a time but no value.
  std::vector<TimeSeries> series;
  std::string text;  // The value, if the result is a string.
  // Whole messages, as in "PromQL warning: ... (1:5)", sorted.
  std::vector<std::string> warnings;
  std::vector<std::string> infos;
};

}  // namespace qe
