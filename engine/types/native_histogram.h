// A native histogram: one sample that counts observations in buckets.
//
// With a schema n from -4 to 8, the positive bucket with index i counts the observations in
// (2^((i - 1) / 2^n), 2^(i / 2^n)], and the negative buckets mirror the positive ones. Between them
// lies the zero bucket. So this one, of schema 0, saw two values in (0.5, 1] and one in (2, 4]:
//
//   {{count:3 sum:4.5 buckets:[2 0 1]}}
//
// With custom buckets, the positive bucket with index i ends at custom_bounds[i], the last one at
// +Inf, and there is no other kind of bucket.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace qe {

inline constexpr int32_t kCustomSchema = -53;
inline constexpr int32_t kCoarsestSchema = -4;
inline constexpr int32_t kFinestSchema = 8;

// What is known of a sample's relation to the one before it. It decides only annotations: resets
// are always found from the counts. The numbers are those of Prometheus's storage.
enum class ResetHint : uint8_t { kUnknown = 0, kReset = 1, kNoReset = 2, kGauge = 3 };

// A bucket by its bounds.
struct BoundedBucket {
  double lower;
  double upper;
  double count;
};

struct NativeHistogram : std::enable_shared_from_this<NativeHistogram> {
  struct Bucket {
    int32_t index;
    double count;
  };

  int32_t schema = 0;
  ResetHint hint = ResetHint::kUnknown;
  double count = 0;  // Also counts the observations of NaN, which lie in no bucket.
  double sum = 0;
  double zero_threshold = 0;
  double zero_count = 0;
  // The indexes rise, and no count is 0.
  std::vector<Bucket> positive;
  std::vector<Bucket> negative;
  std::vector<double> custom_bounds;

  bool is_custom() const { return schema == kCustomSchema; }
  bool is_gauge() const { return hint == ResetHint::kGauge; }
  size_t bytes() const;

  // The buckets that are not empty, from the lowest values up. None reaches into the zero bucket.
  std::vector<BoundedBucket> Buckets() const;

  // Says what is wrong with one that was read from a file. Only a sound one may become a sample.
  std::optional<std::string> Problem() const;

  // Ignores the hints. NaN equals NaN.
  bool operator==(const NativeHistogram& other) const;
};

using HistogramPtr = std::shared_ptr<const NativeHistogram>;

// The upper bound of a positive bucket of an exponential schema.
double UpperBoundOf(int32_t index, int32_t schema);

}  // namespace qe
