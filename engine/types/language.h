// The two query languages.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace qe {

enum class Language : uint8_t { kSql, kPromql };

inline constexpr std::array<std::string_view, 2> kLanguageNames = {"sql", "promql"};

// Whose rules a comparison or a function follows. Its types do not say: in SQL NaN equals itself,
// and in PromQL it does not.
using ExprSemantics = Language;

}  // namespace qe
