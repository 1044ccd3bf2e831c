#include "engine/optimizer/unnesting/subquery_join.h"

#include <algorithm>
#include <utility>

#include "engine/optimizer/unnesting/correlation.h"
#include "engine/optimizer/unnesting/lifter.h"
#include "engine/optimizer/unnesting/summary.h"

namespace qe {
namespace {

const Subplan& SubplanOf(const ScalarExpr& subquery) {
  return *subquery.As<expr::Subquery>()->plan;
}

// One attempt to make a join of a subquery.
class Joiner {
 public:
  // `read` are the expressions of the outer row that the plan to lift may read.
  Joiner(const SubqueryUse& use, std::span<const ScalarExpr> read, RuleContext& context)
      : use_(use),
        context_(context),
        outer_(use.outer, ColumnsOf(read), context),
        lifter_(outer_, context) {}

  // `source` is the part of the subplan that is to be lifted.
  bool MayLift(const Operator& source) {
    const ScalarExpr* subject = &use_.subquery;
    const bool has_operand = SubplanOf(use_.subquery).kind == SubqueryKind::kIn;
    const OperatorPtr owner = Filtered(use_.outer, {MakeBoolean(true)});
    // One that only reads rows further out gives the same answer for all of these.
    return context_.Policy("reads-this-row", !outer_.keys().empty(), subject) &&
           context_.Guard("operand-cannot-fail",
                          !has_operand || !FactsOf(subject->arg(0), *owner).can_fail, subject) &&
           CanLift(source, context_);
  }

  Lifter& lifter() { return lifter_; }

  // Joins the outer rows with `rows`, which were lifted from `source`. Null if refused.
  OperatorPtr Joined(Join join, const Lifted& rows, const Operator& source, Order order) {
    const ScalarExpr* subject = &use_.subquery;
    // Either proof will do. Only the lifted plan knows the ranges of the outer columns.
    const bool can_fail =
        source.properties().subtree_can_fail && rows.plan->properties().subtree_can_fail;
    if (!context_.Guard("cannot-fail", !can_fail || use_.always_raises, subject) ||
        !context_.Guard("exact-keys", lifter_.is_exact(), subject)) {
      return nullptr;
    }
    std::vector<ScalarExpr> conjuncts = rows.conjuncts;
    for (ScalarExpr& conjunct : conjuncts) conjunct = SeenFromOutside(conjunct);
    join.predicate.conjuncts.insert(join.predicate.conjuncts.begin(), conjuncts.begin(),
                                    conjuncts.end());
    return outer_.Joined(std::move(join), SeenFromOutside(rows.plan), subject->span(), order);
  }

 private:
  static std::vector<Column> ColumnsOf(std::span<const ScalarExpr> exprs) {
    std::vector<Column> columns;
    for (const ScalarExpr& expr : exprs) {
      ForEachColumn(expr, [&](const Column& column) {
        if (std::ranges::count(columns, column) == 0) columns.push_back(column);
      });
    }
    return columns;
  }

  const SubqueryUse& use_;
  RuleContext& context_;
  OuterRows outer_;
  Lifter lifter_;
};

// The semi or anti join for `test`. The caller adds the conjuncts of the correlation.
Join FilteringJoin(const ScalarExpr& test) {
  const expr::Subquery& subquery = *test.As<expr::Subquery>();
  if (subquery.plan->kind == SubqueryKind::kExists)
    return {subquery.negated ? JoinKind::kAnti : JoinKind::kSemi};
  const ScalarExpr comparison =
      MakeCondition(expr::Compare{subquery.op},
                    {test.arg(0), MakeColumnRef(subquery.plan->column())}, test.span());
  if (!subquery.negated) return {JoinKind::kSemi, {{comparison}}};
  if (subquery.op == CompareOp::kEqual) return {JoinKind::kNullAwareAnti, {}, comparison};
  return {JoinKind::kAnti, {{MakeCoalesce({comparison, MakeBoolean(true)})}}};
}

}  // namespace

OperatorPtr JoinAsFilter(const SubqueryUse& use, RuleContext& context) {
  const Subplan& subplan = SubplanOf(use.subquery);
  Joiner joiner(use, std::span(use.subquery.args()).last(subplan.correlation.size()), context);
  if (!joiner.MayLift(*subplan.root)) return nullptr;
  return joiner.Joined(FilteringJoin(use.subquery), joiner.lifter().Lift(subplan.root),
                       *subplan.root, OrderOver(*use.outer));
}

OperatorPtr JoinAsLateral(const Operator& lateral, const ScalarExpr& subquery,
                          RuleContext& context) {
  const auto& [original, columns, keeps_unmatched] = *lateral.As<Lateral>();
  const OperatorPtr& root = SubplanOf(subquery).root;
  const SubqueryUse use{lateral.input(), subquery, /*always_raises=*/true};
  Joiner joiner(use, subquery.args(), context);
  if (!joiner.MayLift(*root)) return nullptr;
  Lifted rows = joiner.lifter().Lift(root);
  std::vector<ProjectItem> items;
  items.reserve(columns.size());
  for (size_t i = 0; i < columns.size(); ++i)
    items.push_back({columns[i], MakeColumnRef(root->columns()[i])});
  rows.plan = root->With(Project{rows.Carrying(std::move(items))}, {rows.plan});
  return joiner.Joined({keeps_unmatched ? JoinKind::kLeft : JoinKind::kInner}, rows, *root,
                       lateral.order());
}

std::optional<JoinedValue> JoinAsValue(const SubqueryUse& use, RuleContext& context) {
  const Summary summary = Summarize(use.subquery, context.names().columns);
  Joiner joiner(use, use.subquery.args(), context);
  if (!joiner.MayLift(*summary.plan)) return std::nullopt;
  const Lifted rows = summary.is_total ? joiner.lifter().LiftGroups(*summary.plan)
                                       : joiner.lifter().Lift(summary.plan);
  // A filter may make this an inner join, which must still not reorder the rows that it only tests.
  const Order order = IsPinned(use.outer->order()) ? use.outer->order() : Order::kRequired;
  OperatorPtr plan = joiner.Joined({JoinKind::kLeft}, rows, *summary.plan, order);
  if (plan == nullptr) return std::nullopt;
  return JoinedValue{std::move(plan), SeenFromOutside(summary.value)};
}

}  // namespace qe
