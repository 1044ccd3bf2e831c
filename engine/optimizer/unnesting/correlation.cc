#include "engine/optimizer/unnesting/correlation.h"

#include <algorithm>

#include "engine/optimizer/rule.h"
#include "engine/plan/model/references.h"

namespace qe {
namespace {

expr::ColumnRef OneLevelOut(const expr::ColumnRef& ref) {
  return {ref.column, std::max(ref.outer_depth - 1, 0)};
}

}  // namespace

bool ReadsOuterRow(const ScalarExpr& expr) {
  if (const auto* ref = expr.As<expr::ColumnRef>()) return ref->outer_depth == 1;
  return std::ranges::any_of(expr.args(), [](const ScalarExpr& arg) { return ReadsOuterRow(arg); });
}

bool ReadsOuterRow(const Operator& op) {
  bool reads = false;
  ForEachExpr(op, [&](const ScalarExpr& expr) { reads = reads || ReadsOuterRow(expr); });
  return reads;
}

bool DependsOnOuterRow(const Operator& op) {
  return op.properties().subtree_can_fail || ReadsOuterRow(op) ||
         std::ranges::any_of(op.inputs(),
                             [](const OperatorPtr& input) { return DependsOnOuterRow(*input); });
}

std::optional<size_t> InnerSideOf(const ScalarExpr& conjunct) {
  if (!IsEquality(conjunct) && !IsNullSafeEquality(conjunct)) return std::nullopt;
  for (const size_t side : {0, 1}) {
    if (!ReadsOuterRow(conjunct.arg(side)) && !ReadsColumns(conjunct.arg(1 - side))) return side;
  }
  return std::nullopt;
}

bool TellsEqualRowsApart(const ScalarExpr& expr) {
  if (const auto* ref = expr.As<expr::ColumnRef>())
    return ref->outer_depth == 1 && !EqualMeansSame(expr.type());
  const bool compares = expr.As<expr::Compare>() != nullptr || expr.As<expr::IsNull>() != nullptr ||
                        expr.As<expr::IsDistinct>() != nullptr ||
                        expr.As<expr::InList>() != nullptr;
  return std::ranges::any_of(expr.args(), [&](const ScalarExpr& arg) {
    return !(compares && arg.args().empty()) && TellsEqualRowsApart(arg);
  });
}

ScalarExpr SeenFromOutside(const ScalarExpr& expr) { return MapReferences(expr, OneLevelOut); }

OperatorPtr SeenFromOutside(const OperatorPtr& plan) {
  return MapOuterReferences(plan, OneLevelOut);
}

ScalarExpr SeenFromInside(const ScalarExpr& expr) {
  return MapReferences(expr, [](const expr::ColumnRef& ref) {
    return expr::ColumnRef{ref.column, ref.outer_depth + 1};
  });
}

}  // namespace qe
