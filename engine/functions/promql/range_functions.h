// The functions of one series' samples in a window. To add one, add an entry to the list.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "engine/base/source.h"
#include "engine/functions/promql/sample_window.h"
#include "engine/functions/promql/site.h"

namespace qe::promql {

struct RangeFunction {
  enum Trait : uint8_t {
    kKeepsName = 1,
    kExperimental = 2,
    kWantsCounter = 4,
    kTakesQuantile = 8,     // Before the range vector; all other parameters follow it.
    kTakesFactors = 16,     // They must lie strictly between 0 and 1.
    kTakesHistograms = 32,  // Any other function is given only a window's floats.
    kTakesAnchored = 64,
    kTakesSmoothed = 128,
  };

  std::string_view name;
  double (*value)(const SampleWindow& window, const Site& site);
  int traits = 0;
  size_t min_samples = 1;  // With fewer there is no result.
  size_t parameters = 0;

  bool Has(Trait trait) const { return (traits & trait) != 0; }
  bool Takes(Extension extension) const;

  // The definition, for any window. It may give no sample.
  double Of(const SampleWindow& window, const Site& site) const;
  // For a window that has a sample. Throws a `runtime` error.
  void CheckParameters(std::array<double, 2> values, Span span) const;
};

std::span<const RangeFunction> AllRangeFunctions();
const RangeFunction* FindRangeFunction(std::string_view name);

// Whether `changes` counts the step from one value to the next.
inline bool IsChange(double before, double after) {
  return before != after && ((before == before || after == after) || !IsSameSample(before, after));
}

}  // namespace qe::promql
