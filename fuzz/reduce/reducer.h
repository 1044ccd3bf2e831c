// Shrinks a script, query and data together, by edits to its syntax trees.
#pragma once

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"

namespace qe::fuzz {

using Predicate = absl::FunctionRef<bool(const std::string& script)>;

// Formats `script`, which must parse, and then keeps each edit that makes it shorter while
// `is_interesting` holds, until none does. The edits know nothing of types or names: one that
// breaks the script fails the predicate. Nothing is run but the parser.
std::string Reduce(const std::string& file, std::string_view script, Predicate is_interesting);

}  // namespace qe::fuzz
