#include "engine/optimizer/analysis/join_search.h"

#include <algorithm>
#include <optional>

#include "engine/plan/properties/properties.h"
#include "engine/types/decimal.h"

namespace qe {
namespace {

// The bound that `a op b + offset` makes, if a and b each read one input.
std::optional<JoinBound> BoundBetween(ScalarExpr a, CompareOp op, ScalarExpr b, int64_t offset,
                                      const Operator& join) {
  const auto reads = [&](const ScalarExpr& expr, size_t side) {
    return ReadsColumns(expr) && !expr.has_subquery() &&
           join.input(side)->properties().Covers(expr);
  };
  if (reads(a, 0) && reads(b, 1)) return BoundBetween(b, Mirrored(op), a, -offset, join);
  if (!reads(a, 1) || !reads(b, 0)) return std::nullopt;
  // DECIMALs order as their integers do only at one scale.
  if (a.type().scale != b.type().scale) {
    ScalarExpr& coarser = a.type().scale < b.type().scale ? a : b;
    coarser = MakeCast(coarser,
                       DataType::Decimal(kMaxPrecision, std::max(a.type().scale, b.type().scale)),
                       coarser.span());
    if (offset != 0 || FactsOf(coarser, join).can_fail) return std::nullopt;
  }
  if (offset != 0 && !kInt64Range.Contains(FactsOf(a, join).range.Hull(FactsOf(b, join).range)))
    return std::nullopt;
  return JoinBound{std::move(a), op, std::move(b), offset};
}

bool IsCallOf(const ScalarExpr& expr, std::string_view name, size_t arguments) {
  return expr.AsApplication() != nullptr && expr.AsApplication()->function->name == name &&
         expr.args().size() == arguments;
}

// For `x - y op constant` and `abs(x - y) op constant`, where the difference is exact.
std::vector<JoinBound> BoundsOfDistance(const ScalarExpr& distance, CompareOp op,
                                        const ScalarExpr& constant, const Operator& join) {
  const bool is_absolute = IsCallOf(distance, "abs", 1);
  const ScalarExpr& difference = is_absolute ? distance.arg(0) : distance;
  const Value* limit = constant.AsLiteral();
  if (!IsCallOf(difference, "-", 2) || !IsNumeric(distance.type()) || distance.type() == kDouble ||
      limit == nullptr || limit->is_null() || constant.type().scale > distance.type().scale ||
      difference.arg(0).type().kind != difference.arg(1).type().kind ||
      (is_absolute && !IsLess(op)) || FactsOf(distance, join).can_fail) {
    return {};
  }
  const std::optional<Int128> offset =
      Rescale(limit->integer(), constant.type().scale, distance.type().scale);
  if (!offset || Magnitude(*offset) > INT64_MAX) return {};
  std::vector<JoinBound> bounds;
  for (size_t first = 0; first <= (is_absolute ? 1 : 0); ++first) {
    if (auto bound = BoundBetween(difference.arg(first), op, difference.arg(1 - first),
                                  static_cast<int64_t>(*offset), join))
      bounds.push_back(*std::move(bound));
  }
  return bounds;
}

// The comparison p of `coalesce(p, TRUE)`, or of `x IS NULL OR p` where p compares x. Else null.
const ScalarExpr* ComparisonUnlessNull(const ScalarExpr& conjunct) {
  const std::vector<ScalarExpr>& args = conjunct.args();
  if (args.size() != 2) return nullptr;
  if (conjunct.As<expr::Coalesce>() != nullptr)
    return args[0].As<expr::Compare>() != nullptr ? args.data() : nullptr;
  if (conjunct.payload() != expr::Payload(expr::kOr)) return nullptr;
  for (const size_t side : {0, 1}) {
    const ScalarExpr& test = args[1 - side];
    if (args[side].payload() != expr::Payload(expr::IsNull{false}) ||
        test.As<expr::Compare>() == nullptr)
      continue;
    const auto is_tested = [&](const ScalarExpr& operand) {
      return operand == args[side].arg(0) ||
             (operand.As<expr::Cast>() != nullptr && operand.arg(0) == args[side].arg(0));
    };
    if (std::ranges::any_of(test.args(), is_tested)) return &test;
  }
  return nullptr;
}

}  // namespace

std::vector<JoinBound> JoinBoundsOf(const ScalarExpr& conjunct, const Operator& join) {
  if (const ScalarExpr* comparison = ComparisonUnlessNull(conjunct)) {
    std::vector<JoinBound> bounds = JoinBoundsOf(*comparison, join);
    for (JoinBound& bound : bounds) bound.nulls_pass = true;
    return bounds;
  }
  const auto* compare = conjunct.As<expr::Compare>();
  if (compare == nullptr || !IsInequality(compare->op)) return {};
  if (auto bound = BoundBetween(conjunct.arg(0), compare->op, conjunct.arg(1), 0, join))
    return {*std::move(bound)};
  return conjunct.arg(0).AsLiteral() != nullptr
             ? BoundsOfDistance(conjunct.arg(1), Mirrored(compare->op), conjunct.arg(0), join)
             : BoundsOfDistance(conjunct.arg(0), compare->op, conjunct.arg(1), join);
}

std::optional<size_t> SideWithinPeriods(const Operator& join) {
  const std::vector<ScalarExpr>& conjuncts = join.As<Join>()->predicate.conjuncts;
  if (std::ranges::none_of(conjuncts, ComparisonUnlessNull)) return std::nullopt;
  std::vector<JoinBound> bounds;
  for (const ScalarExpr& conjunct : conjuncts)
    std::ranges::move(JoinBoundsOf(conjunct, join), std::back_inserter(bounds));
  for (const JoinBound& end : bounds) {
    for (const JoinBound& begin : bounds) {
      if (!end.nulls_pass || begin.nulls_pass || IsLess(begin.op) == IsLess(end.op)) continue;
      if (begin.left == end.left) return 0;
      if (begin.right == end.right) return 1;
    }
  }
  return std::nullopt;
}

Arms HashableArmsOf(const ScalarExpr& conjunct) {
  constexpr size_t kMostArms = 16;
  Arms arms;
  if (conjunct.args().size() > kMostArms || conjunct.has_subquery()) return arms;
  if (conjunct.payload() == expr::Payload(expr::kOr)) arms = ArmsOf(conjunct);
  if (conjunct.payload() == expr::Payload(expr::InList{false})) {
    for (const ScalarExpr& item : std::span(conjunct.args()).subspan(1))
      arms.push_back({MakeCondition(expr::Compare{CompareOp::kEqual}, {conjunct.arg(0), item},
                                    conjunct.span())});
  }
  if (arms.size() > kMostArms) arms.clear();
  return arms;
}

std::vector<JoinKeys> KeysOfArms(const ScalarExpr& conjunct, const Operator& join) {
  std::vector<JoinKeys> keys;
  for (const std::vector<ScalarExpr>& arm : HashableArmsOf(conjunct)) {
    keys.push_back(SplitJoinKeys(join, arm));
    if (keys.back().left.empty() || keys.back().is_screened) return {};
  }
  if (!keys.empty() && FactsOf(conjunct, join).can_fail) keys.clear();
  return keys;
}

bool IsSearchable(const ScalarExpr& conjunct, const Operator& join) {
  return !JoinBoundsOf(conjunct, join).empty() || !KeysOfArms(conjunct, join).empty();
}

bool CanHash(const Operator& join) {
  const JoinKeys keys = SplitJoinKeys(join);
  return !keys.left.empty() || std::ranges::any_of(keys.residual, [&](const ScalarExpr& conjunct) {
    return !KeysOfArms(conjunct, join).empty();
  });
}

}  // namespace qe
