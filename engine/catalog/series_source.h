// A file of series, and what its user has said about reading it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace qe {

enum class TimeUnit : uint8_t { kSeconds, kMilliseconds };

// These options apply to the formats with one sample on a line. What is not set, the reader works
// out from the file. docs/reference/series.md describes each option.
struct SeriesOptions {
  std::optional<TimeUnit> time_unit;     // In a file without the line `# EOF`.
  std::optional<int64_t> scrape_time;    // In milliseconds, for the samples without a timestamp.
  std::optional<bool> stale_markers;     // Whether a lone NaN after a number is a staleness marker.
  std::optional<bool> normalize_labels;  // Whether le="1" becomes le="1.0".

  // Throws a `bind` error for an unknown name or a bad value.
  void Set(std::string_view name, std::string_view value);
  // The names and values that make these options when given to Set, in a fixed order.
  std::vector<std::pair<std::string, std::string>> Settings() const;

  bool operator==(const SeriesOptions&) const = default;
};

struct SeriesSource {
  std::string path;  // Or "-" for standard input.
  SeriesOptions options;

  bool operator==(const SeriesSource&) const = default;
};

}  // namespace qe
