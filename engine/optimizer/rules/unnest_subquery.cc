// Op(... subquery ..., l)        =>  Op(... value ..., LeftJoin(l, each key's answer))
// Filter([NOT] EXISTS or IN, l)  =>  a semi or anti join
// Lateral(l)                     =>  an inner or left join
//
// For any correlated subquery. This file finds the outermost ones and their rows; unnesting/ builds
// the join. Subqueries nested in them come out correlated with that join's input, and go next.
#include <algorithm>
#include <utility>

#include "engine/optimizer/analysis/streaming.h"
#include "engine/optimizer/rule.h"
#include "engine/optimizer/unnesting/subquery_join.h"
#include "engine/plan/model/fresh_columns.h"

namespace qe {
namespace {

// Two spellings of one subquery are equal expressions, but their errors cite different places.
bool IsSameUse(const ScalarExpr& expr, const ScalarExpr& subquery) {
  return expr == subquery &&
         expr.As<expr::Subquery>()->plan->position == subquery.As<expr::Subquery>()->plan->position;
}

ScalarExpr Replaced(const ScalarExpr& expr, const ScalarExpr& subquery, const ScalarExpr& value) {
  if (!expr.has_subquery()) return expr;
  if (IsSameUse(expr, subquery)) return value;
  return MapArgs(expr, [&](const ScalarExpr& arg) { return Replaced(arg, subquery, value); });
}

// Collects the correlated subqueries. Those in the operand of an IN come before the IN itself.
void CollectCorrelated(const ScalarExpr& expr, std::vector<ScalarExpr>& found) {
  if (!expr.has_subquery()) return;
  for (const ScalarExpr& arg : expr.args()) CollectCorrelated(arg, found);
  const auto* subquery = expr.As<expr::Subquery>();
  if (subquery != nullptr && subquery->plan->is_correlated()) found.push_back(expr);
}

// Whether `expr` fails wherever `subquery` would.
bool FailsWith(const ScalarExpr& expr, const ScalarExpr& subquery) {
  if (IsSameUse(expr, subquery)) return true;
  if (!expr.has_subquery() || expr.As<expr::Connective>() != nullptr ||
      expr.As<expr::Fails>() != nullptr) {
    return false;
  }
  const bool only_first = expr.As<expr::Case>() != nullptr ||
                          expr.As<expr::Coalesce>() != nullptr ||
                          expr.As<expr::InList>() != nullptr;
  return std::ranges::any_of(std::span(expr.args()).first(only_first ? 1 : expr.args().size()),
                             [&](const ScalarExpr& arg) { return FailsWith(arg, subquery); });
}

bool AlwaysRaises(const Operator& op, const ScalarExpr& subquery) {
  if (op.As<Filter>() != nullptr)
    return ConjunctsOf(op).size() == 1 && FailsWith(ConjunctsOf(op)[0], subquery);
  const auto* aggregate = op.As<Aggregate>();
  const auto is_filtered = [](const AggregateCall& call) { return call.filter.has_value(); };
  const bool reads_every_row =
      op.As<Project>() != nullptr || op.As<Sort>() != nullptr ||
      (aggregate != nullptr && std::ranges::none_of(aggregate->calls, is_filtered));
  if (!reads_every_row) return false;
  bool raises = false;
  ForEachExpr(op, [&](const ScalarExpr& expr) { raises = raises || FailsWith(expr, subquery); });
  return raises;
}

// A conjunct with a correlated subquery comes last, so that only the rows that pass all else ask
// it. One that can fail stays in its list, where it may be masked.
bool IsLate(const ScalarExpr& conjunct, const Operator& op) {
  return HasCorrelatedSubquery(conjunct) || FactsOf(conjunct, op).can_fail;
}

OperatorPtr WithLateConjunctsOnTop(const Operator& filter) {
  std::vector<ScalarExpr> early;
  std::vector<ScalarExpr> late;
  for (const ScalarExpr& conjunct : ConjunctsOf(filter))
    (IsLate(conjunct, filter) ? late : early).push_back(conjunct);
  return Filtered(Filtered(filter.input(), std::move(early)), std::move(late));
}

// Takes the late conjuncts out of a tree of filters and joins, of which only the top may fail.
OperatorPtr WithoutLateConjuncts(const OperatorPtr& op, bool is_top,
                                 std::vector<ScalarExpr>& late) {
  const bool selects = op->As<Filter>() != nullptr || IsJoin(*op, JoinKind::kInner);
  const bool keeps_left = op->As<Join>() != nullptr && !IsJoin(*op, JoinKind::kFull);
  if (!op->properties().subtree_has_subquery || !(selects || keeps_left)) return op;
  if (CanFail(*op) && !(is_top && selects)) return op;
  std::vector<OperatorPtr> inputs = op->inputs();
  for (size_t side = 0; side < (selects ? inputs.size() : 1); ++side)
    inputs[side] = WithoutLateConjuncts(inputs[side], false, late);
  if (!selects) return op->WithInputs(std::move(inputs));

  std::vector<ScalarExpr> early;
  for (const ScalarExpr& conjunct : ConjunctsOf(*op))
    (IsLate(conjunct, *op) ? late : early).push_back(conjunct);
  if (op->As<Filter>() != nullptr) return Filtered(inputs[0], std::move(early));
  return op->With(Join{JoinKind::kInner, {std::move(early)}}, std::move(inputs));
}

class Unnester {
 public:
  explicit Unnester(RuleContext& context) : context_(context) {}

