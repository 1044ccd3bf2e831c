// The functions of one series' samples in a window. To add one, add an entry to the list.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "engine/base/source.h"
#include "engine/types/metric_text.h"

namespace qe::promql {

struct SampleWindow {
  std::span<const int64_t> times;
  std::span<const double> values;
  int64_t begin;  // The samples lie in (begin, end].
  int64_t end;
  int64_t now;  // The step, which differs from `end` under an offset or an @.
  std::array<double, 2> parameters;
};

struct RangeFunction {
  enum Trait : uint8_t {
    kKeepsName = 1,
    kExperimental = 2,
    kWantsCounter = 4,
    kTakesQuantile = 8,  // Before the range vector; all other parameters follow it.
    kTakesFactors = 16,  // They must lie strictly between 0 and 1.
  };

  std::string_view name;
  double (*value)(const SampleWindow& window);
  size_t min_samples = 1;  // With fewer there is no result.
  size_t parameters = 0;
  int traits = 0;

  bool Has(Trait trait) const { return (traits & trait) != 0; }
  // For a window that has a sample. Throws a `runtime` error.
  void CheckParameters(std::array<double, 2> values, Span span) const;
};

std::span<const RangeFunction> AllRangeFunctions();
const RangeFunction* FindRangeFunction(std::string_view name);

// How rate, increase and delta stretch what the samples show to the window's edges. This part
// depends on the times alone.
struct Extrapolation {
  Extrapolation(std::span<const int64_t> times, int64_t begin, int64_t end)
      : sampled(SecondsOf(times.back() - times.front())),
        before(SecondsOf(times.front() - begin)),
        after(SecondsOf(end - times.back())) {
    const double gap = sampled / static_cast<double>(times.size() - 1);
    if (before >= gap * 1.1) before = gap / 2;
    if (after >= gap * 1.1) after = gap / 2;
  }

  double Factor() const { return (sampled + before + after) / sampled; }
  // A counter is not stretched back past zero.
  double CounterFactor(double first, double increase) const {
    const double to_zero = sampled * (first / increase);
    const bool is_cut = (increase > 0) & (first >= 0) & (to_zero < before);
    return (sampled + (is_cut ? to_zero : before) + after) / sampled;
  }

  double sampled;  // All in seconds.
  double before;
  double after;
};

}  // namespace qe::promql
