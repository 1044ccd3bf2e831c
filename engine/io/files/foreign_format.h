// Knows the binary formats that people mistake for text, so that an error can name them.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace qe {

// How much of a file's start RefuseForeignFormat looks at.
inline constexpr size_t kSignatureBytes = 4096;

// Throws an `input` error if `start`, the first bytes of the file `name`, shows such a format.
void RefuseForeignFormat(std::string_view name, std::string_view start);

// The format that the extension of `path` promises, with its article: "a zip archive". Empty for
// the extensions under which qe writes, and for those that promise nothing.
std::optional<std::string_view> ForeignFormatOfPath(std::string_view path);

}  // namespace qe
