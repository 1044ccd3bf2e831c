// What a PromQL query depends on beside its text and its series.
#pragma once

#include <optional>

#include "engine/plan/promql/time_grid.h"

namespace qe::promql {

// Prometheus's feature flags.
struct Features {
  bool experimental_functions = false;
  bool fill_modifiers = false;
  bool delayed_name_removal = false;
};

inline constexpr Features kAllFeatures{true, true, true};

// Durations count milliseconds, and are positive.
struct Options {
  // The times of a query without `eval`. By default, it runs at the instant of the newest sample.
  std::optional<RequestTimes> times;
  int64_t lookback = 300'000;
  int64_t subquery_step = 60'000;  // Where a subquery gives none.
  Features features;
};

}  // namespace qe::promql
