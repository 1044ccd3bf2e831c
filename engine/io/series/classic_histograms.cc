#include "engine/io/series/classic_histograms.h"

#include <cmath>
#include <map>
#include <optional>

namespace qe {
namespace {

// The samples of a classic histogram's series at one time.
struct ClassicSample {
  std::map<double, double> cumulative;  // By upper bound.
  std::optional<double> count;
  double sum = 0;
  const char* place = nullptr;
};

NativeHistogram NativeOf(ClassicSample classic) {
  classic.cumulative.try_emplace(INFINITY,
                                 classic.count.value_or(classic.cumulative.rbegin()->second));
  NativeHistogram native;
  native.schema = kCustomSchema;
  native.sum = classic.sum;
  int32_t index = 0;
  for (const auto& [bound, count] : classic.cumulative) {
    if (count < native.count) {
      throw SeriesFault{{classic.place, 1},
                        "a bucket of this histogram counts less than the one below it"};
    }
    if (bound != INFINITY) native.custom_bounds.push_back(bound);
    if (count != native.count) native.positive.push_back({index, count - native.count});
    native.count = count;
    ++index;
  }
  return native;
}

}  // namespace

std::vector<ReadSeries> NativeHistogramsOf(std::span<const ReadSeries> series) {
  std::map<Labels, std::map<int64_t, ClassicSample>> families;
  for (const ReadSeries& part : series) {
    const std::string_view name = part.labels.Get(kMetricName);
    const size_t stem = name.rfind('_');
    const std::string_view suffix = stem == std::string_view::npos ? "" : name.substr(stem);
    const double bound = ParseSampleValue(part.labels.Get("le")).value_or(NAN);
    if (suffix == "_bucket" ? std::isnan(bound) : suffix != "_sum" && suffix != "_count") continue;
    auto& family = families[part.labels.With(kMetricName, name.substr(0, stem)).With("le", "")];
    for (const auto& [time, value, place] : part.samples) {
      if (IsStale(value) || IsHistogram(value)) continue;
      ClassicSample& classic = family[time];
      classic.place = place;
      if (suffix == "_bucket") classic.cumulative.try_emplace(bound, value);
      if (suffix == "_count") classic.count = value;
      if (suffix == "_sum") classic.sum = value;
    }
  }

  std::vector<ReadSeries> natives;
  for (const auto& [labels, samples] : families) {
    ReadSeries& native = natives.emplace_back(ReadSeries{labels});
    for (const auto& [time, classic] : samples) {
      if (classic.cumulative.empty()) continue;
      native.samples.push_back({time, native.Keep(NativeOf(classic)), classic.place});
    }
  }
  return natives;
}

}  // namespace qe
