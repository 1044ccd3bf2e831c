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
  kTooManyRows,
  kMalformedFormat,      // A date format has an unknown code, or none.
  kContradictoryFields,  // The text fits its date format, but no time has all of its fields.
  kIncompleteFields,     // The text fits its date format, but its fields single out no time.
  kZoneName,             // The text names a time zone other than UTC.
  kUnknownZone,
  kUnknownMethod,  // An encoding, or a digest's algorithm.
  kMalformedItem,  // Text inside a nested value.
  kMalformedJson,
  kMalformedJsonPath,
  kBadMapKey,       // A map would have a NULL key, or one key twice.
  kUnequalLengths,  // Of two lists that are paired item by item.
  kTooManyItems,
  kMalformedTemplate,  // Of printf or format.
  kDescribed,          // A generic function has put the error's message in place of its result.
};

// The index of the argument that the fault's error quotes.
constexpr size_t QuotedArgument(Fault fault) {
  return fault == Fault::kMalformedFormat || fault == Fault::kMalformedJsonPath ||
                 fault == Fault::kUnknownMethod
             ? 1
             : 0;
}

// The error that both engines raise for a fault in computing a `result`. `text` is the quoted
// argument, if that is a string.
Error FaultError(Fault fault, DataType result, std::string_view text, Span span);

}  // namespace qe
