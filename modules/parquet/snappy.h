// Decompresses Snappy, which is most Parquet files' codec and most of the time that it takes to
// read them. This is two to three times as fast as the copy of Snappy in Arrow's wheel.
//
// After a varint with the size, a stream is a list of elements. The two lowest bits of an element's
// first byte say whether literal bytes follow, or the offset of earlier output to repeat:
//
//   09         the output has 9 bytes
//   04 61 62   a literal of 2 bytes               ab
//   0d 02      7 bytes, from 2 bytes back         abababa
//
// Elements are only a few bytes long, and their kinds cannot be predicted. So the input is taken in
// windows, where vector instructions first decode every byte as if an element started there. The
// loop that follows the real elements then only looks up each one's length, offset and successor,
// and moves 16 bytes.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace qe::parquet_module {

// Decompression may write this many bytes past the end of its output.
inline constexpr size_t kSnappySlack = 4096;

// Empty if the stream has no size, or one that it is too short to fill.
std::optional<size_t> SnappySize(std::string_view stream);

// `out` must have room for the stream's size and kSnappySlack. Returns false if it is corrupt.
bool DecompressSnappy(std::string_view stream, char* out);

}  // namespace qe::parquet_module
