// The contract of a scalar function. Arithmetic operators and casts are functions too.
//
// A plain function takes fixed kinds of types, and has a kernel over arrays of them (routine.h). A
// generic one works out its types at each call site, and takes its values as Items (generic.h).
//
// Every function is pure: the binder turns now() into a constant, and random() into a function of
// its row's number.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"

#include "engine/base/arena.h"
#include "engine/functions/fault.h"
#include "engine/types/language.h"
#include "engine/types/packed.h"
#include "engine/types/representation.h"

namespace qe {

// The types at one call site.
struct Signature {
  std::vector<DataType> arguments;
  DataType result;
};

// What is known of an argument when its call is bound.
struct Argument {
  DataType type;
  const Value* literal = nullptr;  // Set for a literal that is not NULL.
};

// What a value function knows beside its arguments.
struct Call {
  const Signature& types;
  Arena& arena;                 // For the bytes of a string result.
  const void* state = nullptr;  // The function's own.
};

struct KernelArgument {
  const void* values;
  bool constant;  // One value stands for every row.
};

// A value function in both of its forms; routine.h generates them.
struct Routine {
  std::vector<Representation> arguments;
  Representation result;
  Fault (*value)(const Call& call, std::span<const Value> arguments, Value& result);
  // Skips the rows that `nulls` marks, if given. Writes every row's result and fault, and
  // returns whether any failed.
  bool (*kernel)(const Call& call, const KernelArgument* arguments, size_t rows,
                 const uint8_t* nulls, void* results, Fault* faults);
};

// The value function of a generic function. Its result may point into its arguments or the arena.
using ItemRoutine = Fault (*)(const Call& call, Item& result, std::span<const Item> arguments);
// The types that a generic function converts these arguments to, and its result's. Empty if it does
// not take them. Arguments that are converted already must give the same signature.
using BindRule = std::function<std::optional<Signature>(std::span<const Argument>)>;

enum class Nulls : uint8_t {
  kPropagate,  // The result is NULL exactly if an argument is. The function is then not called.
  kMayArise,   // Likewise, but the function may also give NULL by itself.
  kAbsorbed,   // It is called with NULLs too, and never gives one.
  kHandled,    // It is called with NULLs too, and may give one.
};

// What can be said of a call from the ranges of its arguments.
struct Bounds {
  Range range;
  bool can_fail = false;
};

struct Function;
using BoundsRule = Bounds (*)(const Function&, const Signature&, std::span<const Range>);

// Rules that most functions can pick from.
Bounds NeverFails(const Function& function, const Signature& types, std::span<const Range> ranges);
Bounds MayFail(const Function& function, const Signature& types, std::span<const Range> ranges);
// For a function of integers that is monotonic in each argument while the others are fixed: its
// extremes, and so its overflows, lie at the corners of the arguments' ranges.
Bounds AtCorners(const Function& function, const Signature& types, std::span<const Range> ranges);

struct Function {
  std::string_view name;
  std::vector<TypeKind> parameters;
  TypeKind result;
  Routine routine;
  BoundsRule bounds = MayFail;
  // The precision and scale of a DECIMAL result. Empty if the scale would pass 38.
  std::optional<DataType> (*decimal_result)(std::span<const DataType> arguments) = nullptr;
  // DECIMAL arguments must have one scale; the binder casts them to it.
  bool same_scale = false;
  ExprSemantics semantics = ExprSemantics::kSql;

  // A generic function has these instead of `parameters`, `result` and `routine`.
  BindRule bind = nullptr;
  ItemRoutine on_items = nullptr;
  Nulls nulls = Nulls::kPropagate;

  // What a function that a program added has captured. Each call is given it.
  std::shared_ptr<const void> state;
  // If set, the vectorized engine makes a generic function's calls for one batch inside this. It
  // can take a lock once for all of them.
  void (*around_batch)(absl::FunctionRef<void()> calls) = nullptr;

  bool is_generic() const { return on_items != nullptr; }
  // Whether a NULL argument gives NULL.
  bool is_strict() const { return nulls == Nulls::kPropagate || nulls == Nulls::kMayArise; }

  // Whether it takes these arguments with no conversion.
  bool Takes(std::span<const Argument> arguments) const;
  std::optional<DataType> ResultType(std::span<const Argument> arguments) const;
  // One call, whose arguments may be NULL.
  Fault Apply(const Signature& types, std::span<const Value> arguments, Value& value) const;
};

}  // namespace qe
