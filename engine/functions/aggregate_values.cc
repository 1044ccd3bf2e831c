// What each aggregate function computes; aggregate.cc has what can be proven of it.
#include <algorithm>
#include <cmath>

#include "engine/base/limits.h"
#include "engine/functions/aggregate.h"
#include "engine/functions/moments.h"
#include "engine/types/exact_sum.h"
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
    if (text.size() > kMaxStringBytes)
      Fail(ErrorCategory::kLimit, site.span, "a string may have at most {} bytes", kMaxStringBytes);
  }
  return Value::String(std::move(text));
}

}  // namespace

Value AggregateOf(const AggregateSite& site, Inputs rows) {
  const AggregateFamily family = ContractOf(site.function).family;
  if (family != AggregateFamily::kPositional)
    std::erase_if(rows, [](const AggregateInput& row) { return row.argument.is_null(); });
  if (IsCount(site.function)) return Value::Integer(rows.size());
  if (rows.empty()) return {};
  switch (site.function) {
    case kSum:
      return site.argument == kDouble ? DividedSum(rows, kDouble, 1) : IntegerTotal(site, rows);
    case kAvg: return DividedSum(rows, site.argument, rows.size());
    case kMin:
    case kBoolAnd: return std::ranges::min_element(rows, IsLess)->argument.Canonical();
    case kMax:
    case kBoolOr: return std::ranges::max_element(rows, IsLess)->argument.Canonical();
    case kPercentile: return Percentile(std::move(rows));
    case kStringAgg: return Concatenation(site, rows);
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

std::optional<size_t> NthPlace(const Value& n, size_t count) {
  if (n.is_null()) return std::nullopt;
  const Int128 place = n.integer() < 0 ? n.integer() + count : n.integer() - 1;
  return place >= 0 && place < count ? std::optional<size_t>(place) : std::nullopt;
}

}  // namespace qe
