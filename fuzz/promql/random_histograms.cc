#include "fuzz/promql/random_histograms.h"

#include <array>
#include <cmath>

#include "engine/types/histogram_math.h"

namespace qe::fuzz {
namespace {

NativeHistogram RandomLayout(Entropy& entropy, bool is_custom) {
  NativeHistogram layout;
  if (!is_custom) {
    layout.schema = entropy.Pick(std::array{0, 0, 0, 1, -1, 3});
    layout.zero_threshold = entropy.Pick(std::array{0.001, 0.001, 0.0, 0.5, 0.7});
    return layout;
  }
  layout.schema = kCustomSchema;
  for (const double bound : {-2.0, 0.0, 1.0, 2.5, 10.0}) {
    if (entropy.Percent(bound > 0 ? 90 : 10)) layout.custom_bounds.push_back(bound);
  }
  return layout;
}

// Fills an empty histogram with a few observations.
NativeHistogram WithObservations(Entropy& entropy, NativeHistogram histogram) {
  const auto observe = [&] {
    const double count = entropy.Pick(std::array{1.0, 1.0, 2.0, 5.0, 0.3});
    histogram.count += count;
    histogram.sum += count * entropy.Pick(std::array{0.5, 2.0, 7.1, -1.0});
    return count;
  };
  const int32_t first = histogram.is_custom() ? 0 : -1;
  const auto last =
      static_cast<int32_t>(histogram.is_custom() ? histogram.custom_bounds.size() : 3);
  for (int32_t index = first; index <= last; ++index) {
    if (entropy.Percent(50)) histogram.positive.push_back({index, observe()});
    if (!histogram.is_custom() && entropy.Percent(10))
      histogram.negative.push_back({index, observe()});
  }
  if (!histogram.is_custom() && entropy.Percent(30)) histogram.zero_count = observe();
  if (entropy.Percent(2)) {
    ++histogram.count;
    histogram.sum = NAN;
  }
  if (entropy.Percent(1)) histogram.sum = 1.7e308;
  return histogram;
}

}  // namespace

std::vector<HistogramPtr> RandomHistograms(Entropy& entropy, size_t count, bool is_custom,
                                           bool is_gauge) {
  NativeHistogram layout = RandomLayout(entropy, is_custom);
  std::vector<HistogramPtr> all;
  for (size_t i = 0; i < count; ++i) {
    if (entropy.Percent(8)) layout = RandomLayout(entropy, is_custom != entropy.Percent(20));
    NativeHistogram next = WithObservations(entropy, layout);
    if (!is_gauge && i > 0 && !entropy.Percent(10)) {
      const std::array<HistogramTerm, 2> terms = {{{all.back().get()}, {&next}}};
      if (const std::optional<HistogramSum> sum = SumOf(terms)) next = sum->histogram;
    }
    next.hint = is_gauge ? ResetHint::kGauge : ResetHint::kUnknown;
    all.push_back(i > 0 && entropy.Percent(10) ? all.back()
                                               : std::make_shared<const NativeHistogram>(next));
  }
  return all;
}

}  // namespace qe::fuzz
