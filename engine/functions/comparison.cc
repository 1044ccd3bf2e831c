#include "engine/functions/comparison.h"

#include "engine/types/decimal.h"

namespace qe {
namespace {

constexpr std::array<std::string_view, 6> kSymbols = {"=", "<>", "<", "<=", ">", ">="};

}  // namespace

std::string_view SymbolOf(CompareOp op) { return kSymbols[static_cast<size_t>(op)]; }

std::optional<CompareOp> CompareOpOf(std::string_view symbol) {
  for (size_t i = 0; i < kSymbols.size(); ++i) {
    if (kSymbols[i] == symbol) return static_cast<CompareOp>(i);
  }
  return std::nullopt;
}

CompareOp Mirrored(CompareOp op) {
  switch (op) {
    case CompareOp::kLess: return CompareOp::kGreater;
    case CompareOp::kLessEqual: return CompareOp::kGreaterEqual;
    case CompareOp::kGreater: return CompareOp::kLess;
    case CompareOp::kGreaterEqual: return CompareOp::kLessEqual;
    case CompareOp::kEqual:
    case CompareOp::kNotEqual: break;
  }
  return op;
}

CompareOp Negated(CompareOp op) {
  using enum CompareOp;
  constexpr std::array kOpposites = {kNotEqual, kEqual, kGreaterEqual, kGreater, kLessEqual, kLess};
  return kOpposites[static_cast<size_t>(op)];
}

bool Holds(CompareOp op, int order) {
  switch (op) {
    case CompareOp::kEqual: return order == 0;
    case CompareOp::kNotEqual: return order != 0;
    case CompareOp::kLess: return order < 0;
    case CompareOp::kLessEqual: return order <= 0;
    case CompareOp::kGreater: return order > 0;
    case CompareOp::kGreaterEqual: break;
  }
  return order >= 0;
}

Value Compared(CompareOp op, const Value& a, DataType a_type, const Value& b, DataType b_type) {
  if (a.is_null() || b.is_null()) return {};
  const int order = a_type.scale == b_type.scale
                        ? CompareValues(a, b)
                        : CompareDecimals(a.integer(), a_type.scale, b.integer(), b_type.scale);
  return Value::Boolean(Holds(op, order));
}

}  // namespace qe
