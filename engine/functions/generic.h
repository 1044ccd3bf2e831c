// For writing generic functions: those of lists, structs, maps and the several timestamp types.
//
// An entry gives the shapes of the parameters and the result, and a value function over Items:
//
//   Generic("array_append", {kListOfT, kT}, kListOfT, Append, NeverFails, Nulls::kAbsorbed)
//
// T is the common type of all that is passed for it, so array_append([1], 2.5) converts both sides
// to DECIMAL. A function whose types fit no shape has a BindRule of its own.
#pragma once

#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/functions/function.h"

namespace qe {

enum class Shape : uint8_t {
  kT,
  kListOfT,
  kAny,       // Any type, which stays as it is. As a result, the type of the first such argument.
  kAnyList,   // Likewise, but only lists.
  kMapOfT,    // A map whose key is T.
  kValueOfT,  // The type of that map's values.
  kMoment,    // T, which must be a timestamp type. A DATE or text becomes one.
  kClock,     // The same, or a TIME.
};

using Parameter = std::variant<Shape, DataType>;
using ItemSpan = std::span<const Item>;

Function Generic(std::string_view name, std::vector<Parameter> parameters, Parameter result,
                 ItemRoutine routine, BoundsRule bounds = NeverFails,
                 Nulls nulls = Nulls::kPropagate);
Function Generic(std::string_view name, BindRule bind, ItemRoutine routine,
                 BoundsRule bounds = NeverFails, Nulls nulls = Nulls::kPropagate);

// The BindRule of the first form of Generic, for other rules to build on.
std::optional<Signature> BindShapes(std::span<const Parameter> parameters, const Parameter& result,
                                    std::span<const Argument> arguments);

// Helpers for value functions. Each sets the result, and returns no fault. The last two copy their
// bytes to the arena, and throw a `limit` error if there are too many.
inline Fault Give(Item& result, const Item& value) {
  result = value;
  return Fault::kNone;
}
Fault GiveNested(const Call& call, Item& result, const Packer& items);
Fault GiveBytes(const Call& call, Item& result, std::string_view bytes);

// Call this in a loop that can make a value far larger than its arguments.
void RequireValueFits(size_t bytes);

}  // namespace qe
