// The functions that are other functions under another name, or short expressions over them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/plan/model/scalar_expr.h"

namespace qe::sql {

// `name` in lowercase, or the function that it is another name for.
std::string CanonicalFunctionName(std::string_view name);

// The SQL that such a call stands for, in which $1 is the first argument.
std::optional<std::string_view> FindMacro(std::string_view name, std::span<const ScalarExpr> args);

// The names of all synonyms and macros.
std::vector<std::string> MacroNames();

}  // namespace qe::sql
