#include "engine/optimizer/unnesting/lifter.h"

#include <algorithm>
#include <utility>

#include "engine/optimizer/analysis/streaming.h"
#include "engine/optimizer/joins/join_region.h"
#include "engine/optimizer/unnesting/correlation.h"
#include "engine/optimizer/unnesting/thresholds.h"
#include "engine/plan/model/references.h"

namespace qe {
namespace {

bool NeedsCopies(const Operator& op) { return ReadsOuterRow(op) || CanFail(op); }

void Append(std::vector<ScalarExpr>& to, const std::vector<ScalarExpr>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

// Tables that are each tied to the outer row may have nothing but the domain to join them.
bool TiesSeveralTables(const Lifted& rows) {
  std::vector<ScalarExpr> ties = rows.conjuncts;
  std::erase_if(ties, [](const ScalarExpr& conjunct) { return !InnerSideOf(conjunct); });
  return ties.size() > 1 && std::ranges::none_of(ties, TellsEqualRowsApart) &&
         !ReadsOneJoinedTable(MakeConnective(expr::kAnd, ties, {}), *rows.plan);
}

// Inside the subquery nothing is known of the outer columns. Their ranges may still prove that
// `p.t <= o.t - 1` cannot overflow.
bool CanFailOnSomePair(const ScalarExpr& conjunct, const Operator& owner, const OuterRows& outer,
                       const Lifted& rows) {
  if (!FactsOf(conjunct, owner).can_fail) return false;
  if (!ReadsOuterRow(conjunct) || conjunct.has_subquery()) return true;
  const OperatorPtr pairs = owner.With(Join{JoinKind::kInner}, {outer.rows(), rows.plan});
  return FactsOf(SeenFromOutside(conjunct), *pairs).can_fail;
}

// Limit(Sort(Project(x)))  =>  Project(Limit(Sort(x))), if the Project reads the outer row and so
// would need the domain before the LIMIT has cut the rows down. Otherwise null.
OperatorPtr WithProjectLast(const Operator& limit, const OuterRows& outer) {
  const Operator& sort = *limit.input();
  if (sort.As<Sort>() == nullptr || sort.input()->As<Project>() == nullptr) return nullptr;
  const Operator& project = *sort.input();
  if (!ReadsOuterRow(project) || !SubplansOf(project).empty() || !SubplansOf(sort).empty() ||
      CanFail(sort))
    return nullptr;
  const std::vector<ProjectItem>& items = project.As<Project>()->items;
  const auto can_fail = [&](const ProjectItem& item) {
    return CanFailOnSomePair(item.expr, project, outer, {project.input()});
  };
  if (std::ranges::any_of(items, can_fail)) return nullptr;
  const OperatorPtr sorted = sort.With(
      MapExprs(sort.payload(), [&](const ScalarExpr& key) { return Inlined(key, items); }),
      {project.input()});
  if (ReadsOuterRow(*sorted)) return nullptr;
  return limit.With(project.payload(), {limit.WithInputs({sorted})});
}

ScalarExpr NumberTest(const Column& column, CompareOp op, uint64_t bound) {
  const auto fitting = std::min<Int128>(bound, INT64_MAX);
  return MakeCondition(expr::Compare{op}, {MakeColumnRef(column), MakeInteger(fitting)}, {});
}

}  // namespace

bool CanLift(const Operator& op, RuleContext& context) {
  if (!DependsOnOuterRow(op)) return true;
  const bool is_liftable = op.As<GenerateSeries>() == nullptr && op.As<Recursive>() == nullptr &&
                           (op.As<With>() == nullptr || !DependsOnOuterRow(*op.input(0))) &&
                           !(IsJoin(op, JoinKind::kNullAwareAnti) && ReadsOuterRow(op));
  return context.Policy("liftable", is_liftable, &op) &&
         context.Guard("whole-input", op.As<Limit>() == nullptr || !MayStopBeforeError(op), &op) &&
         std::ranges::all_of(op.inputs(),
                             [&](const OperatorPtr& input) { return CanLift(*input, context); });
}

ScalarExpr ValueOrEmpty(const AggregateCall& call, const Column& output) {
  const ScalarExpr value = MakeColumnRef(output, call.span);
  return IsCount(call.function) ? MakeCoalesce({value, MakeInteger(0)}) : value;
}

Lifted Lifter::Lift(const OperatorPtr& op) {
  if (!DependsOnOuterRow(*op)) return {op};
  if (op->As<Values>() != nullptr) return LiftValues(*op);
  if (op->As<Filter>() != nullptr) return Select(Lift(op->input()), *op);
  if (IsJoin(*op, JoinKind::kInner)) return LiftInnerJoin(*op);
  if (op->As<Join>() != nullptr) return LiftJoin(*op);
  if (op->As<SetOp>() != nullptr) return LiftSetOp(*op);
  if (op->As<Aggregate>() != nullptr) return LiftAggregate(*op);
  if (op->As<Window>() != nullptr) return LiftWindow(*op);
  if (op->As<Distinct>() != nullptr) return LiftDistinct(*op);
  if (op->As<Limit>() != nullptr) return LiftLimit(*op);
  if (op->As<With>() != nullptr) {
    Lifted rows = Lift(op->input(1));
    rows.plan = op->WithInputs({op->input(0), rows.plan});
    return rows;
  }
  // A Project, a Sort, a Lateral or an Unnest treats each row by itself.
  auto [rows, payload] = LiftInput(*op);
  if (auto* project = std::get_if<Project>(&payload))
    project->items = rows.Carrying(std::move(project->items));
  rows.plan = op->With(std::move(payload), {rows.plan});
  return rows;
}

std::pair<Lifted, Operator::Payload> Lifter::LiftInput(const Operator& op) {
  Lifted rows = Lift(op.input());
  if (!NeedsCopies(op)) return {std::move(rows), op.payload()};
  rows = copier_.WithCopies(std::move(rows));
  return {rows, MapExprs(op.payload(),
                         [&](const ScalarExpr& expr) { return copier_.OverCopies(expr, rows); })};
}

// Applies the conjuncts of `op`, a Filter or an inner join.
Lifted Lifter::Select(Lifted rows, const Operator& op) {
  std::vector<ScalarExpr> local;
  std::vector<ScalarExpr> over_copies;
  for (const ScalarExpr& conjunct : ConjunctsOf(op)) {
    const bool is_correlated = ReadsOuterRow(conjunct);
    if (CanFailOnSomePair(conjunct, op, outer_, rows) ||
        (is_correlated && (rows.has_copies() || HasCorrelatedSubquery(conjunct)))) {
      over_copies.push_back(conjunct);
    } else {
      (is_correlated ? rows.conjuncts : local).push_back(conjunct);
    }
  }
  const bool ties_several_tables = TiesSeveralTables(rows);
  rows.plan = Filtered(rows.plan, std::move(local));
  if (over_copies.empty() && !ties_several_tables) return rows;
  rows = copier_.WithCopies(std::move(rows));
  rows.plan = Filtered(rows.plan, copier_.OverCopies(std::move(over_copies), rows));
  return rows;
}

// Each row's number picks its cells.
Lifted Lifter::LiftValues(const Operator& op) {
  const Values& values = *op.As<Values>();
  const Column number = mint().New("", "__row", kBigint);
  Values numbers{{number}};
  for (size_t row = 0; row < values.rows.size(); ++row) numbers.rows.push_back({MakeInteger(row)});
  Lifted rows = copier_.WithCopies({op.WithPayload(std::move(numbers))});

  std::vector<ProjectItem> items;
  for (size_t i = 0; i < values.columns.size(); ++i) {
    std::vector<ScalarExpr> args;
    for (size_t row = 0; row < values.rows.size(); ++row) {
      if (row + 1 < values.rows.size()) args.push_back(NumberTest(number, CompareOp::kEqual, row));
      args.push_back(copier_.OverCopies(values.rows[row][i], rows));
    }
    const Column& column = values.columns[i];
    items.push_back({column, args.size() == 1
                                 ? args[0]
                                 : ScalarExpr(expr::Case{}, args, column.type(), op.span())});
  }
  rows.plan = op.With(Project{rows.Carrying(std::move(items))}, {rows.plan});
  return rows;
}

Lifted Lifter::LiftInnerJoin(const Operator& op) {
  const Lifted left = Lift(op.input(0));
  const Lifted right = Lift(op.input(1));
  Lifted rows = left.has_copies() ? left : right;
  const Lifted& other = left.has_copies() ? right : left;
  Join join{JoinKind::kInner};
  if (rows.has_copies()) {
    join.predicate.conjuncts = copier_.OverCopies(other.conjuncts, rows);
  } else {
    Append(rows.conjuncts, other.conjuncts);
  }
  rows.plan = op.With(std::move(join), {left.plan, right.plan});
  return Select(std::move(rows), op);
}

// Whether a left row has a match depends on who asks, so nothing can rise from the right.
Lifted Lifter::LiftJoin(const Operator& op) {
  const bool is_full = IsJoin(op, JoinKind::kFull);
  Lifted left = Lift(op.input(0));
  Lifted right = Lift(op.input(1));
  if (is_full) right = copier_.WithCopies(std::move(right));
  Join join = *op.As<Join>();
  if (NeedsCopies(op) || !right.conjuncts.empty()) {
    left = copier_.WithCopies(std::move(left));
    Append(join.predicate.conjuncts, right.conjuncts);
    join.predicate.conjuncts = copier_.OverCopies(join.predicate.conjuncts, left);
  }
  left.plan = op.With(std::move(join), {left.plan, right.plan});
  if (!is_full) return left;

  Project merged{PassThrough(op.columns())};
  std::vector<Column> copies;
  for (size_t i = 0; i < left.copies.size(); ++i) {
    copies.push_back(mint().Like(left.copies[i]));
    merged.items.push_back({copies.back(), MakeCoalesce({MakeColumnRef(left.copies[i]),
                                                         MakeColumnRef(right.copies[i])})});
  }
  return copier_.Matched(op.With(std::move(merged), {left.plan}), std::move(copies));
}

Lifted Lifter::LiftSetOp(const Operator& op) {
  const Lifted left = copier_.WithCopies(Lift(op.input(0)));
  const Lifted right = copier_.WithCopies(Lift(op.input(1)));
  SetOp set = *op.As<SetOp>();
  std::vector<Column> copies;
  for (size_t i = 0; i < left.copies.size(); ++i) {
    copies.push_back(mint().Like(left.copies[i]));
    set.items.push_back(
        {copies.back(), {MakeColumnRef(left.copies[i]), MakeColumnRef(right.copies[i])}});
  }
  return copier_.Matched(op.With(std::move(set), {left.plan, right.plan}), std::move(copies));
}

Lifted Lifter::LiftGroups(const Operator& op) {
  auto [input, payload] = LiftInput(op);
  if (!input.has_copies() && op.As<Aggregate>()->keys.empty()) {
    if (std::optional<Lifted> lifted = LiftAggregateByThreshold(op, input, mint()))
      return *std::move(lifted);
  }
  Lifted rows = copier_.Partitioned(std::move(input));
  auto& aggregate = std::get<Aggregate>(payload);
  aggregate.keys = rows.Carrying(std::move(aggregate.keys));
  rows.plan = op.With(std::move(payload), {rows.plan});
  return rows;
}

// Without keys, an outer row that finds no group still gets a row: COUNT is 0 there, and not NULL.
Lifted Lifter::LiftAggregate(const Operator& op) {
  Aggregate aggregate = *op.As<Aggregate>();
  if (!aggregate.keys.empty()) return LiftGroups(op);
  std::vector<ProjectItem> items;
  for (AggregateCall& call : aggregate.calls) {
    const Column output = std::exchange(call.output, mint().Like(call.output));
    items.push_back({output, ValueOrEmpty(call, call.output)});
  }
  const Lifted groups = LiftGroups(*op.WithPayload(std::move(aggregate)));
  Lifted rows = copier_.Domain();
  const OperatorPtr join =
      op.With(Join{JoinKind::kLeft, {copier_.OverCopies(groups.conjuncts, rows)}},
              {rows.plan, groups.plan});
  rows.plan = op.With(Project{rows.Carrying(std::move(items))}, {join});
  return rows;
}

Lifted Lifter::LiftWindow(const Operator& op) {
  auto [input, payload] = LiftInput(op);
  Lifted rows = copier_.Partitioned(std::move(input));
  for (WindowCall& call : std::get<Window>(payload).calls) {
    for (const Column& column : rows.Carried()) call.partition.push_back(MakeColumnRef(column));
  }
  rows.plan = op.With(std::move(payload), {rows.plan});
  return rows;
}

Lifted Lifter::LiftDistinct(const Operator& op) {
  Lifted rows = copier_.Partitioned(Lift(op.input()));
  Project compared{rows.Carrying(PassThrough(op.columns()))};
  if (compared.items.size() < rows.plan->columns().size())
    rows.plan = rows.plan->With(std::move(compared), {rows.plan});
  rows.plan = op.WithInputs({rows.plan});
  return rows;
}

// Numbers the rows of each partition. A Sort below orders that window, and then only what is kept.
Lifted Lifter::LiftLimit(const Operator& op) {
  if (const OperatorPtr reordered = WithProjectLast(op, outer_)) return Lift(reordered);
  const Limit& limit = *op.As<Limit>();
  const Column number = mint().New("", "__row", kBigint);
  WindowCall call = MakeRankingCall(Ranking::kRowNumber, number, op.span());
  Lifted rows;
  if (op.input()->As<Sort>() != nullptr) {
    auto [input, sort] = LiftInput(*op.input());
    rows = std::move(input);
    call.order = std::get<Sort>(sort).keys;
    if (std::optional<Lifted> lifted = LiftLimitByThreshold(op, rows, call.order, mint()))
      return *std::move(lifted);
  } else {
    rows = Lift(op.input());
  }
  rows = copier_.Partitioned(std::move(rows));
  for (const Column& column : rows.Carried()) call.partition.push_back(MakeColumnRef(column));

  std::vector<ScalarExpr> bounds;
  if (limit.offset > 0) bounds.push_back(NumberTest(number, CompareOp::kGreater, limit.offset));
  if (limit.count) bounds.push_back(NumberTest(number, CompareOp::kLessEqual, limit.end()));
  rows.plan = Filtered(op.With(Window{{call}}, {rows.plan}), std::move(bounds));
  if (!call.order.empty() && op.properties().max_rows > 1)
    rows.plan = op.With(Sort{{{MakeColumnRef(number)}}}, {rows.plan});
  return rows;
}

}  // namespace qe
