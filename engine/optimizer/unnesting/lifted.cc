#include "engine/optimizer/unnesting/lifted.h"

#include <algorithm>
#include <utility>

#include "engine/optimizer/cost/cost_model.h"
#include "engine/optimizer/unnesting/correlation.h"
#include "engine/plan/model/references.h"

namespace qe {
namespace {

// A domain that is not needed still pays if it spares this many partitions for each that it keeps.
constexpr double kSparedPartitions = 4;
constexpr double kFewestPartitionsToSpare = 1000;

double EstimateCombinations(const OperatorPtr& op, const std::vector<Column>& columns,
                            const CostModel& cost_model) {
  const Estimate& estimate = cost_model.EstimateRoot(op);
  double combinations = 1;
  for (const Column& column : columns)
    combinations *= estimate.Find(MakeColumnRef(column))->distinct;
  return std::min(combinations, estimate.rows);
}

}  // namespace

std::vector<Column> Lifted::Carried() const {
  std::vector<Column> carried;
  for (const ScalarExpr& conjunct : conjuncts) {
    ForEachColumn(conjunct, [&](const Column& column) {
      if (std::ranges::count(carried, column) == 0) carried.push_back(column);
    });
  }
  return carried;
}

std::vector<ProjectItem> Lifted::Carrying(std::vector<ProjectItem> items) const {
  for (const Column& column : Carried()) {
    if (std::ranges::count(items, column, &ProjectItem::output) == 0)
      items.push_back(ProjectItem::PassThrough(column));
  }
  return items;
}

Lifted KeyCopier::Matched(OperatorPtr plan, std::vector<Column> copies) const {
  std::vector<ScalarExpr> conjuncts;
  for (size_t i = 0; i < copies.size(); ++i) {
    const Column& key = outer_.keys()[i];
    const expr::Payload equals = outer_.rows()->properties().Find(key.id())->not_null
                                     ? expr::Payload(expr::Compare{CompareOp::kEqual})
                                     : expr::IsDistinct{.negated = true};
    conjuncts.push_back(MakeCondition(
        equals, {SeenFromInside(MakeColumnRef(key)), MakeColumnRef(copies[i])}, plan->span()));
  }
  return {std::move(plan), std::move(conjuncts), std::move(copies)};
}

Lifted KeyCopier::Domain() {
  const OperatorPtr domain = outer_.Domain();
  return Matched(domain, domain->columns());
}

Lifted KeyCopier::WithCopies(Lifted rows) {
  if (rows.has_copies()) return rows;
  Lifted domain = Domain();
  Join join{JoinKind::kInner, {OverCopies(std::move(rows.conjuncts), domain)}};
  domain.plan = MakeOperator(std::move(join), {rows.plan, domain.plan}, rows.plan->span(),
                             OrderOver(*rows.plan));
  return domain;
}

Lifted KeyCopier::Partitioned(Lifted rows) {
  if (rows.has_copies()) return rows;
  const auto splits_partitions = [](const ScalarExpr& conjunct) {
    return ReadsColumns(conjunct) && !InnerSideOf(conjunct);
  };
  if (std::ranges::any_of(rows.conjuncts, splits_partitions) || FewPartitionsAreAsked(rows))
    return WithCopies(std::move(rows));

  Project keyed{PassThrough(rows.plan->columns())};
  for (ScalarExpr& conjunct : rows.conjuncts) {
    if (!ReadsColumns(conjunct)) continue;
    std::vector<ScalarExpr> args = conjunct.args();
    ScalarExpr& inner = args[*InnerSideOf(conjunct)];
    if (inner.AsColumn() != nullptr) continue;
    keyed.items.push_back({context_.names().columns.New("", "__key", inner.type()), inner});
    inner = MakeColumnRef(keyed.items.back().output);
    conjunct = MakeCondition(conjunct.payload(), std::move(args), conjunct.span());
  }
  if (keyed.items.size() > rows.plan->columns().size())
    rows.plan = rows.plan->With(std::move(keyed), {rows.plan});
  return rows;
}

bool KeyCopier::FewPartitionsAreAsked(const Lifted& rows) const {
  if (std::ranges::any_of(rows.conjuncts, TellsEqualRowsApart)) return false;
  const CostModel& model = context_.cost_model();
  const double partitions = EstimateCombinations(rows.plan, rows.Carried(), model);
  return partitions >= kFewestPartitionsToSpare &&
         partitions > kSparedPartitions * EstimateCombinations(outer_.rows(), outer_.keys(), model);
}

ScalarExpr KeyCopier::OverCopies(const ScalarExpr& expr, const Lifted& rows) {
  if (TellsEqualRowsApart(expr)) is_exact_ = false;
  const std::vector<Column>& keys = outer_.keys();
  return MapReferences(expr, [&](const expr::ColumnRef& ref) {
    if (ref.outer_depth != 1) return ref;
    return expr::ColumnRef{rows.copies[std::ranges::find(keys, ref.column) - keys.begin()]};
  });
}

std::vector<ScalarExpr> KeyCopier::OverCopies(std::vector<ScalarExpr> exprs, const Lifted& rows) {
  for (ScalarExpr& expr : exprs) expr = OverCopies(expr, rows);
  return exprs;
}

}  // namespace qe
