#include "engine/functions/generic.h"

#include <algorithm>
#include <utility>

#include "engine/base/limits.h"
#include "engine/base/watch.h"
#include "engine/functions/common_type.h"

namespace qe {
namespace {

// Works out what the shapes of one call stand for.
class ShapeBinder {
 public:
  // Returns whether the argument can have the shape.
  bool Pass(Shape shape, const Argument& argument) {
    const DataType type = argument.type;
    const bool is_null = type == kNullType;
    switch (shape) {
      case Shape::kAny:
      case Shape::kAnyList:
        if (!any_) any_ = Own(shape, type);
        return shape == Shape::kAny || is_null || type.kind == TypeKind::kList;
      case Shape::kListOfT:
        if (type.kind == TypeKind::kList) passed_.push_back({type.element()});
        return is_null || type.kind == TypeKind::kList;
      case Shape::kMapOfT:
        if (type.kind != TypeKind::kMap) return is_null;
        passed_.push_back({type.key()});
        map_value_ = type.value();
        return true;
      case Shape::kMoment:
      case Shape::kClock: time_shape_ = shape; break;
      case Shape::kT:
      case Shape::kValueOfT: break;
    }
    passed_.push_back(argument);
    return true;
  }

  // Returns whether T has a type.
  bool Solve() {
    const bool is_time_of_day = std::ranges::count(passed_, kTimeOfDay, &Argument::type) > 0;
    if (time_shape_ && !(time_shape_ == Shape::kClock && is_time_of_day))
      passed_.push_back({kTimestamp});
    const std::optional<DataType> common = CommonType(passed_);
    t_ = common.value_or(kNullType);
    return common.has_value();
  }

  DataType TypeOf(const Parameter& parameter, std::optional<DataType> argument = {}) const {
    if (const auto* fixed = std::get_if<DataType>(&parameter)) return *fixed;
    const Shape shape = std::get<Shape>(parameter);
    switch (shape) {
      case Shape::kAny:
      case Shape::kAnyList: return argument ? Own(shape, *argument) : any_.value_or(kNullType);
      case Shape::kListOfT: return DataType::List(t_);
      case Shape::kMapOfT: return DataType::Map(t_, map_value_);
      case Shape::kValueOfT: return map_value_;
      case Shape::kT:
      case Shape::kMoment:
      case Shape::kClock: break;
    }
    return t_;
  }

 private:
  static DataType Own(Shape shape, DataType type) {
    return shape == Shape::kAnyList && type == kNullType ? DataType::List(kNullType) : type;
  }

  std::vector<Argument> passed_;  // For T.
  std::optional<Shape> time_shape_;
  std::optional<DataType> any_;
  DataType map_value_ = kNullType;
  DataType t_;
};

}  // namespace

std::optional<Signature> BindShapes(std::span<const Parameter> parameters, const Parameter& result,
                                    std::span<const Argument> arguments) {
  if (arguments.size() != parameters.size()) return std::nullopt;
  ShapeBinder binder;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const auto* shape = std::get_if<Shape>(&parameters[i]);
    if (shape != nullptr && !binder.Pass(*shape, arguments[i])) return std::nullopt;
  }
  if (!binder.Solve()) return std::nullopt;
  Signature types{.result = binder.TypeOf(result)};
  for (size_t i = 0; i < arguments.size(); ++i) {
    types.arguments.push_back(binder.TypeOf(parameters[i], arguments[i].type));
    if (!ConversionCost(arguments[i], types.arguments[i])) return std::nullopt;
  }
  return types;
}

Function Generic(std::string_view name, std::vector<Parameter> parameters, Parameter result,
                 ItemRoutine routine, BoundsRule bounds, Nulls nulls) {
  BindRule bind = [parameters = std::move(parameters),
                   result](std::span<const Argument> arguments) {
    return BindShapes(parameters, result, arguments);
  };
  return Generic(name, std::move(bind), routine, bounds, nulls);
}

Function Generic(std::string_view name, BindRule bind, ItemRoutine routine, BoundsRule bounds,
                 Nulls nulls) {
  return {
      .name = name, .bounds = bounds, .bind = std::move(bind), .on_items = routine, .nulls = nulls};
}

void RequireValueFits(size_t bytes) {
  if (bytes > 1024) Checkpoint();
  if (bytes > kMaxStringBytes)
    Fail(ErrorCategory::kLimit, std::nullopt, "a value may take at most {} bytes", kMaxStringBytes);
}

Fault GiveNested(const Call& call, Item& result, const Packer& items) {
  RequireValueFits(items.packed().size());
  return Give(result, Item::Nested(call.arena.Copy(items.packed())));
}

Fault GiveBytes(const Call& call, Item& result, std::string_view bytes) {
  RequireValueFits(bytes.size());
  return Give(result, Item::Bytes(call.arena.Copy(bytes)));
}

}  // namespace qe
