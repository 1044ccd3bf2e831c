#include "prover/plan_identity.h"

#include <algorithm>

#include "fmt/core.h"

#include "engine/base/overloaded.h"
#include "engine/plan/properties/properties.h"
#include "engine/plan/text/notation.h"

namespace qe::prover {

class PlanIdentities::OfOperator {
 public:
  static Rows Number(PlanIdentities& ids, const Operator& op, const Surroundings& around) {
    return std::visit(OfOperator(ids, op, around), op.payload());
  }

  // The rows with their columns in order.
  static Id NumberWhole(PlanIdentities& ids, const Operator& op, const Surroundings& around) {
    const Rows rows = Number(ids, op, around);
    Ids parts = {rows.id};
    for (const Column& column : op.columns()) parts.push_back(rows.columns.at(column.id()));
    return ids.Intern("whole", std::move(parts));
  }

  Rows operator()(const Scan& scan) {
    Rows rows{Make("scan " + scan.table->name)};
    for (size_t i = 0; i < scan.columns.size(); ++i)
      rows.columns[scan.columns[i].id()] = Make("column", {rows.id, scan.ordinals[i]});
    return rows;
  }

  Rows operator()(const Values& values) {
    Ids cells = {values.rows.size()};
    for (const std::vector<ScalarExpr>& row : values.rows) cells.push_back(Make("row", Each(row)));
    return ByPosition(Make("values", std::move(cells)));
  }

  Rows operator()(const GenerateSeries& series) {
    return ByPosition(Make(fmt::format("series {} {}", series.step, series.includes_stop),
                           {Expr(series.start), Expr(series.stop)}));
  }

  Rows operator()(const Filter& filter) {
    return {Make("filter", {inputs_[0].id, Bag(Each(filter.predicate.conjuncts))}), seen_};
  }

  Rows operator()(const Project& project) {
    Rows rows{inputs_[0].id};
    Ids computed;
    for (const ProjectItem& item : project.items)
      computed.push_back(rows.columns[item.output.id()] = Expr(item.expr));
    if (CanFail(op_) || !SubplansOf(op_).empty())
      rows.id = Make("project", {rows.id, Bag(std::move(computed))});
    return rows;
  }

  Rows operator()(const Join& join) {
    Ids parts = {inputs_[0].id, inputs_[1].id, Bag(Each(join.predicate.conjuncts))};
    if (join.membership) parts.push_back(Expr(*join.membership));
    return {Make(fmt::format("join {}", static_cast<int>(join.kind)), std::move(parts)), seen_};
  }

  Rows operator()(const Lateral& lateral) {
    Rows rows{Make(fmt::format("lateral {}", lateral.keeps_unmatched),
                   {inputs_[0].id, Expr(lateral.subquery)}),
              seen_};
    for (size_t i = 0; i < lateral.columns.size(); ++i)
      rows.columns[lateral.columns[i].id()] = Make("column", {rows.id, i});
    return rows;
  }

  Rows operator()(const SetOp& set) {
    Rows rows;
    Ids pairs;
    for (const SetItem& item : set.items)
      pairs.push_back(rows.columns[item.output.id()] = Make("pair", Each(item.sources)));
    rows.id = Make(fmt::format("set {}", static_cast<int>(set.kind)),
                   {inputs_[0].id, inputs_[1].id, Bag(std::move(pairs))});
    return rows;
  }

  Rows operator()(const With&) {
    return {Make("with", {inputs_[0].id, inputs_[1].id}), inputs_[1].columns};
  }

  Rows operator()(const Ref& ref) {
    const Rows& shared = around_.shared.at(ref.name);
    Rows rows{shared.id};
    for (const Ref::Item& item : ref.items)
      rows.columns[item.output.id()] = shared.columns.at(item.source.id());
    return rows;
  }

