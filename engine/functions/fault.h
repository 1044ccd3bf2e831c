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
  kNanoseconds,          // The value is a time, but finer than a microsecond.
  kMalformedFormat,      // A date format has an unknown code, or none.
  kContradictoryFields,  // The text fits its date format, but no time has all of its fields.
  kIncompleteFields,     // The text fits its date format, but its fields single out no time.
  kZoneName,             // The text names a time zone other than UTC.
};

// Whether TRY_CAST gives NULL for this fault. A time with nanoseconds is a proper value that qe
// cannot hold, so a NULL would lose it unnoticed.
constexpr bool TryCastGivesNull(Fault fault) { return fault != Fault::kNanoseconds; }

// Whether a TRY_CAST between these types can meet a fault for which it does not give NULL.
constexpr bool TryCastCanFail(TypeKind from, TypeKind to) {
  return from == TypeKind::kVarchar && (to == TypeKind::kTimestamp || to == TypeKind::kInterval);
}

// The index of the argument that the fault's error quotes.
constexpr size_t QuotedArgument(Fault fault) { return fault == Fault::kMalformedFormat ? 1 : 0; }

// The error that both engines raise for a fault in computing a `result`. `text` is the quoted
// argument, if that is a string.
Error FaultError(Fault fault, DataType result, std::string_view text, Span span);

}  // namespace qe
