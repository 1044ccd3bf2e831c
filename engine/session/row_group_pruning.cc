#include "engine/session/row_group_pruning.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "engine/plan/properties/properties.h"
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

class Prover {
 public:
  Prover(const Scan& scan, const ParquetTable::RowGroup& group) : scan_(scan), group_(group) {}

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
      const ChunkStatistics* chunk = ChunkOf(args[0]);
      return chunk != nullptr && chunk->nulls == (is_null->negated ? group_.rows : 0);
    }
    if (condition.As<expr::Not>() != nullptr)
      return NeverHolds(args[0], CompareOp::kEqual, MakeBoolean(false));
    return NeverHolds(condition, CompareOp::kEqual, MakeBoolean(true));
  }

 private:
  const ChunkStatistics* ChunkOf(const ScalarExpr& operand) const {
    if (operand.AsColumn() == nullptr) return nullptr;
    const auto found = std::ranges::find(scan_.columns, *operand.AsColumn());
    if (found == scan_.columns.end()) return nullptr;
    return group_.chunks[scan_.ordinals[found - scan_.columns.begin()]];
  }

  bool NeverHolds(const ScalarExpr& operand, CompareOp op, const ScalarExpr& constant) const {
    const ScalarExpr column = WithoutWidening(operand);
    const ChunkStatistics* chunk = ChunkOf(column);
    const Value* literal = constant.AsLiteral();
    if (chunk == nullptr || literal == nullptr) return false;
    if (literal->is_null() || chunk->nulls == group_.rows) return true;
    if (chunk->min.is_null()) return false;
    const Value min = Widened(chunk->min, column.type(), operand.type());
    const Value max = Widened(chunk->max, column.type(), operand.type());
    if (min.is_null() || max.is_null()) return false;
    const auto holds = [&](const Value& value, CompareOp test) {
      return Compared(test, value, operand.type(), *literal, constant.type()).is_true();
    };
    // The bounds leave NaN out, so any group may have one.
    if (operand.type() == kDouble && holds(Value::Double(NAN), op)) return false;
    if (op == CompareOp::kEqual)
      return holds(min, CompareOp::kGreater) || holds(max, CompareOp::kLess);
    return !holds(min, op) && !holds(max, op);
  }

  const Scan& scan_;
  const ParquetTable::RowGroup& group_;
};

}  // namespace

bool RulesOut(const Operator& filter, const ParquetTable::RowGroup& group) {
  const Prover prover(*filter.input()->As<Scan>(), group);
  // A conjunct that is FALSE or NULL masks the others' errors, but not its own.
  return std::ranges::any_of(
      filter.As<Filter>()->predicate.conjuncts, [&](const ScalarExpr& conjunct) {
        return prover.NeverTrue(conjunct) && !FactsOf(conjunct, filter).can_fail;
      });
}

}  // namespace qe
