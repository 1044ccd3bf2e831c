// Between JSON text and values.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/types/packed.h"

namespace qe {

// Lists become arrays, and structs and maps objects. What JSON has no type for, such as a date or a
// NaN, becomes a string.
void AppendJson(const Item& item, DataType type, std::string& out);

// The packed value of a nested type that the JSON holds. An object's other keys are ignored, and a
// VARCHAR takes any JSON value.
std::optional<std::string> ParseJsonAs(std::string_view json, DataType type);

// A key, or an index from 0. A negative index counts from the end.
using JsonStep = std::variant<std::string, int64_t>;
// Reads $.a."b c"[0]. Text that does not start like a path is one key.
std::optional<std::vector<JsonStep>> ParseJsonPath(std::string_view path);

}  // namespace qe
