// Filter([p(l), q(r), l.a = r.b], InnerJoin(j, l, r))
//   =>  InnerJoin(j ++ [l.a = r.b], Filter(p, l), Filter(q, r))
//
// Only TRUE keeps a row or a pair, so a conjunct keeps the same pairs in any of these places.
// Conjuncts move whole: an OR is never split. Above a semi or anti join they read only left
// columns, and keep the same rows whether they come before that test or after it.
#include <algorithm>
#include <utility>

#include "engine/optimizer/analysis/join_search.h"
#include "engine/optimizer/rule.h"
#include "engine/plan/properties/join_keys.h"

namespace qe {
namespace {

void PushInto(const Operator& filter, const Operator& join, RuleContext& context) {
  const JoinKind kind = join.As<Join>()->kind;
  // Below an outer join, a rejected right row would come back as a NULL-extended one.
  if (!context.Guard("not-left-join", kind == JoinKind::kInner || IsLeftOnly(kind), &join)) return;
  // Fewer pairs would reach ON 1 / l.x > r.y, and its error could go unseen.
  if (!context.Guard("join-cannot-fail", !CanFail(join), &join)) return;

  const Properties& left = join.input(0)->properties();
  const Properties& right = join.input(1)->properties();
  const auto compares_both_sides = [&](const ScalarExpr& conjunct) {
    return (conjunct.As<expr::Compare>() != nullptr || EqualityIn(conjunct) != nullptr ||
            IsSearchable(conjunct, join)) &&
           !left.Covers(conjunct) && !right.Covers(conjunct);
  };
  // A list that moves into the join as a whole masks the same errors there.
  const bool moves_whole = std::ranges::all_of(ConjunctsOf(filter), compares_both_sides);

  std::vector<ScalarExpr> above;
  std::vector<ScalarExpr> on_left;
  std::vector<ScalarExpr> on_right;
  Join merged = *join.As<Join>();
  for (const ScalarExpr& conjunct : ConjunctsOf(filter)) {
    std::vector<ScalarExpr>* place = &merged.predicate.conjuncts;
    if (left.Covers(conjunct)) place = &on_left;
    if (right.Covers(conjunct)) place = &on_right;
    const bool moves =
        context.Policy("reads-a-column", ReadsColumns(conjunct), &conjunct) &&
        context.Policy("one-side-or-comparison",
                       place != &merged.predicate.conjuncts || compares_both_sides(conjunct),
                       &conjunct) &&
        // Below the join, 1 / l.x > 0 would also run on the rows that find no partner.
        context.Guard("conjunct-cannot-fail", moves_whole || !FactsOf(conjunct, filter).can_fail,
                      &conjunct);
    (moves ? *place : above).push_back(conjunct);
  }
  if (above.size() == ConjunctsOf(filter).size()) return;
  context.Yield(
      Filtered(join.With(std::move(merged), {Filtered(join.input(0), std::move(on_left)),
                                             Filtered(join.input(1), std::move(on_right))}),
               std::move(above)));
}

void FilterIntoJoin(const OperatorPtr& op, RuleContext& context) {
  if (op->As<Filter>() == nullptr) return;
  for (const OperatorPtr& join : context.Match<Join>(op->input())) PushInto(*op, *join, context);
}

}  // namespace

Rule FilterIntoJoinRule() {
  return {"FilterIntoJoinRule",
          {"not-left-join", "join-cannot-fail", "conjunct-cannot-fail"},
          FilterIntoJoin};
}

}  // namespace qe
