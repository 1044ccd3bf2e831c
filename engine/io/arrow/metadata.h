// The pairs of a key and a value that an Arrow schema may carry. They are encoded as a count, and
// then each key and each value after its length. All three are 32-bit integers.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "engine/io/arrow/abi.h"

namespace qe {

using ArrowMetadata = std::map<std::string_view, std::string_view>;

inline constexpr std::string_view kExtensionKey = "ARROW:extension:name";
inline constexpr std::string_view kUuidExtension = "arrow.uuid";

// How qe marks intervals that a plain duration would not hold. export.h describes the two forms.
inline constexpr std::string_view kIntervalKey = "qe:interval";
inline constexpr std::string_view kIntervalWithDays = "days";
inline constexpr std::string_view kIntervalAsText = "text";

// The result points into `schema`.
ArrowMetadata MetadataOf(const ArrowSchema& schema);
std::string EncodeMetadata(const ArrowMetadata& metadata);

}  // namespace qe
