// The functions that other features are built from. SQL calls them only with a prefix, so that
// any plan can be written as SQL.
#pragma once

#include <string_view>

namespace qe {

inline constexpr std::string_view kHelperPrefix = "qe_";

bool IsHelperFunction(std::string_view name);

}  // namespace qe
