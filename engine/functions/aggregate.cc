#include "engine/functions/aggregate.h"

#include <algorithm>
#include <array>

#include "engine/base/text.h"
#include "engine/functions/kind_names.h"

namespace qe {
namespace {

using enum AggregateFunction;
using enum AggregateFamily;

constexpr bool kConstant = true;
constexpr bool kOrdered = true;

constexpr auto kContracts = std::to_array<AggregateContract>({
    {kCountRows, "COUNT", kBasic},
    {kCount, "COUNT", kBasic},
    {kSum, "SUM", kBasic},
    {kAvg, "AVG", kBasic},
    {kMin, "MIN", kBasic},
    {kMax, "MAX", kBasic},
    {kBoolAnd, "BOOL_AND", kBasic, TypeKind::kBoolean},
    {kBoolOr, "BOOL_OR", kBasic, TypeKind::kBoolean},
    {kBitAnd, "BIT_AND", kBits, kInt},
    {kBitOr, "BIT_OR", kBits, kInt},
    {kBitXor, "BIT_XOR", kBits, kInt},
    {kVarSamp, "VAR_SAMP", kMoments, kReal},
    {kVarPop, "VAR_POP", kMoments, kReal},
    {kStddevSamp, "STDDEV_SAMP", kMoments, kReal},
    {kStddevPop, "STDDEV_POP", kMoments, kReal},
    {kCovarSamp, "COVAR_SAMP", kMoments, kReal, kReal},
    {kCovarPop, "COVAR_POP", kMoments, kReal, kReal},
    {kCorr, "CORR", kMoments, kReal, kReal},
    {kRegrSlope, "REGR_SLOPE", kMoments, kReal, kReal},
    {kRegrIntercept, "REGR_INTERCEPT", kMoments, kReal, kReal},
    {kRegrR2, "REGR_R2", kMoments, kReal, kReal},
    {kRegrAvgX, "REGR_AVGX", kMoments, kReal, kReal},
    {kRegrAvgY, "REGR_AVGY", kMoments, kReal, kReal},
    {kRegrSxx, "REGR_SXX", kMoments, kReal, kReal},
    {kRegrSyy, "REGR_SYY", kMoments, kReal, kReal},
    {kRegrSxy, "REGR_SXY", kMoments, kReal, kReal},
    {kPercentile, "PERCENTILE_CONT", kCollecting, kReal, kReal, kConstant},
    {kStringAgg, "STRING_AGG", kCollecting, kText, kText, !kConstant, kOrdered},
    {kFirstValue, "FIRST_VALUE", kPositional, {}, {}, !kConstant, kOrdered},
    {kLastValue, "LAST_VALUE", kPositional, {}, {}, !kConstant, kOrdered},
    {kNthValue, "NTH_VALUE", kPositional, {}, kInt, kConstant, kOrdered},
    {kList, "ARRAY_AGG", kCollecting, {}, {}, !kConstant, kOrdered},
    {kProduct, "PRODUCT", kCollecting, kReal, {}, !kConstant, kOrdered},
    {kPercentileDisc, "PERCENTILE_DISC", kCollecting, {}, kReal, kConstant},
    {kMode, "MODE", kCollecting, {}, TypeKind::kBoolean, kConstant},
    {kHistogram, "HISTOGRAM", kCollecting},
    {kEntropy, "ENTROPY", kCollecting},
    {kMad, "MAD", kCollecting, kReal},
    {kSkewness, "SKEWNESS", kCollecting, kReal},
    {kKurtosis, "KURTOSIS", kCollecting, kReal},
    {kWeightedPercentile, "WEIGHTED_PERCENTILE", kCollecting, TypeKind::kList, kReal, kConstant},
    {kOnly, "ONLY", kPositional},
});
static_assert(std::ranges::is_sorted(kContracts, {}, &AggregateContract::function) &&
              kContracts.size() == static_cast<size_t>(kOnly) + 1);

constexpr std::array<std::string_view, 3> kRankingNames = {"ROW_NUMBER", "RANK", "DENSE_RANK"};

DataType SumType(DataType argument) {
  return argument.kind == TypeKind::kDecimal ? DataType::Decimal(kMaxPrecision, argument.scale)
                                             : argument;
}

Bounds SumBounds(DataType argument, Range range, uint64_t max_rows) {
  if (argument == kDouble) return {};
  if (argument == kInterval) return {RangeOf(kInterval), true};
  const Range whole = RangeOf(SumType(argument));
  const std::optional<Range> sums = RangeOfSums(range, max_rows);
  if (sums && whole.Contains(*sums)) return {*sums, false};
  return {{range.min < 0 ? whole.min : 0, range.max > 0 ? whole.max : 0}, true};
}

}  // namespace

std::span<const AggregateContract> AllAggregates() { return kContracts; }

std::optional<AggregateFunction> AggregateNamed(std::string_view name) {
  for (const AggregateContract& contract : AllAggregates().subspan(1)) {
    if (EqualsIgnoringCase(contract.name, name)) return contract.function;
  }
  return std::nullopt;
}

std::string_view NameOf(Ranking ranking) { return kRankingNames[static_cast<size_t>(ranking)]; }

std::optional<Ranking> RankingNamed(std::string_view name) {
  for (size_t i = 0; i < kRankingNames.size(); ++i) {
    if (EqualsIgnoringCase(kRankingNames[i], name)) return static_cast<Ranking>(i);
  }
  return std::nullopt;
}

std::optional<DataType> ResultType(AggregateFunction function, DataType argument) {
  if (IsCount(function)) return kBigint;
  if (function == kSum || function == kAvg) {
    if (argument == kInterval) return kInterval;
    if (!IsNumeric(argument)) return std::nullopt;
    return function == kSum ? SumType(argument) : kDouble;
  }
  if (function == kList) return DataType::List(argument);
  if (function == kHistogram) return DataType::Map(argument, kBigint);
  if (function == kEntropy) return kDouble;
  if (function == kWeightedPercentile)
    return argument == DataType::List(kDouble) ? std::optional(kDouble) : std::nullopt;
  if (ContractOf(function).parameter.value_or(argument.kind) != argument.kind) return std::nullopt;
  return argument;
}

Bounds BoundsOf(AggregateFunction function, DataType argument, Range range, uint64_t max_rows) {
  if (IsCount(function)) return {{0, max_rows}};
  if (function == kSum) return SumBounds(argument, range, max_rows);
  // The mean of intervals has the days that were left of their months, which may not fit.
  if (function == kAvg && argument == kInterval) return {RangeOf(kInterval), true};
  const bool picks = function == kMin || function == kMax || function == kMode ||
                     function == kPercentileDisc || ContractOf(function).family == kPositional;
  return {picks ? range : RangeOf(*ResultType(function, argument))};
}

bool AlwaysAnswers(AggregateFunction function) {
  return ContractOf(function).family == kBasic || ContractOf(function).family == kBits;
}

bool OverflowDependsOnOrder(AggregateFunction function, DataType argument, Range range,
                            uint64_t max_rows) {
  return function == AggregateFunction::kSum && argument == kBigint && range.min < 0 &&
         range.max > 0 && SumBounds(argument, range, max_rows).can_fail;
}

std::optional<Range> RangeOfSums(Range range, uint64_t max_rows) {
  Range sums;
  if (__builtin_mul_overflow(std::min<Int128>(range.min, 0), Int128{max_rows}, &sums.min) ||
      __builtin_mul_overflow(std::max<Int128>(range.max, 0), Int128{max_rows}, &sums.max)) {
    return std::nullopt;
  }
  return sums;
}

}  // namespace qe
