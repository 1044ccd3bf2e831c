// BLOBs and UUIDs as text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace qe {

// Bytes that are printable UTF-8 stand for themselves, and any other is written \xNN.
std::string FormatBlob(std::string_view bytes);
std::string ParseBlob(std::string_view text);

// Lowercase digits in groups of 8, 4, 4, 4 and 12. Reading takes any case, and no hyphens too.
std::string FormatUuid(std::string_view bytes);
std::optional<std::string> ParseUuid(std::string_view text);

// Two digits for each byte.
std::string FormatHex(std::string_view bytes);
std::optional<std::string> ParseHex(std::string_view digits);

}  // namespace qe
