// The printing of Go's package fmt. A verb that does not fit its value is no error: it shows in the
// text, as in %!d(float64=1.5).
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tools/rules/template/datum.h"

namespace qe::alerting {

// As %v prints it.
std::string GoText(const Datum& datum);

// Puts a space between two values if neither is a string.
std::string GoSprint(std::span<const Datum> values);

std::string GoSprintf(std::string_view format, std::span<const Datum> values);

}  // namespace qe::alerting
