// The six comparisons.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/types/value.h"

namespace qe {

enum class CompareOp : uint8_t { kEqual, kNotEqual, kLess, kLessEqual, kGreater, kGreaterEqual };

std::string_view SymbolOf(CompareOp op);
std::optional<CompareOp> CompareOpOf(std::string_view symbol);

// Whether it is < or <=, and whether it is one of those or their mirror images.
inline bool IsLess(CompareOp op) { return op == CompareOp::kLess || op == CompareOp::kLessEqual; }
inline bool IsInequality(CompareOp op) {
  return op != CompareOp::kEqual && op != CompareOp::kNotEqual;
}

// `a op b` is `b Mirrored(op) a`.
CompareOp Mirrored(CompareOp op);

// `NOT (a op b)` is `a Negated(op) b`.
CompareOp Negated(CompareOp op);

// Whether the comparison holds for operands whose order is negative, zero or positive.
bool Holds(CompareOp op, int order);

// Compares as PromQL and IEEE 754 do: with a NaN, only kNotEqual holds.
constexpr bool HoldsForFloats(CompareOp op, double a, double b) {
  switch (op) {
    case CompareOp::kEqual: return a == b;
    case CompareOp::kNotEqual: return a != b;
    case CompareOp::kLess: return a < b;
    case CompareOp::kLessEqual: return a <= b;
    case CompareOp::kGreater: return a > b;
    case CompareOp::kGreaterEqual: break;
  }
  return a >= b;
}

// Compares as SQL does: TRUE, FALSE, or NULL if an operand is NULL. The types have one kind;
// DECIMALs may differ in scale.
Value Compared(CompareOp op, const Value& a, DataType a_type, const Value& b, DataType b_type);

}  // namespace qe
