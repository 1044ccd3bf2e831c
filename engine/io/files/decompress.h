// gzip and zstd.
#pragma once

#include <optional>
#include <string_view>

#include "engine/io/files/file.h"

namespace qe {

enum class Compression : uint8_t { kGzip, kZstd };

// Tells the compression from the file's first four bytes, or else from its name.
std::optional<Compression> CompressionOf(std::string_view name, std::string_view start);

// Decompresses all the gzip members or zstd frames, one after the other. The compressed bytes are
// `start`, and then what `read_more` returns until that is empty. `visit` gets blocks of 1 MiB, and
// the rest. Throws an `input` error if the bytes are corrupt or end early.
void Decompress(Compression compression, std::string_view name, std::string_view start,
                absl::FunctionRef<std::string_view()> read_more, VisitBytes visit);

}  // namespace qe
