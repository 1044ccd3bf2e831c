#include "engine/types/histogram_math.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "engine/types/compensated_sum.h"

namespace qe {
namespace {

using HistogramBuckets = std::vector<NativeHistogram::Bucket>;

// The least threshold from `threshold` on that cuts through none of the histogram's buckets.
double ThresholdClearOf(const NativeHistogram& histogram, double threshold) {
  if (threshold == histogram.zero_threshold) return threshold;
  for (const HistogramBuckets* side : {&histogram.positive, &histogram.negative}) {
    for (const auto [index, count] : *side) {
      if (UpperBoundOf(index - 1, histogram.schema) >= threshold) break;
      threshold = std::max(threshold, UpperBoundOf(index, histogram.schema));
    }
  }
  return threshold;
}

// The result is an empty histogram.
std::optional<HistogramSum> CommonLayout(std::span<const HistogramTerm> terms) {
  const NativeHistogram& first = *terms[0].histogram;
  HistogramSum common;
  NativeHistogram& layout = common.histogram;
  layout.schema = first.schema;
  layout.hint = first.hint;
  layout.custom_bounds = first.custom_bounds;
  for (const auto& [histogram, factor] : terms) {
    if (histogram->is_custom() != first.is_custom()) return std::nullopt;
    layout.schema = std::min(layout.schema, histogram->schema);
    layout.zero_threshold = std::max(layout.zero_threshold, histogram->zero_threshold);
    if (histogram->hint != layout.hint && !layout.is_gauge())
      layout.hint = histogram->is_gauge() ? ResetHint::kGauge : ResetHint::kUnknown;
    if (histogram->custom_bounds == first.custom_bounds) continue;
    common.has_lost_bounds = true;
    std::erase_if(layout.custom_bounds, [&bounds = histogram->custom_bounds](double bound) {
      return !std::ranges::binary_search(bounds, bound);
    });
  }
  // Widening the zero bucket past one histogram's bucket may take it into another's.
  for (double before = -1; before != layout.zero_threshold;) {
    before = layout.zero_threshold;
    for (const HistogramTerm& term : terms)
      layout.zero_threshold = ThresholdClearOf(*term.histogram, layout.zero_threshold);
  }
  return common;
}

// The index of the bucket of `layout` that holds a bucket of `histogram`, or nothing for the zero
// bucket.
std::optional<int32_t> IndexIn(const NativeHistogram& layout, const NativeHistogram& histogram,
                               int32_t index) {
  if (histogram.is_custom()) {
    const std::vector<double>& bounds = layout.custom_bounds;
    if (bounds.size() == histogram.custom_bounds.size()) return index;
    if (index == std::ssize(histogram.custom_bounds)) return bounds.size();
    return std::ranges::lower_bound(bounds, histogram.custom_bounds[index]) - bounds.begin();
  }
  if (layout.zero_threshold != histogram.zero_threshold &&
      UpperBoundOf(index - 1, histogram.schema) < layout.zero_threshold) {
    return std::nullopt;
  }
  return ((index - 1) >> (histogram.schema - layout.schema)) + 1;
}

struct Total {
  double sum = 0;
  double error = 0;

