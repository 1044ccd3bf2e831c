// The operators that only PromQL has. Project, Filter and Sort are SQL's own.
//
// The step is implicit: an operator works on each step's samples by themselves, and at one step no
// two samples of an instant vector have the same labels. Whatever folds or picks samples takes them
// in the order of their labels, so a Sort shows only in the result of an instant query.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/catalog/series_schema.h"
#include "engine/functions/promql/annotations.h"
#include "engine/functions/promql/histogram_estimates.h"
#include "engine/functions/promql/matcher.h"
#include "engine/functions/promql/range_functions.h"
#include "engine/functions/promql/reductions.h"
#include "engine/plan/model/operator.h"
#include "engine/plan/promql/time_grid.h"

namespace qe::promql {

// Every operator has these three columns, in this order. An expression reads `labels` or `value`
// of its operator's one input, and `time` is only passed on.
const std::vector<Column>& SampleColumns();
inline const Column& LabelsColumn() { return SampleColumns()[0]; }
inline const Column& TimeColumn() { return SampleColumns()[1]; }
inline const Column& ValueColumn() { return SampleColumns()[2]; }

// Only ever the root. It evaluates its input, or else its argument, a scalar or a string.
struct Request {
  std::optional<RequestTimes> times;   // By default, the instant of the newest sample.
  bool is_fixed = false;               // The plan below holds for no other times.
  std::optional<Position> first_sort;  // A range query warns that it has no effect.

  TimeGrid GridOver(const SeriesSchema& series) const;
  bool is_range() const { return times && times->step != 0; }
  bool operator==(const Request&) const = default;
};

// Whole series, in the order of their labels. Only a TimeRange reads them.
struct SeriesScan {
  SeriesSchemaPtr schema;
  std::vector<Matcher> matchers;
  bool operator==(const SeriesScan&) const = default;
};

// Selects, for each step, among the samples in (step - range, step].
struct TimeRange {
  enum class Kind : uint8_t {
    kInstant,         // The newest, unless it is a staleness marker.
    kTimestamp,       // The same, with its time in seconds for its value.
    kInfoTimestamp,   // As kTimestamp, for the infos of info(). A histogram is an error.
    kStartTimestamp,  // The newest, with its start time or 0 for its value.
    kInterpolated,    // `x smoothed`: a value between the samples before and after the step.
    kRange,           // All but the markers: a range vector.
  };

  Kind kind;
  int64_t range;
  // A range vector may also have the samples around its window, as far as `lookback`.
  Extension extension = Extension::kNone;
  int64_t lookback = 0;
  Position position;  // For annotations, here and below.

  // The samples that count at a step lie in (step - reach_back(), step + reach_ahead()].
  int64_t reach_back() const { return range + lookback; }
  int64_t reach_ahead() const {
    return kind == Kind::kInterpolated ? range : extension == Extension::kSmoothed ? lookback : 0;
  }
  bool sees_markers() const { return kind != Kind::kRange && kind != Kind::kInterpolated; }

  bool operator==(const TimeRange&) const = default;
};

// Evaluates its input at another time, for `offset` and `@`.
struct TimeShift {
  int64_t offset = 0;
  std::optional<int64_t> at;

  TimeGrid GridUnder(const TimeGrid& outer) const {
    return {at.value_or(outer.start) - offset, at ? 0 : outer.step, outer.count};
  }
  bool operator==(const TimeShift&) const = default;
};

// A range vector of its input at each multiple of `step` in the range.
struct PromqlSubquery {
  int64_t range;
  int64_t step;

  // The steps at which the input runs. They include those that fall between two windows.
  TimeGrid GridUnder(const TimeGrid& outer, Span span) const;
  bool operator==(const PromqlSubquery&) const = default;
};

// A function of each series of a range vector. Its arguments are the function's parameters.
struct RangeAggregate {
  const RangeFunction* function;
  Naming naming;
  Position position;
  bool checks_resets = false;  // See Site.

  bool operator==(const RangeAggregate&) const = default;
};

// One sample for each group, in the order of their labels. A group is marked if a member is.
struct GroupAggregate {
  const Aggregation* aggregation;  // Its argument is the quantile, if it takes one.
  LabelGrouping grouping;
  Position position;
  bool checks_resets = false;

