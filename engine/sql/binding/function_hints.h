// What to write for a function that other engines have and qe lacks.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace qe::sql {

// Empty unless the name has a known meaning. Only without one does a name of like spelling make a
// good hint.
std::optional<std::string> HintForFunction(std::string_view name);

}  // namespace qe::sql
