// Why one row has no value. Value functions and kernels return these; only operators raise.
#pragma once

#include <cstdint>
#include <string_view>

#include "engine/base/error.h"
#include "engine/types/data_type.h"

namespace qe {

enum class Fault : uint8_t {
  kNone,
  kOverflow,
  kDivisionByZero,
  kMalformedText,
  kMalformedPattern,
  kInvalidArgument,
  kTooManyRows
};

// The error that both engines raise for a fault in computing a `result`. `text` is the first
// argument, if that is a string.
Error FaultError(Fault fault, DataType result, std::string_view text, Span span);

}  // namespace qe
