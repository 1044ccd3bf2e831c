// What each aggregate function computes; aggregate.cc has what can be proven of it.
#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "engine/base/limits.h"
#include "engine/functions/aggregate.h"
#include "engine/functions/moments.h"
#include "engine/types/exact_sum.h"
#include "engine/types/interval.h"
#include "engine/types/packed.h"
#include "engine/types/printed_digits.h"

namespace qe {
namespace {

using enum AggregateFunction;
using Inputs = std::vector<AggregateInput>;

bool IsLess(const AggregateInput& a, const AggregateInput& b) {
  return CompareValues(a.argument, b.argument) < 0;
}

Value IntegerTotal(const AggregateSite& site, const Inputs& rows) {
  const DataType type = *ResultType(kSum, site.argument);
  const auto checked = [&](const IntegerSum& sum) {
    const std::optional<Int128> total = sum.Total(RangeOf(type));
    if (!total) throw FaultError(Fault::kOverflow, type, "", site.span);
    return Value::Integer(*total);
  };
  IntegerSum sum;
  for (const AggregateInput& row : rows) {
    sum.Add(row.argument.integer());
    if (type == kBigint && site.checks_each_step) checked(sum);
  }
  return checked(sum);
}

Value DividedSum(const Inputs& rows, DataType type, uint64_t divisor) {
  if (type == kDouble) {
    DoubleSum sum;
    for (const AggregateInput& row : rows) sum.Add(row.argument.real());
    return Value::Double(sum.Quotient(divisor));
  }
  IntegerSum sum;
  for (const AggregateInput& row : rows) sum.Add(row.argument.integer());
  return Value::Double(sum.Quotient(divisor, type.scale));
}

Value FoldBits(AggregateFunction function, const Inputs& rows) {
  auto bits = static_cast<int64_t>(rows[0].argument.integer());
  for (const AggregateInput& row : std::span(rows).subspan(1))
    bits = CombinedBits(function, bits, static_cast<int64_t>(row.argument.integer()));
  return Value::Integer(bits);
}

template <bool kPairs>
Value Statistic(AggregateFunction function, const Inputs& rows) {
  Moments<kPairs> moments;
  for (const auto& [y, x] : rows) {
    if (!y.is_null() && !(kPairs && x.is_null())) moments.Add(y.real(), kPairs ? x.real() : 0);
  }
  return moments.Result(function);
}

Value Statistic(AggregateFunction function, const Inputs& rows) {
  return ContractOf(function).second ? Statistic<true>(function, rows)
                                     : Statistic<false>(function, rows);
}

// Interpolates between the two nearest values.
Value Percentile(Inputs rows) {
  const Value fraction = rows[0].second;
  if (fraction.is_null() || !(fraction.real() >= 0 && fraction.real() <= 1)) return {};
  const double place = fraction.real() * static_cast<double>(rows.size() - 1);
  const auto below = rows.begin() + static_cast<size_t>(place);
  std::ranges::nth_element(rows, below, IsLess);
  const double low = below->argument.real();
  const double weight = place - std::floor(place);
  const double high =
      weight == 0 ? low : std::min_element(below + 1, rows.end(), IsLess)->argument.real();
  return Value::Double(low == high ? low : InterpolatePrintedDigits(low, high, weight)).Canonical();
}

Value Concatenation(const AggregateSite& site, const Inputs& rows) {
  std::string text = rows[0].argument.string();
  for (const auto& [argument, separator] : std::span(rows).subspan(1)) {
    if (!separator.is_null()) text += separator.string();
    text += argument.string();
    RequireShortResult(text.size(), site.span);
  }
  return Value::String(std::move(text));
}

Value DividedIntervals(const Inputs& rows, uint64_t divisor, Span span) {
  IntervalSum sum;
  for (const AggregateInput& row : rows) sum.Add(row.argument.integer());
  return sum.Quotient(divisor, span);
}

Value ListOf(const AggregateSite& site, const Inputs& rows) {
  Packer list;
  for (const AggregateInput& row : rows) {
    list.Add(Item::Of(row.argument, site.argument));
    RequireShortResult(list.packed().size(), site.span);
  }
  return Value::String(std::move(list).Take());
}

Value ProductOf(const Inputs& rows) {
  double product = 1;
  for (const AggregateInput& row : rows) product *= row.argument.real();
  return Value::Double(product);
}

Value DiscretePercentile(Inputs rows) {
  const std::optional<size_t> place = PercentilePlace(rows[0].second, rows.size());
  if (!place) return {};
  std::ranges::nth_element(rows, rows.begin() + *place, IsLess);
  return rows[*place].argument.Canonical();
}

struct Frequency {
  Value value;
  int64_t count;
};

// In rising order of value.
std::vector<Frequency> FrequenciesOf(Inputs rows) {
  std::ranges::sort(rows, IsLess);
  std::vector<Frequency> frequencies;
  for (const AggregateInput& row : rows) {
    if (frequencies.empty() || CompareValues(frequencies.back().value, row.argument) != 0)
      frequencies.push_back({row.argument.Canonical(), 0});
    ++frequencies.back().count;
  }
  return frequencies;
}

Value ModeOf(Inputs rows) {
  const bool prefers_largest = rows[0].second.is_true();
  std::vector<Frequency> frequencies = FrequenciesOf(std::move(rows));
  if (prefers_largest) std::ranges::reverse(frequencies);
  return std::ranges::max_element(frequencies, {}, &Frequency::count)->value;
}

Value HistogramOf(const AggregateSite& site, Inputs rows) {
  Packer map;
  for (const auto& [value, count] : FrequenciesOf(std::move(rows))) {
    map.Open();
    map.Add(Item::Of(value, site.argument));
    map.Add(Item::Integer(count));
    map.Close();
    RequireShortResult(map.packed().size(), site.span);
  }
  return Value::String(std::move(map).Take());
}

// In bits.
Value EntropyOf(Inputs rows) {
  const auto total = static_cast<double>(rows.size());
  DoubleSum bits;
  for (const Frequency& frequency : FrequenciesOf(std::move(rows))) {
    const auto count = static_cast<double>(frequency.count);
    bits.Add(count * std::log2(total / count));
  }
  return Value::Double(bits.Quotient(static_cast<uint64_t>(total)));
}

// The median of the distances from the median.
Value MedianDeviation(Inputs rows) {
  for (AggregateInput& row : rows) row.second = Value::Double(0.5);
  const double median = Percentile(rows).real();
  for (AggregateInput& row : rows)
    row.argument = Value::Double(std::abs(row.argument.real() - median));
  return Percentile(std::move(rows));
}

// The sample skewness or excess kurtosis. The sums are exact, so row order cannot change them.
Value ShapeOf(AggregateFunction function, const Inputs& rows) {
  const auto n = static_cast<double>(rows.size());
  if (n < (function == kSkewness ? 3 : 4)) return {};
  const double mean = DividedSum(rows, kDouble, rows.size()).real();
  DoubleSum squares;
  DoubleSum higher;
  for (const AggregateInput& row : rows) {
    const double distance = row.argument.real() - mean;
    const double square = distance * distance;
    squares.Add(square);
    higher.Add(square * (function == kSkewness ? distance : square));
  }
  const double variance = squares.Quotient(rows.size());
  const double moment = higher.Quotient(rows.size());
  if (variance == 0) return {};
  return Value::Double(CanonicalDouble(
      function == kSkewness
          ? std::sqrt(n * (n - 1)) / (n - 2) * moment / (variance * std::sqrt(variance))
          : (n - 1) * ((n + 1) * moment / (variance * variance) - 3 * (n - 1)) /
                ((n - 2) * (n - 3))));
}

// A weight of 3 counts as three rows. Weights below 1 are scaled up until the smallest is 1.
Value WeightedPercentile(const Inputs& rows) {
  std::vector<std::pair<double, double>> weighted;
  double unit = 1;
  for (const AggregateInput& row : rows) {
    const Items pair(row.argument.string());
    const Item weight = pair.At(1);
    if (pair.At(0).is_null() || weight.is_null() || weight.real() <= 0) continue;
    weighted.emplace_back(pair.At(0).real(), weight.real());
    unit = std::min(unit, weight.real());
  }
  const Value& fraction = rows[0].second;
  if (weighted.empty() || fraction.is_null() || !(fraction.real() >= 0 && fraction.real() <= 1))
    return {};
  std::ranges::sort(weighted, {}, [](const std::pair<double, double>& pair) {
    return std::pair(OrderedBits(pair.first), OrderedBits(pair.second));
  });
  double total = 0;
  for (auto& [value, weight] : weighted) weight = total += weight / unit;
  if (!std::isfinite(total)) return Value::Double(std::numeric_limits<double>::quiet_NaN());
  const auto value_at = [&](double place) {
    const auto found =
        std::ranges::upper_bound(weighted, place, {}, &std::pair<double, double>::second);
    return Value::Double(found == weighted.end() ? weighted.back().first : found->first);
  };
  const double place = fraction.real() * (total - 1);
  const double below = std::floor(place);
  const Value share = Value::Double(place - below);
  return Percentile({{value_at(below), share}, {value_at(below + 1), share}});
}

}  // namespace

Value AggregateOf(const AggregateSite& site, Inputs rows) {
  const AggregateFamily family = ContractOf(site.function).family;
  if (SkipsNulls(site.function))
    std::erase_if(rows, [](const AggregateInput& row) { return row.argument.is_null(); });
  if (IsCount(site.function)) return Value::Integer(rows.size());
  if (rows.empty()) return {};
  switch (site.function) {
    case kSum:
      if (site.argument == kInterval) return DividedIntervals(rows, 1, site.span);
      return site.argument == kDouble ? DividedSum(rows, kDouble, 1) : IntegerTotal(site, rows);
    case kAvg:
      if (site.argument == kInterval) return DividedIntervals(rows, rows.size(), site.span);
      return DividedSum(rows, site.argument, rows.size());
    case kMin:
    case kBoolAnd: return std::ranges::min_element(rows, IsLess)->argument.Canonical();
    case kMax:
    case kBoolOr: return std::ranges::max_element(rows, IsLess)->argument.Canonical();
    case kPercentile: return Percentile(std::move(rows));
    case kStringAgg: return Concatenation(site, rows);
    case kList: return ListOf(site, rows);
    case kProduct: return ProductOf(rows);
    case kPercentileDisc: return DiscretePercentile(std::move(rows));
    case kMode: return ModeOf(std::move(rows));
    case kHistogram: return HistogramOf(site, std::move(rows));
    case kEntropy: return EntropyOf(std::move(rows));
    case kMad: return MedianDeviation(std::move(rows));
    case kSkewness:
    case kKurtosis: return ShapeOf(site.function, rows);
    case kWeightedPercentile: return WeightedPercentile(rows);
    case kFirstValue: return rows.front().argument;
    case kLastValue: return rows.back().argument;
    case kOnly: return rows.size() == 1 ? rows[0].argument : Value();
    case kNthValue: {
      const std::optional<size_t> place = NthPlace(rows[0].second, rows.size());
      return place ? rows[*place].argument : Value();
    }
    default: break;
  }
  return family == AggregateFamily::kBits ? FoldBits(site.function, rows)
                                          : Statistic(site.function, rows);
}

int64_t CombinedBits(AggregateFunction function, int64_t a, int64_t b) {
  return function == kBitAnd ? a & b : (function == kBitOr ? a | b : a ^ b);
}

std::optional<size_t> PercentilePlace(const Value& fraction, size_t count) {
  if (count == 0 || fraction.is_null() || !(std::abs(fraction.real()) <= 1)) return std::nullopt;
  // The fewest values whose share is at least the fraction. The product alone would not do, since
  // 0.07 * 100 is above 7.
  const double share = std::abs(fraction.real());
  const auto all = static_cast<double>(count);
  double taken = std::ceil(share * all);
  if ((taken - 1) / all >= share) --taken;
  if (taken / all < share) ++taken;
  const size_t place = static_cast<size_t>(std::max(taken, 1.0)) - 1;
  return fraction.real() < 0 ? count - 1 - place : place;
}

void RequireShortResult(size_t bytes, Span span) {
  if (bytes > kMaxStringBytes)
    Fail(ErrorCategory::kLimit, span, "a string may have at most {} bytes", kMaxStringBytes);
}

void IntervalSum::Add(Int128 packed) {
  const Interval interval = Interval::Unpack(packed);
  months_ += interval.months;
  days_ += interval.calendar_days();
  nanos_ += interval.clock_nanos();
}

void IntervalSum::Merge(const IntervalSum& other) {
  months_ += other.months_;
  days_ += other.days_;
  nanos_ += other.nanos_;
}

Value IntervalSum::Quotient(uint64_t divisor, Span span) const {
  const Int128 days = days_ + months_ % divisor * kDaysPerMonth;
  const Int128 nanos = nanos_ + days % divisor * kNanosPerDay;
  const std::optional<Interval> quotient =
      Interval::Of(months_ / divisor, days / divisor, nanos / divisor);
  if (!quotient) throw FaultError(Fault::kOverflow, kInterval, "", span);
  return Value::Integer(quotient->Pack());
}

std::optional<size_t> NthPlace(const Value& n, size_t count) {
  if (n.is_null()) return std::nullopt;
  const Int128 place = n.integer() < 0 ? n.integer() + count : n.integer() - 1;
  return place >= 0 && place < count ? std::optional<size_t>(place) : std::nullopt;
}

}  // namespace qe
