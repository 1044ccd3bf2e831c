#include "engine/physical/pruning.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "engine/types/calendar.h"
#include "engine/types/decimal.h"

namespace qe {
namespace {

// The casts that a comparison adds and that change no value.
ScalarExpr WithoutWidening(const ScalarExpr& operand) {
  if (operand.As<expr::Cast>() == nullptr) return operand;
  const DataType from = operand.arg(0).type();
  const DataType to = operand.type();
  const bool keeps_digits =
      IsNumeric(from) && from != kDouble && to.kind == TypeKind::kDecimal && to.scale >= from.scale;
  return keeps_digits || (from == kDate && to == kTimestamp) ? operand.arg(0) : operand;
}

Value Widened(const Value& value, DataType from, DataType to) {
  if (from == to) return value;
  if (from == kDate) return Value::Integer(value.integer() * kMicrosPerDay);
  const std::optional<Int128> scaled = Rescale(value.integer(), from.scale, to.scale);
  return scaled ? Value::Integer(*scaled) : Value();
}

bool ComparesColumnWithLiteral(const ScalarExpr& operand, const ScalarExpr& constant) {
  return WithoutWidening(operand).AsColumn() != nullptr && constant.AsLiteral() != nullptr;
}

class Prover {
 public:
  Prover(const Scan& scan, const SplitBounds& split) : scan_(scan), split_(split) {}

  bool NeverTrue(const ScalarExpr& condition) const {
    const auto never_true = [&](const ScalarExpr& part) { return NeverTrue(part); };
    const std::vector<ScalarExpr>& args = condition.args();
    if (const auto* connective = condition.As<expr::Connective>()) {
      return *connective == expr::kOr ? std::ranges::all_of(args, never_true)
                                      : std::ranges::any_of(args, never_true);
    }
    if (const auto* compare = condition.As<expr::Compare>()) {
      return NeverHolds(args[0], compare->op, args[1]) ||
             NeverHolds(args[1], Mirrored(compare->op), args[0]);
    }
    if (const auto* in = condition.As<expr::InList>()) {
      const auto never = [&](const ScalarExpr& item) {
        return NeverHolds(args[0], in->negated ? CompareOp::kNotEqual : CompareOp::kEqual, item);
      };
      return in->negated ? std::ranges::any_of(args | std::views::drop(1), never)
                         : std::ranges::all_of(args | std::views::drop(1), never);
    }
    if (const auto* is_null = condition.As<expr::IsNull>()) {
      return BoundsOf(args[0]).nulls == (is_null->negated ? split_.rows : 0);
    }
    if (condition.As<expr::Not>() != nullptr)
      return NeverHolds(args[0], CompareOp::kEqual, MakeBoolean(false));
    return NeverHolds(condition, CompareOp::kEqual, MakeBoolean(true));
  }

 private:
  ColumnBounds BoundsOf(const ScalarExpr& operand) const {
    if (operand.AsColumn() == nullptr) return {};
    const auto found = std::ranges::find(scan_.columns, *operand.AsColumn());
    if (found == scan_.columns.end()) return {};
    return split_.of_column(scan_.ordinals[found - scan_.columns.begin()]);
  }

  bool NeverHolds(const ScalarExpr& operand, CompareOp op, const ScalarExpr& constant) const {
    if (!ComparesColumnWithLiteral(operand, constant)) return false;
    const ScalarExpr column = WithoutWidening(operand);
    const ColumnBounds bounds = BoundsOf(column);
    const Value* literal = constant.AsLiteral();
    if (literal->is_null() || bounds.nulls == split_.rows) return true;
    if (bounds.min.is_null()) return false;
    const Value min = Widened(bounds.min, column.type(), operand.type());
    const Value max = Widened(bounds.max, column.type(), operand.type());
    if (min.is_null() || max.is_null()) return false;
    const auto holds = [&](const Value& value, CompareOp test) {
      return Compared(test, value, operand.type(), *literal, constant.type()).is_true();
    };
    // The bounds leave NaN out, so any split may have one.
    if (operand.type() == kDouble && holds(Value::Double(NAN), op)) return false;
    if (op == CompareOp::kEqual)
      return holds(min, CompareOp::kGreater) || holds(max, CompareOp::kLess);
    return !holds(min, op) && !holds(max, op);
  }

  const Scan& scan_;
  const SplitBounds& split_;
};

}  // namespace

bool CanPrune(const ScalarExpr& condition) {
  // To test more on each split could take longer than to read it.
  constexpr size_t kMostOperands = 1024;
  const std::vector<ScalarExpr>& args = condition.args();
  if (args.size() > kMostOperands) return false;
  if (const auto* connective = condition.As<expr::Connective>()) {
    return *connective == expr::kOr ? std::ranges::all_of(args, CanPrune)
                                    : std::ranges::any_of(args, CanPrune);
  }
  if (condition.As<expr::Compare>() != nullptr || condition.As<expr::InList>() != nullptr) {
    return args.size() > 1 && (ComparesColumnWithLiteral(args[0], args[1]) ||
                               ComparesColumnWithLiteral(args[1], args[0]));
  }
  const bool tests_operand =
      condition.As<expr::IsNull>() != nullptr || condition.As<expr::Not>() != nullptr;
  return (tests_operand ? args[0] : condition).AsColumn() != nullptr;
}

bool RulesOut(const ScalarExpr& condition, const Scan& scan, const SplitBounds& split) {
  return Prover(scan, split).NeverTrue(condition);
}

}  // namespace qe
