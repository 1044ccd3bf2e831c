// The contracts of the aggregate functions, and what they compute.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "engine/functions/function.h"

namespace qe {

// In the order of AllAggregates().
enum class AggregateFunction : uint8_t {
  kCountRows,
  kCount,
  kSum,
  kAvg,
  kMin,
  kMax,
  kBoolAnd,
  kBoolOr,
  kBitAnd,
  kBitOr,
  kBitXor,
  kVarSamp,
  kVarPop,
  kStddevSamp,
  kStddevPop,
  kCovarSamp,
  kCovarPop,
  kCorr,
  kRegrSlope,
  kRegrIntercept,
  kRegrR2,
  kRegrAvgX,
  kRegrAvgY,
  kRegrSxx,
  kRegrSyy,
  kRegrSxy,
  kPercentile,
  kStringAgg,
  kFirstValue,
  kLastValue,
  kNthValue,
  kList,
  kProduct,
  kPercentileDisc,  // A negative fraction counts from the largest value.
  kMode,            // Of values that tie, the largest if the second argument is TRUE.
  kHistogram,
  kEntropy,
  kMad,
  kSkewness,
  kKurtosis,
  kWeightedPercentile,  // Its argument is a list of a value and its weight.
  kOnly,                // The value of a group's one row, and NULL if it has several.
};

enum class AggregateFamily : uint8_t {
  kBasic,       // Counts, sums and extremes.
  kBits,        // A bitwise operator.
  kMoments,     // A formula over exact sums; see moments.h.
  kCollecting,  // Needs all the values.
  kPositional,  // Picks a row, whose value may be NULL.
};

struct AggregateContract {
  AggregateFunction function;
  std::string_view name;
  AggregateFamily family;
  std::optional<TypeKind> parameter;  // Empty if it takes several types.
  std::optional<TypeKind> second;     // Empty if it has no second parameter.
  bool second_is_constant = false;
  bool observes_order = false;
};

std::span<const AggregateContract> AllAggregates();
inline const AggregateContract& ContractOf(AggregateFunction function) {
  return AllAggregates()[static_cast<size_t>(function)];
}

constexpr bool IsCount(AggregateFunction function) { return function <= AggregateFunction::kCount; }

inline bool SkipsNulls(AggregateFunction function) {
  return ContractOf(function).family != AggregateFamily::kPositional &&
         function != AggregateFunction::kList;
}

// Whether SQL calls it by its name. The others are called with the prefix of helper functions.
constexpr bool IsPublic(AggregateFunction function) {
  return function != AggregateFunction::kWeightedPercentile && function != AggregateFunction::kOnly;
}

inline std::string_view NameOf(AggregateFunction function) { return ContractOf(function).name; }
// In any letter case. COUNT is kCount.
std::optional<AggregateFunction> AggregateNamed(std::string_view name);

// The window functions that are no aggregates.
enum class Ranking : uint8_t { kRowNumber, kRank, kDenseRank };

std::string_view NameOf(Ranking ranking);
std::optional<Ranking> RankingNamed(std::string_view name);

// Empty if the function does not take that type.
std::optional<DataType> ResultType(AggregateFunction function, DataType argument);

// For a group of at most `max_rows` arguments in `range`.
Bounds BoundsOf(AggregateFunction function, DataType argument, Range range, uint64_t max_rows);

// Whether the result is never NULL for a group that has a value.
bool AlwaysAnswers(AggregateFunction function);

// A BIGINT SUM is checked at every step, so the order of its rows can decide whether it
// overflows. It cannot if the values have one sign, or are too small to overflow at all.
bool OverflowDependsOnOrder(AggregateFunction function, DataType argument, Range range,
                            uint64_t max_rows);

// A range that holds every partial sum of at most `max_rows` values in `range`. Empty if that takes
// more than 128 bits.
std::optional<Range> RangeOfSums(Range range, uint64_t max_rows);

// What one row gives to a call.
struct AggregateInput {
  Value argument;
  Value second;
};

struct AggregateSite {
  AggregateFunction function;
  DataType argument;
  Span span;
  // Whether a BIGINT SUM must fit after every row. Otherwise only its total must.
  bool checks_each_step = true;
};

// The value function, for one group's rows in order. Throws if a SUM overflows.
Value AggregateOf(const AggregateSite& site, std::vector<AggregateInput> rows);

// Applies the bitwise operator of `function`, whose family must be kBits.
int64_t CombinedBits(AggregateFunction function, int64_t a, int64_t b);

// Which of `count` sorted values PERCENTILE_DISC picks, from 0. Empty if none.
std::optional<size_t> PercentilePlace(const Value& fraction, size_t count);

// Throws a `limit` error if a text, list or map of so many bytes is too long.
void RequireShortResult(size_t bytes, Span span);

// The exact sums of intervals' parts.
class IntervalSum {
 public:
  void Add(Int128 packed);
  void Merge(const IntervalSum& other);
  // What is left of the months goes to the days, and of those to the time. Throws on overflow.
  Value Quotient(uint64_t divisor, Span span) const;

 private:
  Int128 months_ = 0;
  Int128 days_ = 0;
  Int128 nanos_ = 0;
};

// Which of `count` rows NTH_VALUE picks: from 1, or from the end if negative. Empty if none.
std::optional<size_t> NthPlace(const Value& n, size_t count);

}  // namespace qe
