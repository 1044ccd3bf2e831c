#include "engine/functions/function.h"

namespace qe {

Bounds NeverFails(const Function&, const Signature& types, std::span<const Range>) {
  return {RangeOf(types.result), false};
}

Bounds MayFail(const Function&, const Signature& types, std::span<const Range>) {
  return {RangeOf(types.result), true};
}

Bounds AtCorners(const Function& function, const Signature& types, std::span<const Range> ranges) {
  Range hull;
  std::vector<Value> arguments(ranges.size());
  for (size_t corner = 0; corner < size_t{1} << ranges.size(); ++corner) {
    for (size_t i = 0; i < ranges.size(); ++i) {
      arguments[i] = Value::Integer((corner >> i & 1) == 0 ? ranges[i].min : ranges[i].max);
    }
    Value result;
    if (function.routine.value(types, arguments, result) != Fault::kNone) {
      return MayFail(function, types, ranges);
    }
    const Range point{result.integer(), result.integer()};
    hull = corner == 0 ? point : hull.Hull(point);
  }
  return {hull, false};
}

std::optional<DataType> Function::ResultType(std::span<const DataType> arguments) const {
  return decimal_result == nullptr ? DataType{result} : decimal_result(arguments);
}

}  // namespace qe