  void Add(double x) { AddCompensated(x, sum, error); }
  double value() const { return sum + error; }
};

// Sums the positive or the negative buckets. What falls into the zero bucket is added to `zero`.
HistogramBuckets SumOfSide(std::span<const HistogramTerm> terms, const NativeHistogram& layout,
                           HistogramBuckets NativeHistogram::* side, Total& zero) {
  std::vector<std::pair<int32_t, Total>> totals;
  for (const auto& [histogram, factor] : terms) {
    size_t at = 0;
    for (const auto [own_index, count] : histogram->*side) {
      const std::optional<int32_t> index = IndexIn(layout, *histogram, own_index);
      if (!index) {
        zero.Add(count * factor);
        continue;
      }
      while (at < totals.size() && totals[at].first < *index) ++at;
      if (at == totals.size() || totals[at].first != *index)
        totals.insert(std::next(totals.begin(), static_cast<ptrdiff_t>(at)), {*index, {}});
      totals[at].second.Add(count * factor);
    }
  }
  HistogramBuckets buckets;
  buckets.reserve(totals.size());
  for (const auto& [index, total] : totals) {
    if (total.value() != 0) buckets.push_back({index, total.value()});
  }
  return buckets;
}

template <typename Change>
NativeHistogram WithCounts(NativeHistogram histogram, bool is_negated, Change change) {
  for (double* count : {&histogram.count, &histogram.sum, &histogram.zero_count})
    *count = change(*count);
  if (histogram.is_custom()) histogram.zero_count = 0;
  for (HistogramBuckets* side : {&histogram.positive, &histogram.negative}) {
    for (NativeHistogram::Bucket& bucket : *side) bucket.count = change(bucket.count);
    std::erase_if(*side, [](NativeHistogram::Bucket bucket) { return bucket.count == 0; });
  }
  if (is_negated) histogram.hint = ResetHint::kGauge;
  return histogram;
}

bool HasFallenBucket(const HistogramBuckets& before, const HistogramBuckets& after) {
  size_t at = 0;
  for (const auto [index, count] : before) {
    while (at < after.size() && after[at].index < index) ++at;
    if (at == after.size() || after[at].index != index || after[at].count < count) return true;
  }
  return false;
}

// The two have one layout.
bool HasFallenCount(const NativeHistogram& before, const NativeHistogram& after) {
  return after.zero_count < before.zero_count || HasFallenBucket(before.positive, after.positive) ||
         HasFallenBucket(before.negative, after.negative);
}

NativeHistogram SumIn(NativeHistogram layout, std::span<const HistogramTerm> terms) {
  Total count;
  Total sum;
  Total zero;
  for (const auto& [histogram, factor] : terms) {
    count.Add(histogram->count * factor);
    sum.Add(histogram->sum * factor);
    if (!layout.is_custom()) zero.Add(histogram->zero_count * factor);
  }
  layout.positive = SumOfSide(terms, layout, &NativeHistogram::positive, zero);
  layout.negative = SumOfSide(terms, layout, &NativeHistogram::negative, zero);
  layout.count = count.value();
  layout.sum = sum.value();
  layout.zero_count = zero.value();
  return layout;
}

}  // namespace

std::optional<HistogramSum> SumOf(std::span<const HistogramTerm> terms) {
  std::optional<HistogramSum> sum = CommonLayout(terms);
  if (sum) sum->histogram = SumIn(std::move(sum->histogram), terms);
  return sum;
}

NativeHistogram Multiplied(NativeHistogram histogram, double factor) {
  return WithCounts(std::move(histogram), factor < 0, [=](double x) { return x * factor; });
}

NativeHistogram Divided(NativeHistogram histogram, double divisor) {
  if (divisor == 0) histogram.positive = histogram.negative = {};
  return WithCounts(std::move(histogram), divisor < 0, [=](double x) { return x / divisor; });
}

bool IsReset(const NativeHistogram& before, const NativeHistogram& after) {
  if (after.count < before.count || after.is_custom() != before.is_custom() ||
      after.schema > before.schema || after.zero_threshold < before.zero_threshold) {
    return true;
  }
  if (after.schema == before.schema && after.zero_threshold == before.zero_threshold &&
      after.custom_bounds == before.custom_bounds) {
    return HasFallenCount(before, after);
  }
  const std::array<HistogramTerm, 2> both = {{{&before}, {&after}}};
  const NativeHistogram layout = CommonLayout(both)->histogram;
  // A zero bucket that grows takes in whole buckets.
  if (layout.zero_threshold != after.zero_threshold) return true;
  return HasFallenCount(SumIn(layout, std::span(both).first(1)),
                        SumIn(layout, std::span(both).last(1)));
}

}  // namespace qe