  Rows operator()(const Aggregate& aggregate) {
    Names columns;
    for (const ProjectItem& key : aggregate.keys)
      columns[key.output.id()] = Make("key", {Expr(key.expr)});
    for (const AggregateCall& call : aggregate.calls) columns[call.output.id()] = Call(call);
    return Defining("aggregate", std::move(columns));
  }

  Rows operator()(const Window& window) {
    Names columns;
    for (const WindowCall& call : window.calls) {
      const Frame& frame = call.frame;
      const std::string kind =
          fmt::format("over {} {} {}", call.ranking ? NameOf(*call.ranking) : "",
                      static_cast<int>(frame.unit), static_cast<int>(frame.exclusion));
      columns[call.aggregate.output.id()] =
          Make(kind, {Call(call.aggregate), Bag(Each(call.partition)), Keys(call.order),
                      Bound(frame.start), Bound(frame.end)});
    }
    Rows rows = Defining("window", std::move(columns));
    rows.columns.insert(seen_.begin(), seen_.end());
    return rows;
  }

  Rows operator()(const Distinct&) {
    const auto stays_as_it_is = [](const Column& column) { return EqualMeansSame(column.type()); };
    if (!op_.input()->properties().keys.empty() &&
        std::ranges::all_of(op_.columns(), stays_as_it_is))
      return inputs_[0];
    Names columns;
    for (const Column& column : op_.columns())
      columns[column.id()] = Make("key", {seen_.at(column.id())});
    return Defining("aggregate", std::move(columns));
  }

  Rows operator()(const Sort& sort) {
    return {Make("sort", {inputs_[0].id, Keys(sort.keys)}), seen_};
  }

  Rows operator()(const Limit& limit) {
    return {Make(fmt::format("limit {} {}", limit.offset, limit.end()), {inputs_[0].id}), seen_};
  }

  // These are not looked into. Each gets a number of its own, and so equals no other operator.
  Rows operator()(const Recursive&) { return ByPosition(Unique()); }
  Rows operator()(const Unnest&) { return ByPosition(Unique()); }
  Rows operator()(const Promql&) { return ByPosition(Unique()); }
  Rows operator()(const Explain&) { return ByPosition(Unique()); }
  Rows operator()(const GroupRef&) { return ByPosition(Unique()); }

 private:
  OfOperator(PlanIdentities& ids, const Operator& op, Surroundings around)
      : ids_(ids), op_(op), around_(std::move(around)) {
    if (op.As<Recursive>() != nullptr) return;
    for (const OperatorPtr& input : op.inputs()) {
      const Rows& rows = inputs_.emplace_back(Number(ids, *input, around_));
      if (const auto* with = op.As<With>(); with != nullptr && inputs_.size() == 1)
        around_.shared.insert_or_assign(with->name, rows);
      // A constant from the padded side of a join is no constant above it.
      for (const auto& [column, id] : rows.columns)
        seen_[column] = op.inputs().size() == 1 ? id : Make("side", {inputs_.size(), id});
    }
  }

  Id Make(std::string what, Ids parts = {}) {
    return ids_.Intern(std::move(what), std::move(parts));
  }
  Id Unique() { return Make("unique", {ids_.ids_.size()}); }
  Id Bag(Ids parts) {
    std::ranges::sort(parts);
    return Make("bag", std::move(parts));
  }

  Rows ByPosition(Id id) {
    Rows rows{id};
    for (const Column& column : op_.columns()) {
      const size_t position = rows.columns.size();
      rows.columns[column.id()] = Make("column", {id, position});
    }
    return rows;
  }

  // The rows of an operator that computes these columns from all of its input.
  Rows Defining(std::string what, Names columns) {
    Ids all;
    for (const auto& [column, id] : columns) all.push_back(id);
    Rows rows{Make(std::move(what), {inputs_[0].id, Bag(std::move(all))}), std::move(columns)};
    for (auto& [column, id] : rows.columns) id = Make("result", {rows.id, id});
    return rows;
  }

