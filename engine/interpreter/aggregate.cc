#include "engine/interpreter/aggregate.h"

#include <algorithm>

#include "engine/interpreter/ordering.h"
#include "engine/types/exact_sum.h"

namespace qe::oracle {
namespace {

Value Sum(const AggregateCall& call, std::span<const Value> arguments) {
  const DataType type = call.output.type();
  const auto checked = [&](const IntegerSum& sum) {
    const std::optional<Int128> total = sum.Total(RangeOf(type));
    if (!total) throw FaultError(Fault::kOverflow, type, "", call.span);
    return Value::Integer(*total);
  };
  IntegerSum sum;
  for (const Value& argument : arguments) {
    sum.Add(argument.integer());
    if (type == kBigint) checked(sum);  // A DECIMAL checks only its total.
  }
  return checked(sum);
}

Value Quotient(std::span<const Value> arguments, DataType type, uint64_t divisor) {
  if (type == kDouble) {
    DoubleSum sum;
    for (const Value& argument : arguments) sum.Add(argument.real());
    return Value::Double(sum.Quotient(divisor));
  }
  IntegerSum sum;
  for (const Value& argument : arguments) sum.Add(argument.integer());
  return Value::Double(sum.Quotient(divisor, type.scale));
}

}  // namespace

Value Aggregated(const AggregateCall& call, std::span<const Value> arguments) {
  const DataType type = call.argument.type();
  if (arguments.empty() && !IsCount(call.function)) return {};
  switch (call.function) {
    case AggregateFunction::kCountRows:
    case AggregateFunction::kCount: return Value::Integer(arguments.size());
    case AggregateFunction::kSum:
      return type == kDouble ? Quotient(arguments, type, 1) : Sum(call, arguments);
    case AggregateFunction::kAvg: return Quotient(arguments, type, arguments.size());
    case AggregateFunction::kMin:
      return std::ranges::min_element(arguments, ValueLess)->Canonical();
    case AggregateFunction::kMax: break;
  }
  return std::ranges::max_element(arguments, ValueLess)->Canonical();
}

}  // namespace qe::oracle
