// The two spellings of a native histogram.
#pragma once

#include <string>
#include <string_view>

#include "engine/types/native_histogram.h"

namespace qe {

// The notation of `load` blocks and plan text, which loses nothing:
// {{schema:1 count:3 sum:4.5 buckets:[2 0 1]}}
std::string FormatHistogram(const NativeHistogram& histogram);

struct ParsedHistogram {
  NativeHistogram histogram;
  std::string problem;  // Empty if it is well formed.
  std::string_view at;  // The part of the text that the problem is about.
};

// `text` starts with {{ and ends with }}.
ParsedHistogram ParseHistogram(std::string_view text);

// How Prometheus shows one to people: {count:3, sum:4.5, (0.5,1]:2, (2,4]:1}
std::string DescribeHistogram(const NativeHistogram& histogram);

// Which of its bounds a bucket includes. The numbers are those of the HTTP API.
enum class ClosedAt : uint8_t { kUpper = 0, kLower = 1, kBoth = 3 };
ClosedAt ClosedSidesOf(const BoundedBucket& bucket, const NativeHistogram& histogram);

}  // namespace qe
