#include "engine/io/series/listed_histograms.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <optional>
#include <set>

namespace qe {
namespace {

// Takes a number, and the mark after it, which is one of `ends`.
double TakeNumber(std::string_view& rest, std::string_view ends) {
  const size_t end = rest.find_first_of(ends);
  const std::optional<double> number = ParseSampleValue(Trim(rest.substr(0, end)));
  if (!number || end == std::string_view::npos)
    FailExpecting(fmt::format("a number and then one of '{}'", ends), rest.substr(0, end));
  rest.remove_prefix(end + 1);
  return *number;
}

void TakeOneOf(std::string_view& rest, std::initializer_list<std::string_view> tokens) {
  SkipBlanks(rest);
  for (const std::string_view token : tokens) {
    if (rest.starts_with(token)) return rest.remove_prefix(token.size());
  }
  FailExpecting(fmt::format("'{}'", *tokens.begin()), FirstWord(rest));
}

// Other programs may round an exponential bound differently.
bool IsNearBound(double a, double b) { return a == b || std::abs(a / b - 1) < 1e-12; }

// The index of a positive bucket under `schema`. It may have lost a part to the zero bucket.
std::optional<int32_t> IndexOfBucket(double lower, double upper, int32_t schema, double threshold) {
  if (!(upper > 0)) return std::nullopt;
  const double exponent = std::log2(std::min(upper, std::numeric_limits<double>::max()));
  const auto index =
      static_cast<int32_t>(std::lround(std::ldexp(exponent, schema))) + (std::isinf(upper) ? 1 : 0);
  const double whole_lower = UpperBoundOf(index - 1, schema);
  const bool is_cut = lower == threshold && whole_lower < lower;
  if (IsNearBound(upper, UpperBoundOf(index, schema)) &&
      (is_cut || IsNearBound(lower, whole_lower)))
    return index;
  return std::nullopt;
}

std::optional<NativeHistogram> InSchema(const NativeHistogram& listed,
                                        std::span<const BoundedBucket> buckets, int32_t schema,
                                        double threshold) {
  NativeHistogram native;
  native.schema = schema;
  native.count = listed.count;
  native.sum = listed.sum;
  native.zero_threshold = threshold;
  for (const auto [lower, upper, count] : buckets) {
    if (lower == -upper && upper < INFINITY) {
      native.zero_count = count;
    } else if (const auto positive = IndexOfBucket(lower, upper, schema, threshold)) {
      native.positive.push_back({*positive, count});
    } else if (const auto negative = IndexOfBucket(-upper, -lower, schema, threshold)) {
      native.negative.push_back({*negative, count});
    } else {
      return std::nullopt;
    }
  }
  std::ranges::reverse(native.negative);
  return native.Problem() ? std::nullopt : std::optional(native);
}

// A first reading keeps a zero bucket without a width, which custom bounds cannot say, apart.
std::vector<BoundedBucket> ListedBucketsOf(const NativeHistogram& listed) {
  std::vector<BoundedBucket> buckets = listed.Buckets();
  std::ranges::stable_sort(buckets, {}, &BoundedBucket::upper);
  return buckets;
}

std::optional<double> ThresholdShownBy(std::span<const BoundedBucket> buckets) {
  for (const BoundedBucket& bucket : buckets) {
    if (bucket.lower == -bucket.upper && bucket.upper < INFINITY) return bucket.upper;
  }
  return std::nullopt;
}

// An empty zero bucket is not listed, and a histogram with no other bucket shows no schema. Either
// would pass for a reset, so they are taken from the nearest sample that shows them.
std::optional<std::vector<NativeHistogram>> Exponential(std::span<const HistogramPtr> listed) {
  std::vector<std::vector<BoundedBucket>> buckets;
  std::vector<double> thresholds;
  for (const HistogramPtr& one : listed) {
    buckets.push_back(ListedBucketsOf(*one));
    if (const std::optional<double> shown = ThresholdShownBy(buckets.back())) {
      thresholds.resize(buckets.size(), *shown);
    }
  }
  thresholds.resize(listed.size(), thresholds.empty() ? 0 : thresholds.back());

  std::vector<NativeHistogram> natives;
  int32_t schema = kFinestSchema;
  for (size_t i = 0; i < listed.size(); ++i) {
    std::optional<NativeHistogram> native = InSchema(*listed[i], buckets[i], schema, thresholds[i]);
    for (int32_t other = kFinestSchema; !native && other >= kCoarsestSchema; --other)
      native = InSchema(*listed[i], buckets[i], schema = other, thresholds[i]);
    if (!native) return std::nullopt;
    natives.push_back(*std::move(native));
  }
  return natives;
}

// Keeps its own bounds if one of the others would cut through a bucket.
NativeHistogram WithAllBounds(const NativeHistogram& listed, const std::vector<double>& bounds) {
  NativeHistogram own = listed;
  own.zero_count = 0;
  NativeHistogram native = own;
  native.custom_bounds = bounds;
  native.positive.clear();
  for (const auto [lower, upper, count] : own.Buckets()) {
    const auto end = std::ranges::lower_bound(bounds, upper);
    if (end != bounds.begin() && end[-1] != lower) return own;
    native.positive.push_back({static_cast<int32_t>(end - bounds.begin()), count});
  }
  return native;
}

void Replace(ReadSeries& series, std::vector<NativeHistogram> natives) {
  series.histograms.clear();
  auto next = natives.begin();
  for (ReadSample& sample : series.samples) {
    if (IsHistogram(sample.value)) sample.value = series.Keep(std::move(*next++));
  }
}

void SettleMetric(std::span<ReadSeries* const> parts) {
  std::vector<std::vector<NativeHistogram>> settled;
  for (const ReadSeries* part : parts) {
    std::optional<std::vector<NativeHistogram>> natives = Exponential(part->histograms);
    if (!natives) break;
    settled.push_back(*std::move(natives));
  }
  if (settled.size() < parts.size()) {
    std::set<double> shown;
    for (const ReadSeries* part : parts) {
      for (const HistogramPtr& one : part->histograms)
        shown.insert(one->custom_bounds.begin(), one->custom_bounds.end());
    }
    const std::vector bounds(shown.begin(), shown.end());
    settled.assign(parts.size(), {});
    for (size_t i = 0; i < parts.size(); ++i) {
      for (const HistogramPtr& one : parts[i]->histograms)
        settled[i].push_back(WithAllBounds(*one, bounds));
    }
  }
  for (size_t i = 0; i < parts.size(); ++i) Replace(*parts[i], std::move(settled[i]));
}

// Moves the histograms of a series that several threads read into its first part, so that how the
// file was dealt does not show.
void Gather(ReadSeries& from, ReadSeries& to) {
  std::ranges::move(from.samples, std::back_inserter(to.samples));
  std::ranges::move(from.histograms, std::back_inserter(to.histograms));
  from = {from.labels};
}

}  // namespace

ListedHistogram TakeDescribedHistogram(std::string_view& rest) {
  ListedHistogram listed;
  TakeOneOf(rest, {"{count:"});
  listed.count = TakeNumber(rest, ",");
  TakeOneOf(rest, {"sum:"});
  listed.sum = TakeNumber(rest, ",}");
  while (PlaceOf(rest)[-1] == ',') {
    TakeOneOf(rest, {"(", "["});
    BoundedBucket& bucket = listed.buckets.emplace_back();
    bucket.lower = TakeNumber(rest, ",");
    bucket.upper = TakeNumber(rest, "])");
    TakeOneOf(rest, {":"});
    bucket.count = TakeNumber(rest, ",}");
  }
  return listed;
}

NativeHistogram WithListedBounds(const ListedHistogram& listed, std::string_view place) {
  NativeHistogram native;
  native.schema = kCustomSchema;
  native.count = listed.count;
  native.sum = listed.sum;
  std::vector<double>& bounds = native.custom_bounds;
  double end = -INFINITY;
  for (const auto [lower, upper, count] : listed.buckets) {
    const bool is_point = lower == 0 && upper == 0;
    if (!(end <= lower) || !(lower < upper || is_point))
      throw SeriesFault{place, "the buckets of this histogram overlap or are out of order"};
    if (is_point) native.zero_count = count;
    if (is_point || count == 0) continue;
    if (lower > end) bounds.push_back(lower);
    native.positive.push_back({static_cast<int32_t>(bounds.size()), count});
    if (upper < INFINITY) bounds.push_back(upper);
    end = upper;
  }
  return native;
}

void SettleListedLayouts(std::span<ReadSeries> series) {
  std::map<Labels, ReadSeries*> firsts;
  std::map<std::string_view, std::vector<ReadSeries*>> by_metric;
  for (ReadSeries& part : series) {
    if (part.histograms.empty()) continue;
    const auto [first, is_new] = firsts.try_emplace(part.labels, &part);
    if (is_new) {
      by_metric[part.labels.Get(kMetricName)].push_back(&part);
    } else {
      Gather(part, *first->second);
    }
  }
  for (const auto& [metric, parts] : by_metric) SettleMetric(parts);
}

}  // namespace qe
