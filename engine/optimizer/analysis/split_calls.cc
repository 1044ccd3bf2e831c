#include "engine/optimizer/analysis/split_calls.h"

#include <algorithm>
#include <optional>

#include "engine/base/error.h"
#include "engine/functions/registry.h"
#include "engine/plan/properties/properties.h"

namespace qe {
namespace {

ScalarExpr AsDecimal(const ScalarExpr& number) {
  constexpr int kBigintDigits = 19;
  return number.type() == kBigint
             ? MakeCast(number, DataType::Decimal(kBigintDigits, 0), number.span())
             : number;
}

}  // namespace

bool CanSplit(const AggregateCall& call, const Operator& aggregate) {
  const AggregateFamily family = ContractOf(call.function).family;
  if (call.distinct || (family != AggregateFamily::kBasic && family != AggregateFamily::kBits))
    return false;
  if (call.function != AggregateFunction::kSum && call.function != AggregateFunction::kAvg)
    return true;
  if (call.argument.type() == kDouble || call.argument.type() == kInterval) return false;
  // A sum that is checked at each step sees other steps, and a mean never overflows.
  if (call.function == AggregateFunction::kSum) return !OverflowDependsOnOrder(call, aggregate);
  return !BoundsOf(AggregateFunction::kSum, AsDecimal(call.argument).type(),
                   FactsOf(call.argument, aggregate).range,
                   aggregate.input()->properties().max_rows)
              .can_fail;
}

SplitCalls::SplitCalls(std::span<const AggregateCall> calls, ColumnMint& mint) {
  using enum AggregateFunction;
  for (const AggregateCall& call : calls) {
    // Returns the output of the second step.
    const auto split = [&](AggregateFunction function, const ScalarExpr& argument,
                           std::optional<Column> output = std::nullopt) {
      const DataType type = ResultType(function, argument.type()).value();
      const Column part = mint.New("", "__part", type);
      first.push_back({part, function, argument, call.span, std::nullopt, call.filter});
      second.push_back({output ? *output : mint.New("", "__total", type),
                        IsCount(function) ? kSum : function, MakeColumnRef(part, call.span),
                        call.span});
      return MakeColumnRef(second.back().output, call.span);
    };
    if (IsCount(call.function)) {
      results.push_back(
          {call.output, MakeCoalesce({split(call.function, call.argument), MakeInteger(0)})});
    } else if (call.function == kAvg) {
      // Like a mean, a quotient of DECIMALs is rounded once.
      const std::vector operands = {split(kSum, AsDecimal(call.argument)),
                                    AsDecimal(split(kCount, call.argument))};
      const Function* divide = FindFunction("/", TypesOf(operands));
      Check(divide != nullptr, "only a mean of exact numbers is split");
      results.push_back({call.output, MakeApplication(*divide, operands, call.span)});
    } else {
      results.push_back({call.output, split(call.function, call.argument, call.output)});
    }
  }
}

}  // namespace qe
