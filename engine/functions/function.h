// The contract of a scalar function. Arithmetic operators and casts are functions too.
//
// Every function is strict: a NULL argument gives NULL, without a call. And every one is pure: the
// binder turns now() into a constant, and random() into a function of its row's number.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/base/arena.h"
#include "engine/functions/fault.h"
#include "engine/types/language.h"
#include "engine/types/representation.h"

namespace qe {

// The types at one call site.
struct Signature {
  std::vector<DataType> arguments;
  DataType result;
};

// What a value function knows beside its arguments.
struct Call {
  const Signature& types;
  Arena& arena;  // For the bytes of a string result.
};

struct KernelArgument {
  const void* values;
  bool constant;  // One value stands for every row.
};

// A value function in both of its forms; routine.h generates them.
struct Routine {
  std::vector<Representation> arguments;
  Representation result;
  Fault (*value)(const Signature& types, std::span<const Value> arguments, Value& result);
  // Skips the rows that `nulls` marks, if given. Writes every row's result and fault, and
  // returns whether any failed.
  bool (*kernel)(const Call& call, const KernelArgument* arguments, size_t rows,
                 const uint8_t* nulls, void* results, Fault* faults);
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

  std::optional<DataType> ResultType(std::span<const DataType> arguments) const;
};

}  // namespace qe
