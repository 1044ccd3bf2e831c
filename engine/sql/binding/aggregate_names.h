// The names that SQL has for aggregates. Several may mean one function of the plan, and some are
// made of others: geomean(x) is exp(avg(ln(x))).
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/functions/aggregate.h"

namespace qe::sql {

// How a call's arguments become calls of the plan's function. aggregate_binder.cc has a method for
// each.
enum class AggregateForm : uint8_t {
  kPlain,
  kCount,
  kCountDistinct,
  kCountIf,
  kAnyValue,
  kExtreme,
  kArgExtreme,
  kArgExtremeWithNulls,
  kAverage,
  kWeightedAverage,
  kGeometricMean,
  kStandardError,
  kMedian,
  kPercentile,
  kWeightedPercentile,
  kMode,
  kConcatenation,
};

struct AggregateName {
  std::string_view name;
  AggregateFunction function;
  AggregateForm form;
  // How many arguments it takes. Under WITHIN GROUP, the key is the first of them.
  size_t least;
  size_t most;
};

// `name` is in lowercase.
std::optional<AggregateName> FindAggregate(std::string_view name);
// All but those of helpers.
std::vector<std::string> AggregateNames();

}  // namespace qe::sql
