// A scalar function from a lambda, for embedders.
//
//   FunctionFrom("twice", [](int64_t x) { return 2 * x; })
//
// It takes and returns bool, int64_t, double or text: a std::string_view in, a std::string out.
// To fail for some arguments, it returns an empty std::optional. It must be pure and must not
// throw: it is called on any thread, and as often as the plan has it. What it captures lives as
// long as the function does.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "engine/base/text.h"
#include "engine/functions/routine.h"

namespace qe {
namespace lambda_internal {

template <TypeKind kOf, typename HeldAs>
struct Maps {
  static constexpr TypeKind kKind = kOf;
  using Element = HeldAs;
};

template <typename T>
struct Sql;
template <>
struct Sql<bool> : Maps<TypeKind::kBoolean, uint8_t> {};
template <>
struct Sql<int64_t> : Maps<TypeKind::kBigint, int64_t> {};
template <>
struct Sql<double> : Maps<TypeKind::kDouble, double> {};
template <>
struct Sql<std::string_view> : Maps<TypeKind::kVarchar, StringRef> {};
template <>
struct Sql<std::string> : Maps<TypeKind::kVarchar, StringRef> {};
template <typename T>
struct Sql<std::optional<T>> : Sql<T> {};

template <typename T>
T Load(const T& element) {
  return element;
}
inline std::string_view Load(const StringRef& text) { return text.view(); }

template <typename Element, typename T>
Fault Store(const Call& call, Element& result, const T& value) {
  if constexpr (std::is_same_v<Element, StringRef>) {
    if (FindInvalidUtf8(value)) return Fault::kInvalidArgument;
    result = StringRef(call.arena.Copy(value));
  } else {
    result = value;
  }
  return Fault::kNone;
}
template <typename Element, typename T>
Fault Store(const Call& call, Element& result, const std::optional<T>& value) {
  return value ? Store(call, result, *value) : Fault::kInvalidArgument;
}

template <typename Lambda, typename Result, typename... Arguments>
Fault Invoke(const Call& call, typename Sql<Result>::Element& result,
             typename Sql<Arguments>::Element... arguments) {
  return Store(call, result,
               (*static_cast<const Lambda*>(call.state))(Arguments(Load(arguments))...));
}

template <typename Lambda, typename Result, typename... Arguments>
Function Describe(std::string_view name, Result (Lambda::*)(Arguments...) const) {
  static_assert(sizeof...(Arguments) > 0, "a pure function of no arguments is a constant");
  return {.name = name,
          .parameters = {Sql<std::decay_t<Arguments>>::kKind...},
          .result = Sql<Result>::kKind,
          .routine = RoutineOf<Invoke<Lambda, Result, std::decay_t<Arguments>...>>(),
          .bounds = std::is_arithmetic_v<Result> ? NeverFails : MayFail};
}

}  // namespace lambda_internal

template <typename Lambda>
Function FunctionFrom(std::string_view name, Lambda lambda) {
  Function function = lambda_internal::Describe<Lambda>(name, &Lambda::operator());
  function.state = std::make_shared<const Lambda>(std::move(lambda));
  return function;
}

}  // namespace qe
