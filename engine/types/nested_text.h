// Lists, structs and maps as text: [1, NULL], {a: 1, b: x} and {key: value}.
//
// An item that is not nested is written as it is on its own. It is put in single quotes only where
// it would otherwise read back as something else: ['a, b', 'NULL', ''].
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"

#include "engine/types/packed.h"

namespace qe {

// `format_leaf` writes the items that are neither NULL nor nested, and the names of fields as text.
std::string FormatNested(const Item& value, DataType type,
                         absl::FunctionRef<std::string(const Value&, DataType)> format_leaf);
// The text of such an item, in quotes if it needs them.
std::string QuotedIfNeeded(const std::string& text);

// Returns the packed value. Double quotes do as well as single ones, and a struct's fields may come
// in any order or be missing.
std::optional<std::string> ParseNested(std::string_view text, DataType type);

}  // namespace qe
