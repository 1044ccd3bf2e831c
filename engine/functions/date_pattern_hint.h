// Suggests a date format to someone who wrote a pattern of PostgreSQL's or Java's.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace qe {

// '%Y-%m' for 'YYYY-MM'. Empty if no word of `pattern` is known.
std::optional<std::string> DateCodesForPattern(std::string_view pattern);

}  // namespace qe
