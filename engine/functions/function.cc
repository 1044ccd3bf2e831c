#include "engine/functions/function.h"

#include <algorithm>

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
    if (function.Apply(types, arguments, result) != Fault::kNone) {
      return MayFail(function, types, ranges);
    }
    const Range point{result.integer(), result.integer()};
    hull = corner == 0 ? point : hull.Hull(point);
  }
  return {hull, false};
}

bool Function::Takes(std::span<const Argument> arguments) const {
  if (bind == nullptr) {
    return std::ranges::equal(parameters, arguments, {}, {},
                              [](const Argument& argument) { return argument.type.kind; });
  }
  const std::optional<Signature> types = bind(arguments);
  return types && std::ranges::equal(types->arguments, arguments, {}, {}, &Argument::type);
}

std::optional<DataType> Function::ResultType(std::span<const Argument> arguments) const {
  if (bind != nullptr) {
    const std::optional<Signature> types = bind(arguments);
    return types ? std::optional(types->result) : std::nullopt;
  }
  if (decimal_result == nullptr) return DataType{result};
  std::vector<DataType> types;
  std::ranges::transform(arguments, std::back_inserter(types), &Argument::type);
  return decimal_result(types);
}

Fault Function::Apply(const Signature& types, std::span<const Value> arguments,
                      Value& value) const {
  value = Value();
  if (is_strict() && std::ranges::any_of(arguments, &Value::is_null)) return Fault::kNone;
  Arena arena;
  const Call call{types, arena, state.get()};
  if (!is_generic()) return routine.value(call, arguments, value);
  std::vector<Item> items;
  std::ranges::transform(arguments, types.arguments, std::back_inserter(items), Item::Of);
  Item item;
  const Fault fault = on_items(call, item, items);
  if (fault == Fault::kNone || fault == Fault::kDescribed) value = item.ToValue();
  return fault;
}

}  // namespace qe