  // Null if nothing was unnested, here and in all that follow.
  OperatorPtr Visit(const OperatorPtr& op, const Operator* limit) const {
    if (!op->properties().subtree_has_subquery) return nullptr;
    std::vector<ScalarExpr> late;
    const OperatorPtr early = WithoutLateConjuncts(op, true, late);
    OperatorPtr result =
        late.empty() ? nullptr : UnnestAll(Filtered(early, std::move(late)), limit);
    if (result == nullptr && op->As<Filter>() == nullptr) result = UnnestAll(op, limit);
    if (result != nullptr) return WithColumnsOf(*op, result);

    std::vector<OperatorPtr> inputs = op->inputs();
    for (size_t side = 0; side < inputs.size(); ++side) {
      if (OperatorPtr input = Visit(inputs[side], LimitOverInput(*op, side, limit))) {
        inputs[side] = std::move(input);
        return op->WithInputs(std::move(inputs));
      }
    }
    return nullptr;
  }

 private:
  // Unnests the operator's own subqueries, until no more of them can be.
  OperatorPtr UnnestAll(const OperatorPtr& op, const Operator* limit) const {
    OperatorPtr result = op;
    while (const OperatorPtr next = UnnestOne(*result, limit)) {
      result = next->As<Filter>() != nullptr ? WithLateConjunctsOnTop(*next) : next;
      if (result->payload().index() != op->payload().index()) break;
    }
    return result != op ? result : nullptr;
  }

  OperatorPtr UnnestOne(const Operator& op, const Operator* limit) const {
    std::vector<ScalarExpr> subqueries;
    ForEachExpr(op, [&](const ScalarExpr& expr) { CollectCorrelated(expr, subqueries); });
    // Semi and anti joins first, as they leave fewer rows for the rest.
    std::ranges::stable_partition(
        subqueries, [&](const ScalarExpr& subquery) { return IsWholeTest(op, subquery); });
    for (const ScalarExpr& subquery : subqueries) {
      OperatorPtr result = Unnest(op, subquery);
      // A LIMIT reads all of a join, and would meet the errors of rows that it had never read.
      if (result != nullptr && context_.Guard("whole-input",
                                              limit == nullptr || !MayStopBeforeError(*limit) ||
                                                  IsJoinFreeStream(*result),
                                              &subquery)) {
        return result;
      }
    }
    return nullptr;
  }

  static bool IsWholeTest(const Operator& op, const ScalarExpr& subquery) {
    return op.As<Filter>() != nullptr &&
           subquery.As<expr::Subquery>()->plan->kind != SubqueryKind::kScalar &&
           std::ranges::find(ConjunctsOf(op), subquery) != ConjunctsOf(op).end();
  }

  OperatorPtr Unnest(const Operator& op, const ScalarExpr& subquery) const {
    // BETWEEN and some rules repeat a subquery, and each join needs columns of its own.
    const ScalarExpr copy = WithFreshColumns(subquery, context_.names().columns);
    if (op.As<Lateral>() != nullptr) return JoinAsLateral(op, copy, context_);
    std::vector<OperatorPtr> inputs = op.inputs();
    const auto input = std::ranges::find_if(
        inputs, [&](const OperatorPtr& rows) { return rows->properties().Covers(subquery); });
    if (!context_.Policy("reads-one-input", input != inputs.end(), &subquery)) return nullptr;
    const SubqueryUse use{*input, copy, AlwaysRaises(op, subquery)};

    if (IsWholeTest(op, subquery)) {
      const OperatorPtr passing = JoinAsFilter(use, context_);
      std::vector<ScalarExpr> others = ConjunctsOf(op);
      others.erase(std::ranges::find(others, subquery));
      return passing == nullptr ? nullptr : Filtered(passing, std::move(others));
    }
    const std::optional<JoinedValue> joined = JoinAsValue(use, context_);
    if (!joined) return nullptr;
    *input = joined->plan;
    const auto replace = [&](const ScalarExpr& expr) {
      return Replaced(expr, subquery, joined->value);
    };
    return op.With(MapExprs(op.payload(), replace), std::move(inputs));
  }

  RuleContext& context_;
};

void UnnestSubquery(const OperatorPtr& root, RuleContext& context) {
  if (OperatorPtr result = Unnester(context).Visit(root, nullptr)) context.Yield(std::move(result));
}

}  // namespace

Rule UnnestSubqueryRule() {
  return {"UnnestSubqueryRule",
          {"cannot-fail", "operand-cannot-fail", "exact-keys", "whole-input"},
          UnnestSubquery};
}

}  // namespace qe
