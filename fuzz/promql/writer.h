// Writes random PromQL expressions of a given kind over a seed's series.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "fuzz/promql/random_series.h"

namespace qe::fuzz {

// How many of job, instance and code tell a vector's series apart. Operands of one grain match one
// to one, and a finer grain matches a coarser many to one; without this, most matches would be
// empty or errors. It is only an aim, and some choices ignore it.
using Grain = size_t;
inline constexpr Grain kPerJob = 1;
inline constexpr Grain kPerTarget = 2;
inline constexpr Grain kFinest = 3;

// A function or an aggregation, with a letter for each argument. calls.cc explains the letters.
struct Callable {
  std::string name;
  std::string arguments;
};

// Read from the engine's lists, as far as those say what the arguments are.
const std::vector<Callable>& WindowFunctions();
const std::vector<Callable>& SampleFunctions();
const std::vector<Callable>& LabelFunctions();
const std::vector<Callable>& HistogramFunctions();
const std::vector<Callable>& ScalarFunctions();
const std::vector<Callable>& Aggregations();

// `depth` bounds the nesting. Every expression can stand as an operand without parentheses.
class PromqlWriter {
 public:
  PromqlWriter(Entropy& entropy, const RandomSeries& data, int64_t lookback)
      : entropy_(entropy), data_(data), lookback_(lookback) {}

  Entropy& entropy() { return entropy_; }
  bool has_histograms() const { return data_.has_histograms; }
  Grain AnyGrain() { return entropy_.Pick(std::array<Grain, 6>{2, 2, 3, 3, 1, 0}); }

  // times.cc
  std::string Eval(bool is_range);  // Up to the query.
  std::string Window();             // A positive duration, as is the next.
  std::string SubqueryStep();
  std::string Modifiers();  // offset and @, or nothing.

  // selectors.cc
  std::string Selector(Grain grain);  // Without a range or modifiers.
  std::string Matcher();
  std::string Colliding();  // A selector of several metrics.
  std::string LabelName();
  std::string KeyLabels(Grain grain);  // Those that tell its series apart.
  std::string Grouping(Grain grain, std::string_view keeping, std::string_view excluding);

  // expressions.cc
  std::string Vector(Grain grain, size_t depth);
  std::string RangeVector(Grain grain, size_t depth);
  std::string Subquery(Grain grain, size_t depth);
  std::string Scalar(size_t depth);
  std::string Number();
  std::string WithScalar(Grain grain, size_t depth);
  std::string Match(Grain grain, size_t depth);
  std::string SetOperation(Grain grain, size_t depth);

  // calls.cc
  std::string Call(const Callable& function, Grain grain, size_t depth);
  std::string Aggregate(const Callable& aggregation, Grain grain, size_t depth);

 private:
  int64_t Intervals(size_t least, size_t most);
  int64_t Nudge();
  int64_t Time();
  std::string Duration(int64_t millis);
  std::string Operator(bool needs_bool);
  std::string Fills();
  std::string Extension(bool may_smooth);
  std::string Argument(char letter, Grain grain, size_t depth);
  std::string Parameter(std::initializer_list<std::string_view> usual, size_t depth);
  std::string Buckets(Grain grain, size_t depth);

  Entropy& entropy_;
  const RandomSeries& data_;
  int64_t lookback_;
};

}  // namespace qe::fuzz
