// How much a series grows in a window: rate, increase, delta and their kin, for floats and
// histograms alike. A counter that is reset is taken to go on from zero.
#pragma once

#include <span>

#include "engine/functions/promql/sample_window.h"
#include "engine/functions/promql/site.h"
#include "engine/types/metric_text.h"

namespace qe::promql {

// How rate, increase and delta stretch what the samples show to the window's edges. This part
// depends on the times alone.
struct Extrapolation {
  Extrapolation(std::span<const int64_t> times, int64_t begin, int64_t end)
      : sampled(SecondsOf(times.back() - times.front())),
        before(SecondsOf(times.front() - begin)),
        after(SecondsOf(end - times.back())) {
    const double gap = times.size() < 2 ? 0 : sampled / static_cast<double>(times.size() - 1);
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

// Whether a counter began anew between sample i and the one before it, as its values or its start
// times show. A change between floats and histograms counts too.
bool FollowsReset(const SampleWindow& window, size_t i);

// The growth from edge to edge, divided by `seconds`.
double Growth(const SampleWindow& window, bool is_counter, double seconds, const Site& site);

// The growth between the last two samples, and for a counter divided by the seconds between them.
double LastGrowth(const SampleWindow& window, bool is_counter, const Site& site);

// The part of an extended window that its edges need: from the last sample at or before its begin.
// It is empty if all samples lie on one side of the window.
SampleWindow NeededPart(const SampleWindow& window);

// An extended window as a range vector shows it: with a sample on each edge, and none outside.
TimeSeries WithEdges(const SampleWindow& window, const Site& site);

// The value of `x smoothed` at the window's end, given the samples on both sides of it.
double SmoothedValue(const SampleWindow& window, const Site& site);

}  // namespace qe::promql