  bool operator==(const GroupAggregate&) const = default;
};

// A count of the samples, grouped after `label` is set to their value.
struct CountValues {
  std::string label;
  LabelGrouping grouping;

  Labels GroupOf(const Labels& series, double value) const;
  bool operator==(const CountValues&) const = default;
};

// Group by group, the first samples of the Sort below it. Its argument says how many.
struct GroupLimit {
  LabelGrouping grouping;
  Position position;  // A Sort by value drops histograms, and below a Limit an info says so.
  bool operator==(const GroupLimit&) const = default;
};

// limitk keeps so many samples of each group, and limit_ratio so large a share of all series.
struct SeriesSample {
  bool by_ratio;
  LabelGrouping grouping;
  Position position;
  bool operator==(const SeriesSample&) const = default;
};

enum class Cardinality : uint8_t { kOneToOne, kManyToOne, kOneToMany };

// Arithmetic, a comparison or a trim of two vectors, in the order of the "many" side: the left,
// unless it is kOneToMany. The fills are by role: `fill_left` stands in for the "many" side, as in
// Prometheus.
struct BinaryOp {
  std::variant<const Function*, CompareOp, Trimming> op;
  bool return_bool = false;
  Naming naming;
  LabelGrouping matching;
  Cardinality cardinality = Cardinality::kOneToOne;
  std::vector<std::string> included;  // From the "one" side.
  std::optional<Value> fill_many;
  std::optional<Value> fill_one;
  Position position;

  size_t many_side() const { return cardinality == Cardinality::kOneToMany ? 1 : 0; }
  Labels ResultLabels(const Labels& many, const Labels& one) const;
  bool operator==(const BinaryOp&) const = default;
};

struct VectorSetOp {
  enum class Kind : uint8_t { kAnd, kOr, kUnless };
  Kind kind;
  LabelGrouping matching;
  bool operator==(const VectorSetOp&) const = default;
};

// One sample without labels, whose value is the argument.
struct VectorFromScalar {
  bool operator==(const VectorFromScalar&) const = default;
};

// A 1 with these labels, at the steps where its input is empty.
struct Absent {
  Labels labels;
  bool operator==(const Absent&) const = default;
};

// For each histogram, the fraction between its two arguments, or the quantile of each. The classic
// histograms come first, and then the native ones.
struct Histogram {
  bool is_fraction = false;
  std::string quantile_label;  // Gets the quantile. If it is empty, there is only one.
  Naming naming;
  std::vector<Position> positions;  // The vector's, and then each argument's.

  Labels ResultLabels(const Labels& histogram, double quantile) const;
  bool operator==(const Histogram&) const = default;
};

// A function of each native histogram. Floats are dropped.
struct OfHistogram {
  const HistogramStatistic* statistic;
  Naming naming;

  bool operator==(const OfHistogram&) const = default;
};

// Adds to its first input the labels of the second's newest series with the same `instance` and
// `job`, for each metric there. The second's values are timestamps.
struct InfoEnrich {
  std::vector<Matcher> names;  // A series that these accept is passed on as it is.
  std::vector<Matcher> data;   // If there are any, only their labels are added.

  static Labels TargetOf(const Labels& series);
  // Empty if the sample is dropped. Throws if two infos disagree.
  std::optional<Labels> Enriched(const Labels& series, std::span<const Labels* const> infos,
                                 Span span) const;
  bool operator==(const InfoEnrich&) const = default;
};

struct Node {
  std::variant<Request, SeriesScan, TimeRange, TimeShift, PromqlSubquery, RangeAggregate,
               GroupAggregate, CountValues, GroupLimit, SeriesSample, BinaryOp, VectorSetOp,
               VectorFromScalar, Absent, Histogram, OfHistogram, InfoEnrich>
      payload;
};

template <typename T>
const T* As(const Operator& op) {
  const auto* own = op.As<Promql>();
  return own == nullptr ? nullptr : std::get_if<T>(&own->node->payload);
}

// The operator's scalar arguments, which read no column and may vary by step.
inline const std::vector<ScalarExpr>& ArgumentsOf(const Operator& op) {
  return std::get<Promql>(op.payload()).arguments;
}

Promql MakePayload(Node node, std::vector<ScalarExpr> arguments = {});
Project MakeProject(ScalarExpr labels, ScalarExpr value);

}  // namespace qe::promql
