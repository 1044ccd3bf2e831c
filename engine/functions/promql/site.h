// What a computation on samples may do beside returning a value: make a histogram, and annotate.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/base/accountant.h"
#include "engine/functions/promql/annotations.h"
#include "engine/types/histogram_math.h"
#include "engine/types/sample.h"

namespace qe::promql {

// A computation that gives no sample returns the staleness marker.
inline bool IsPresent(double value) { return !IsStale(value); }
inline double NoSample() { return StaleMarker(); }

// Keeps alive the histograms that a query's values refer to, until the query ends. Several threads
// may add to it at once.
class HistogramKeeper {
 public:
  // Returns the histogram as a sample's value.
  double Keep(NativeHistogram histogram);
  void KeepOwner(std::shared_ptr<const void> owner);

 private:
  std::mutex mutex_;
  std::vector<std::shared_ptr<const void>> owners_;
  Charge held_;
};

struct Byproducts {
  Annotations annotations;
  HistogramKeeper histograms;
};

// One operator's work on one series. A method that returns a double returns no sample, unless it
// says otherwise.
struct Site {
  Byproducts& byproducts;
  const Labels& series;
  Position position;
  // Whether a sum of histograms warns if only some of them follow a reset.
  bool checks_resets = false;

  double Keep(NativeHistogram histogram) const {
    return byproducts.histograms.Keep(std::move(histogram));
  }

  // SumOf, with its annotations. `operation` is "addition", "subtraction" or "aggregation".
  std::optional<NativeHistogram> Sum(std::span<const HistogramTerm> terms,
                                     std::string_view operation) const;

  double WarnOfFloatsWithHistograms() const;
  double WarnOfExponentialWithCustom() const;
  double WarnOfClassicWithNative() const;
  double InformOfIncompatibleOperands(std::string_view symbol, bool left_is_histogram,
                                      bool right_is_histogram) const;
  // Warns unless the histogram is a counter, or else a gauge.
  void ExpectKind(const NativeHistogram& histogram, bool is_counter) const;
  void WarnOfOverlappingStart() const;
  void InformOfIgnoredInRange() const;
  void InformOfIgnoredInAggregation(std::string_view aggregation) const;
};

}  // namespace qe::promql
