// gzip and zstd.
#pragma once

#include <optional>
#include <string_view>

#include "engine/base/buffer.h"

namespace qe {

enum class Compression : uint8_t { kGzip, kZstd };

// Tells the compression from the file's first four bytes, or else from its name.
std::optional<Compression> CompressionOf(std::string_view name, std::string_view start);

// Decompresses all the gzip members or zstd frames, one after the other. The result lives in
// `output`. Throws an `input` error if the bytes are corrupt or end early.
std::string_view Decompress(Compression compression, std::string_view name, std::string_view bytes,
                            Buffer& output);

}  // namespace qe
