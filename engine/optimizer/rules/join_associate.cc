// InnerJoin(InnerJoin(a, b), c)  <=>  InnerJoin(a, InnerJoin(b, c))
//
// Both keep the triples on which every conjunct is TRUE. Each conjunct goes to the new lower
// join if that has all of its columns, and else to the upper one.
#include <algorithm>
#include <utility>

#include "engine/optimizer/rule.h"

namespace qe {
namespace {

// `lower` is a form of `upper`'s input on that `side`.
void Rotate(const Operator& upper, const Operator& lower, size_t side, RuleContext& context) {
  // (a LEFT JOIN b) JOIN c on b.x drops the extended rows; a LEFT JOIN (b JOIN c) keeps them.
  if (!context.Guard("inner-join", upper.As<Join>()->kind == JoinKind::kInner &&
                                       lower.As<Join>()->kind == JoinKind::kInner)) {
    return;
  }
  // Either shape emits triples in the order of a, then b, then c, so a pin would hold.
  if (!context.Policy("unpinned", upper.order() == Order::kArbitrary)) return;

  const OperatorPtr& middle = lower.input(1 - side);
  const OperatorPtr& other = upper.input(1 - side);
  Join new_lower{JoinKind::kInner};
  Join new_upper{JoinKind::kInner};
  bool connected = false;
  for (const Operator* join : {&lower, &upper}) {
    for (const ScalarExpr& conjunct : ConjunctsOf(*join)) {
      const auto reads = [&](const OperatorPtr& input) {
        return AnyColumn(conjunct,
                         [&](const Column& column) { return input->properties().Has(column); });
      };
      const bool fits_below = !reads(lower.input(side));
      (fits_below ? new_lower : new_upper).predicate.conjuncts.push_back(conjunct);
      connected = connected || (fits_below && reads(middle) && reads(other));
    }
  }
  if (!context.Policy("no-new-cross-product", connected)) return;
  // ON 1 / b.x > c.y would meet pairs that the join with a had removed, or miss some.
  if (!context.Guard("cannot-fail", !CanFail(upper) && !CanFail(lower))) return;

  const auto in_order = [side](const OperatorPtr& near, const OperatorPtr& far) {
    return side == 0 ? std::vector{near, far} : std::vector{far, near};
  };
  context.Yield(upper.With(
      std::move(new_upper),
      in_order(lower.input(side), lower.With(std::move(new_lower), in_order(middle, other)))));
}

void JoinAssociate(const OperatorPtr& op, RuleContext& context) {
  if (op->As<Join>() == nullptr) return;
  for (const size_t side : {0, 1}) {
    for (const OperatorPtr& lower : context.Match<Join>(op->input(side)))
      Rotate(*op, *lower, side, context);
  }
}

}  // namespace

Rule JoinAssociateRule() {
  return {"JoinAssociateRule", {"inner-join", "cannot-fail"}, JoinAssociate};
}

}  // namespace qe
