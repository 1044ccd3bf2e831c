// gzip and zstd.
#pragma once

#include <optional>
#include <string_view>

#include "engine/base/buffer.h"

namespace qe {

enum class Compression : uint8_t { kGzip, kZstd };

// By the file's first four bytes, or else by its name.
std::optional<Compression> CompressionOf(std::string_view name, std::string_view start);

// Of all the members or frames, one after the other. The result lives in `output`. Throws an
// `input` error if the bytes are corrupt or end early.
std::string_view Decompress(Compression compression, std::string_view name, std::string_view bytes,
                            Buffer& output);

}  // namespace qe
