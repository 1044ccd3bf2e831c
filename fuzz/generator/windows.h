// Random window functions.
#pragma once

#include "fuzz/generator/query_writer.h"

namespace qe::fuzz {

// What may follow a frame's bounds. It is usually empty.
std::string WriteExclusion(Entropy& entropy);

// Writes a call over `window` if one is given, and otherwise over a random window.
Term WriteWindowCall(QueryWriter& writer, const Scope& scope,
                     const std::optional<std::string>& window = {});
// What stands in the parentheses. `unit` is ROWS, RANGE or GROUPS, or empty for the default.
std::string WriteWindowOf(QueryWriter& writer, const Scope& scope, std::string_view unit);

}  // namespace qe::fuzz
