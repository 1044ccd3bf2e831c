#include "engine/plan/properties/join_keys.h"

#include <algorithm>

#include "engine/plan/properties/properties.h"

namespace qe {
namespace {

// DECIMALs of different scales are equal without being the same integer. One that does not fit
// the larger scale becomes NULL, and rightly matches nothing.
ScalarExpr KeyOf(const ScalarExpr& equality, size_t side) {
  const ScalarExpr& key = equality.arg(side);
  const int scale = equality.arg(1 - side).type().scale;
  if (key.type().scale >= scale) return key;
  return MakeCast(key, DataType::Decimal(kMaxPrecision, scale), key.span(), /*tries=*/true);
}

}  // namespace

const ScalarExpr* EqualityIn(const ScalarExpr& conjunct) {
  const ScalarExpr* test = ScreenedBy(conjunct) != nullptr ? ScreenedBy(conjunct) : &conjunct;
  return IsEquality(*test) || IsNullSafeEquality(*test) ? test : nullptr;
}

std::optional<size_t> LeftOperandOf(const ScalarExpr& equality, const Operator& join) {
  const auto reads = [&](size_t operand, size_t side) {
    const ScalarExpr& expr = equality.arg(operand);
    return ReadsColumns(expr) && join.input(side)->properties().Covers(expr);
  };
  const size_t left = reads(0, 0) ? 0 : 1;
  if (reads(left, 0) && reads(1 - left, 1)) return left;
  return std::nullopt;
}

JoinKeys SplitJoinKeys(const Operator& join) {
  return SplitJoinKeys(join, join.As<Join>()->predicate.conjuncts);
}

JoinKeys SplitJoinKeys(const Operator& join, std::span<const ScalarExpr> conjuncts) {
  JoinKeys keys;
  for (const ScalarExpr& conjunct : conjuncts) {
    const ScalarExpr* test = EqualityIn(conjunct);
    if (test != nullptr &&
        (IsEquality(*test) || test->arg(0).type().scale == test->arg(1).type().scale)) {
      if (const std::optional<size_t> left = LeftOperandOf(*test, join)) {
        keys.left.push_back(KeyOf(*test, *left));
        keys.right.push_back(KeyOf(*test, 1 - *left));
        keys.nulls_match.push_back(IsNullSafeEquality(*test));
        keys.is_screened |= test != &conjunct;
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
  if (!keys.residual.empty() || keys.is_screened ||
      std::ranges::count(keys.nulls_match, true) > 0 ||
      membership->arg(0).type().scale != membership->arg(1).type().scale) {
    return std::nullopt;
  }
  keys.left.push_back(membership->arg(0));
  keys.right.push_back(membership->arg(1));
  return keys;
}

}  // namespace qe
