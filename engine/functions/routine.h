// Generates the oracle's entry point and the vector kernel from one value function, of the form
//
//   Fault Name(const Call& call, Result& result, Argument...)
//
// over the element types in representation.h. A DECIMAL is always an Int128 here.
#pragma once

#include <optional>
#include <utility>

#include "engine/functions/function.h"

namespace qe {
namespace routine_internal {

template <auto kFunction, typename Result, typename... Arguments, size_t... kIndex>
Routine Generate(std::index_sequence<kIndex...>) {
  return {
      .arguments = {kRepresentationOf<Arguments>...},
      .result = kRepresentationOf<Result>,
      .value =
          [](const Call& call, std::span<const Value> arguments, Value& value) {
            Result result{};
            const Fault fault = kFunction(call, result, FromValue<Arguments>(arguments[kIndex])...);
            value = ToValue(result);
            return fault;
          },
      .kernel =
          [](const Call& call, const KernelArgument* arguments, size_t rows, const uint8_t* nulls,
             void* results, Fault* faults) {
            bool failed = false;
            for (size_t row = 0; row < rows; ++row) {
              Result result{};
              Fault fault = Fault::kNone;
              if (nulls == nullptr || nulls[row] == 0) {
                fault = kFunction(
                    call, result,
                    static_cast<const Arguments*>(
                        arguments[kIndex].values)[arguments[kIndex].constant ? 0 : row]...);
              }
              static_cast<Result*>(results)[row] = result;
              faults[row] = fault;
              failed |= fault != Fault::kNone;
            }
            return failed;
          },
  };
}

template <auto kFunction, typename Result, typename... Arguments>
Routine Deduce(Fault (*)(const Call&, Result&, Arguments...)) {
  return Generate<kFunction, Result, Arguments...>(std::index_sequence_for<Arguments...>());
}

}  // namespace routine_internal

template <auto kFunction>
Routine RoutineOf() {
  return routine_internal::Deduce<kFunction>(kFunction);
}

// Helpers for value functions.

constexpr Fault OverflowIf(bool overflowed) { return overflowed ? Fault::kOverflow : Fault::kNone; }

// Stores `value` if there is one and the call's result type holds it.
template <typename Result, typename Integer>
Fault StoreInRange(const Call& call, Result& result, std::optional<Integer> value) {
  if (!value || !RangeOf(call.types.result).Contains(*value)) return Fault::kOverflow;
  result = static_cast<Result>(*value);
  return Fault::kNone;
}

}  // namespace qe
