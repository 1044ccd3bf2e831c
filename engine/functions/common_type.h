// Which types convert to which without a CAST.
//
// Numbers widen from BIGINT to DECIMAL to DOUBLE. A DATE widens to a timestamp, and a timestamp
// gains nanoseconds or a zone. Lists, structs and maps widen part by part. NULL takes any type, and
// a string literal may stand for a time, an interval, a UUID or a BLOB.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"

#include "engine/functions/function.h"

namespace qe {

// The narrowest type that all of them convert to. That of no arguments is the NULL type.
std::optional<DataType> CommonType(std::span<const Argument> arguments);

// Empty if the argument does not convert to the type by itself. A lower cost is a better fit.
std::optional<int> ConversionCost(const Argument& argument, DataType to);

// The narrowest DECIMAL for an exact number.
DataType AsDecimal(const Argument& number);
// Whether a string literal may stand for a value of this type.
bool IsReadFromLiteral(DataType type);
bool IsStringLiteral(const Argument& argument);

// The name of a field that was given none: c0, c1 and so on.
std::string UnnamedField(size_t index);
// The field of that name, in any letter case if none has it exactly.
std::optional<size_t> FindField(DataType type, std::string_view name);
// For each field of the struct `to`, the field of `from` that gives its value. Fields pair by name,
// or by place if one of two equally long structs names none.
std::vector<std::optional<size_t>> PairFields(DataType from, DataType to);
// Whether two nested types have a part that pairs, and `test` holds for each such pair.
bool AllPairedParts(DataType from, DataType to, absl::FunctionRef<bool(DataType, DataType)> test);

}  // namespace qe
