#include "engine/types/binary_text.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/types/data_type.h"

namespace qe {
namespace {

constexpr size_t kByteEscapeSize = 4;

bool StartsWithByteEscape(std::string_view text) {
  return text.size() >= kByteEscapeSize && text.starts_with("\\x") &&
         absl::ascii_isxdigit(text[2]) && absl::ascii_isxdigit(text[3]);
}

}  // namespace

std::string FormatBlob(std::string_view bytes) {
  // Among arbitrary bytes, a few that happen to form a character are not shown as one.
  const bool is_text = !FindInvalidUtf8(bytes);
  std::string text;
  for (size_t at = 0; at < bytes.size(); ++at) {
    const auto byte = static_cast<uint8_t>(bytes[at]);
    const bool is_plain = byte >= 0x80 ? is_text : absl::ascii_isprint(byte);
    if (is_plain && !StartsWithByteEscape(bytes.substr(at))) {
      text += bytes[at];
    } else {
      text += fmt::format("\\x{:02X}", byte);
    }
  }
  return text;
}

std::string ParseBlob(std::string_view text) {
  std::string bytes;
  while (!text.empty()) {
    const bool is_escape = StartsWithByteEscape(text);
    bytes += is_escape ? (*ParseHex(text.substr(2, 2)))[0] : text[0];
    text.remove_prefix(is_escape ? kByteEscapeSize : 1);
  }
  return bytes;
}

std::string FormatUuid(std::string_view bytes) {
  std::string text = FormatHex(bytes);
  for (const size_t hyphen : {8, 13, 18, 23}) text.insert(std::min(hyphen, text.size()), "-");
  return text;
}

std::optional<std::string> ParseUuid(std::string_view text) {
  std::string digits(Trim(text));
  std::erase(digits, '-');
  return digits.size() == 2 * kUuidBytes ? ParseHex(digits) : std::nullopt;
}

std::string FormatHex(std::string_view bytes) {
  return absl::BytesToHexString({bytes.data(), bytes.size()});
}

std::optional<std::string> ParseHex(std::string_view digits) {
  if (digits.size() % 2 != 0 || !std::ranges::all_of(digits, absl::ascii_isxdigit))
    return std::nullopt;
  return absl::HexStringToBytes({digits.data(), digits.size()});
}

}  // namespace qe
