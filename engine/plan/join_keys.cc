#include "engine/plan/join_keys.h"

#include "engine/plan/properties.h"

namespace qe {

JoinKeys SplitJoinKeys(const Operator& join) {
  const auto belongs = [&](const ScalarExpr& expr, size_t side) {
    return ReadsColumns(expr) && join.input(side)->properties().Covers(expr);
  };
  JoinKeys keys;
  for (const ScalarExpr& conjunct : join.As<Join>()->predicate.conjuncts) {
    // DECIMALs of different scales are equal without being the same integer.
    if (IsEquality(conjunct) && conjunct.arg(0).type().scale == conjunct.arg(1).type().scale) {
      const size_t left = belongs(conjunct.arg(0), 0) ? 0 : 1;
      if (belongs(conjunct.arg(left), 0) && belongs(conjunct.arg(1 - left), 1)) {
        keys.left.push_back(conjunct.arg(left));
        keys.right.push_back(conjunct.arg(1 - left));
        continue;
      }
    }
    keys.residual.push_back(conjunct);
  }
  return keys;
}

std::optional<JoinKeys> NullAwareKeys(const Operator& join) {
  const std::optional<ScalarExpr>& membership = join.As<Join>()->membership;
  if (!membership || CanFail(join)) return std::nullopt;
  JoinKeys keys = SplitJoinKeys(join);
  if (!keys.residual.empty() ||
      membership->arg(0).type().scale != membership->arg(1).type().scale) {
    return std::nullopt;
  }
  keys.left.push_back(membership->arg(0));
  keys.right.push_back(membership->arg(1));
  return keys;
}

}  // namespace qe
