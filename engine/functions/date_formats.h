// Reads a timestamp by a format, as to_timestamp does.
#pragma once

#include <optional>
#include <string_view>

#include "engine/types/data_type.h"

namespace qe {

// In microseconds, which may lie outside the calendar. Empty unless all of `text` matches.
std::optional<Int128> ReadTimestamp(std::string_view text, std::string_view format);

}  // namespace qe