  Ids Each(std::span<const ScalarExpr> exprs) {
    Ids ids;
    for (const ScalarExpr& expr : exprs) ids.push_back(Expr(expr));
    return ids;
  }
  Id Optional(const std::optional<ScalarExpr>& expr) { return expr ? Expr(*expr) : Make("none"); }
  Id Bound(const FrameBound& bound) {
    return Make("bound", {static_cast<Id>(bound.edge), Optional(bound.offset)});
  }
  Id Keys(std::span<const SortKey> keys) {
    Ids ids;
    for (const SortKey& key : keys)
      ids.push_back(
          Make(fmt::format("by {} {}", key.descending, key.nulls_first), {Expr(key.expr)}));
    return Make("keys", std::move(ids));
  }
  Id Call(const AggregateCall& call) {
    return Make(
        fmt::format("call {} {}", static_cast<int>(call.function), call.distinct),
        {Expr(call.argument), Optional(call.second), Optional(call.filter), Keys(call.order)});
  }

  Id Read(const expr::ColumnRef& ref) const {
    return (ref.outer_depth > 0 ? around_.outer : seen_).at(ref.column.id());
  }

  Id Subquery(const expr::Subquery& subquery, const ScalarExpr& expr) {
    const Subplan& subplan = *subquery.plan;
    Surroundings inside{.shared = around_.shared};
    for (const auto& [column, depth] : subplan.correlation)
      inside.outer[column.id()] = Make("outer", {Read({column, depth - 1})});
    Ids parts = {NumberWhole(ids_, *subplan.root, inside)};
    if (subplan.kind == SubqueryKind::kIn) parts.push_back(Expr(expr.arg(0)));
    return Make(fmt::format("subquery {} {} {} {}", static_cast<int>(subplan.kind),
                            subquery.negated, SymbolOf(subquery.op), subplan.is_correlated()),
                std::move(parts));
  }

  Id Expr(const ScalarExpr& expr) {
    const auto node = [&](const auto& fields, Ids args) {
      return Make(fmt::format("{} {} {}", expr.payload().index(), fields, NameOf(expr.type())),
                  std::move(args));
    };
    return std::visit(
        Overloaded{
            [&](const expr::ColumnRef& ref) { return Read(ref); },
            [&](const expr::Subquery& subquery) { return Subquery(subquery, expr); },
            [&](const expr::Literal& literal) {
              return node(PrintCell(literal.value, expr.type()), {});
            },
            [&](const expr::Cast& cast) {
              return node(fmt::format("{} {}", NameOf(cast.target), cast.tries), Each(expr.args()));
            },
            [&](const expr::Application& call) {
              return node(call.function->name, Each(expr.args()));
            },
            [&](const expr::Compare& compare) {
              const Ids args = Each(expr.args());
              return args[0] <= args[1] ? node(SymbolOf(compare.op), args)
                                        : node(SymbolOf(Mirrored(compare.op)), {args[1], args[0]});
            },
            [&](const expr::Connective& connective) {
              return node(connective.decisive, {Bag(Each(expr.args()))});
            },
            [&](const expr::IsNull& test) { return node(test.negated, Each(expr.args())); },
            [&](const expr::IsDistinct& test) {
              return node(test.negated, {Bag(Each(expr.args()))});
            },
            [&](const expr::InList& list) { return node(list.negated, Each(expr.args())); },
            [&](const expr::Fieldless&) { return node("", Each(expr.args())); },
            [&](const expr::ForEachItem&) { return Unique(); },
        },
        expr.payload());
  }

  PlanIdentities& ids_;
  const Operator& op_;
  Surroundings around_;
  std::vector<Rows> inputs_;
  Names seen_;  // The columns of the inputs.
};

size_t PlanIdentities::Of(const Operator& root) { return OfOperator::NumberWhole(*this, root, {}); }

PlanIdentities::Id PlanIdentities::Intern(std::string what, Ids parts) {
  return ids_.try_emplace({std::move(what), std::move(parts)}, ids_.size()).first->second;
}

}  // namespace qe::prover
