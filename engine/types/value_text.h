// Values as text. Casts, CSV files, literals and results all read and write through here.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/types/value.h"

namespace qe {

// Each ignores surrounding white space, and is empty if the text is no value of the type.
std::optional<double> ParseDouble(std::string_view text);
std::optional<Int128> ParseAsInteger(std::string_view text, DataType type);  // IsHeldAsInteger.
std::optional<Value> ParseValue(std::string_view text, DataType type);

// Text that ParseValue reads back to an equal value. `value` must not be NULL.
std::string FormatValue(const Value& value, DataType type);
// Text that reads back to the very same value: an interval's 24 hours do not become a day.
std::string FormatExactly(const Value& value, DataType type);

struct TypedValue {
  Value value;
  DataType type;
};

// A number's spelling gives its type: 1 is a BIGINT, 1.5 a DECIMAL and 1.5e0 a DOUBLE. Empty if
// the text is no number, or is an exact one of more than 38 digits.
std::optional<TypedValue> ParseNumber(std::string_view text);

}  // namespace qe
