#include "engine/functions/aggregate.h"

#include <algorithm>

#include "engine/base/text.h"

namespace qe {
namespace {

constexpr std::array<std::string_view, 6> kNames = {"COUNT", "COUNT", "SUM", "AVG", "MIN", "MAX"};
constexpr std::array<std::string_view, 3> kRankingNames = {"ROW_NUMBER", "RANK", "DENSE_RANK"};

DataType SumType(DataType argument) {
  return argument.kind == TypeKind::kDecimal ? DataType::Decimal(kMaxPrecision, argument.scale)
                                             : argument;
}

Bounds SumBounds(DataType argument, Range range, uint64_t max_rows) {
  if (argument == kDouble) return {};
  const Range whole = RangeOf(SumType(argument));
  const std::optional<Range> sums = RangeOfSums(range, max_rows);
  if (sums && whole.Contains(*sums)) return {*sums, false};
  return {{range.min < 0 ? whole.min : 0, range.max > 0 ? whole.max : 0}, true};
}

}  // namespace

std::string_view NameOf(AggregateFunction function) {
  return kNames[static_cast<size_t>(function)];
}

std::optional<AggregateFunction> AggregateNamed(std::string_view name) {
  for (auto i = static_cast<size_t>(AggregateFunction::kCount); i < kNames.size(); ++i) {
    if (EqualsIgnoringCase(kNames[i], name)) return static_cast<AggregateFunction>(i);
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
  switch (function) {
    case AggregateFunction::kCountRows:
    case AggregateFunction::kCount: return kBigint;
    case AggregateFunction::kSum:
      return IsNumeric(argument) ? std::optional(SumType(argument)) : std::nullopt;
    case AggregateFunction::kAvg:
      return IsNumeric(argument) ? std::optional(kDouble) : std::nullopt;
    case AggregateFunction::kMin:
    case AggregateFunction::kMax: break;
  }
  return argument;
}

Bounds BoundsOf(AggregateFunction function, DataType argument, Range range, uint64_t max_rows) {
  switch (function) {
    case AggregateFunction::kCountRows:
    case AggregateFunction::kCount: return {{0, max_rows}};
    case AggregateFunction::kSum: return SumBounds(argument, range, max_rows);
    case AggregateFunction::kAvg: return {};
    case AggregateFunction::kMin:
    case AggregateFunction::kMax: break;
  }
  return {range};
}

bool DependsOnOrder(AggregateFunction function, DataType argument, Range range, uint64_t max_rows) {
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
