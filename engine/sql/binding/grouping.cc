// Grouping sets are one Aggregate. Its input is joined with the numbers of the sets, and a key is
// NULL in the sets that lack it.
#include "engine/sql/binding/grouping.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/plan/model/find_column.h"
#include "engine/plan/model/references.h"
#include "engine/plan/model/subplan.h"
#include "engine/sql/binding/unnest_binder.h"

namespace qe::sql {
namespace {

void RequireFewSets(size_t count, Span span) {
  if (count > kMaxGroupingSets)
    Fail(ErrorCategory::kLimit, span, "a query may have at most {} grouping sets",
         kMaxGroupingSets);
}

bool Has(const std::vector<size_t>& set, size_t key) { return std::ranges::count(set, key) > 0; }

}  // namespace

void Grouping::Bind(const std::vector<Expr>& group_by, BindKey bind_key) {
  sets_ = SetsOfList(group_by, bind_key, calls_.select.span);
  if (sets_.size() == 1) return;
  set_number_ = context_.columns.New("", "grouping_set", kBigint);
  for (size_t key = 0; key < keys_.size(); ++key) {
    const bool everywhere =
        std::ranges::all_of(sets_, [&](const Set& set) { return Has(set, key); });
    if (!everywhere && keys_[key].passes_through())
      keys_[key].output = context_.columns.Like(keys_[key].output);
  }
}

size_t Grouping::AddKey(const ScalarExpr& expr, std::string name) {
  const size_t index = std::ranges::find(keys_, expr, &ProjectItem::expr) - keys_.begin();
  if (index < keys_.size()) return index;
  keys_.push_back({AsKey(expr).AsColumn() != nullptr
                       ? *expr.AsColumn()
                       : context_.columns.New("", std::move(name), expr.type()),
                   expr});
  return index;
}

// Every way to take one set from each element.
Grouping::Sets Grouping::SetsOfList(std::span<const Expr> elements, BindKey bind_key, Span span) {
  Sets product = {{}};
  for (const Expr& element : elements) {
    const Sets factor = SetsOf(element, bind_key);
    RequireFewSets(product.size() * factor.size(), span);
    Sets next;
    for (const Set& left : product) {
      for (const Set& right : factor) {
        Set& both = next.emplace_back(left);
        both.insert(both.end(), right.begin(), right.end());
      }
    }
    product = std::move(next);
  }
  return product;
}

Grouping::Sets Grouping::SetsOf(const Expr& element, BindKey bind_key) {
  if (element.kind != ExprKind::kGroupingSet) {
    auto [expr, name] = bind_key(element);
    const auto refuse = [&](bool (Grouping::*test)(const Column&) const, std::string_view what) {
      if (AnyColumn(expr, [&](const Column& column) { return (this->*test)(column); }))
        Fail(ErrorCategory::kBind, element.span, "{} is not allowed in GROUP BY", what);
    };
    refuse(&Grouping::IsAggregateOutput, "an aggregate");
    refuse(&Grouping::IsWindowOutput, "a window function");
    return {{AddKey(expr, std::move(name))}};
  }
  if (element.text.empty()) return SetsOfList(element.args, bind_key, element.span);
  Sets sets;
  if (element.text != "GROUPING SETS") sets = {{}};
  for (const Expr& arg : element.args) {
    const Sets inner = SetsOf(arg, bind_key);
    if (element.text == "GROUPING SETS") {
      sets.insert(sets.end(), inner.begin(), inner.end());
    } else {
      if (inner.size() != 1)
        Fail(ErrorCategory::kBind, arg.span, "{} takes only keys, and lists of keys", element.text);
      // ROLLUP extends its longest set, and CUBE every set.
      Sets longer(sets.begin(), element.text == "CUBE" ? sets.end() : sets.begin() + 1);
      for (Set& set : longer) set.insert(set.end(), inner[0].begin(), inner[0].end());
      sets.insert(sets.begin(), longer.begin(), longer.end());
    }
    RequireFewSets(sets.size(), element.span);
  }
  return sets;
}

bool Grouping::IsAggregateOutput(const Column& column) const {
  const auto id_of = [](const AggregateCall& call) { return call.output.id(); };
  return FindColumnIn(calls_.aggregates, column.id(), id_of) != nullptr ||
         std::ranges::count(calls_.groupings, column, &GroupingCall::output) > 0;
}

bool Grouping::IsWindowOutput(const Column& column) const {
  const auto output = [](const WindowCall& call) { return call.aggregate.output; };
  return std::ranges::count(calls_.windows, column, output) > 0;
}

std::vector<UnnestCall> Grouping::TakeUnnestsOfKeys() {
  std::vector<ScalarExpr> keys;
  std::ranges::transform(keys_, std::back_inserter(keys), &ProjectItem::expr);
  std::vector<UnnestCall> taken = TakeUnnestsOf(std::move(keys), calls_.unnests);
  for (const UnnestCall& call : taken) {
    if (AnyColumn(call.list.expr, [&](const Column& column) {
          return IsAggregateOutput(column) || IsWindowOutput(column);
        }))
      Fail(ErrorCategory::kBind, call.list.expr.span(), "an aggregate is not allowed in GROUP BY");
  }
  return taken;
}

ScalarExpr Grouping::OverGroups(const ScalarExpr& expr) {
  // An outer column is a constant here, and a subquery's arguments must stay its correlation.
  if (expr.As<expr::ColumnRef>() != nullptr && expr.AsColumn() == nullptr) return expr;
  const bool may_be_key = set_number_ ? expr.AsColumn() != nullptr || calls_.IsWritten(expr)
                                      : expr.AsLiteral() == nullptr;
  const auto key = std::ranges::find(keys_, expr, &ProjectItem::expr);
  if (may_be_key && key != keys_.end()) return MakeColumnRef(key->output, expr.span());
  if (const Column* column = expr.AsColumn()) return OverGroups(*column, expr.span());
  const auto* subquery = expr.As<expr::Subquery>();
  if (subquery == nullptr)
    return MapArgs(expr, [&](const ScalarExpr& arg) { return OverGroups(arg); });

  const bool has_operand = subquery->plan->kind == SubqueryKind::kIn;
  const ScalarExpr correlated = MapReferences(
      MakeSubquery(*subquery, has_operand ? std::optional(MakeBoolean(true)) : std::nullopt,
                   expr.span()),
      [&](const expr::ColumnRef& ref) {
        if (ref.outer_depth > 0) return ref;
        return *OverGroups(MakeColumnRef(ref.column, expr.arg(expr.args().size() - 1).span()))
                    .As<expr::ColumnRef>();
      });
  return MakeSubquery(*correlated.As<expr::Subquery>(),
                      has_operand ? std::optional(OverGroups(expr.arg(0))) : std::nullopt,
                      expr.span());
}

// Handles a column that is not a grouping key.
ScalarExpr Grouping::OverGroups(const Column& column, Span span) {
  const auto grouping = std::ranges::find(calls_.groupings, column, &GroupingCall::output);
  if (grouping != calls_.groupings.end()) return ValueOf(*grouping, span);
  const auto defines_it = [&](const UnnestCall& call) { return call.list.output == column; };
  if (IsAggregateOutput(column) || IsWindowOutput(column) ||
      std::ranges::any_of(calls_.unnests, defines_it))
    return MakeColumnRef(column, span);
  if (column == calls_.row_number) {
    // Above GROUP BY, random() uses the number of the group's first row.
    if (!first_row_) {
      first_row_ = context_.columns.Like(column);
      calls_.aggregates.push_back(
          {*first_row_, AggregateFunction::kMin, MakeColumnRef(column), span});
    }
    return MakeCoalesce({MakeColumnRef(*first_row_, span), MakeInteger(0)});
  }
  const auto is_key = [&](const Column& part) {
    return std::ranges::count(keys_, part, &ProjectItem::output) > 0;
  };
  const auto decides = [&](const DeclaredKey& key) {
    return std::ranges::count(key.decided, column) > 0 && std::ranges::all_of(key.parts, is_key);
  };
  const auto begins_deciding_key = [&](const ProjectItem& key) {
    return std::ranges::any_of(context_.keys.StartingWith(key.output.id()), decides);
  };
  if (set_number_ || std::ranges::none_of(keys_, begins_deciding_key)) {
    Fail(ErrorCategory::kBind, span, "column '{}' must be in GROUP BY or inside an aggregate",
         column.QualifiedName());
  }
  // The keys decide it, so as one more key it splits no group.
  keys_.push_back(ProjectItem::PassThrough(column));
  return MakeColumnRef(column, span);
}

ScalarExpr Grouping::InSets(absl::FunctionRef<bool(const Set&)> test, Span span) const {
  std::vector<ScalarExpr> args = {MakeColumnRef(*set_number_, span)};
  for (size_t number = 0; number < sets_.size(); ++number) {
    if (test(sets_[number])) args.push_back(MakeInteger(number));
  }
  return MakeCondition(expr::InList{false}, std::move(args), span);
}

// A bit for each argument, set where the group's set lacks that key.
ScalarExpr Grouping::ValueOf(const GroupingCall& call, Span span) const {
  std::vector<int64_t> values(sets_.size());
  for (const ScalarExpr& argument : call.keys) {
    const size_t key = std::ranges::find(keys_, argument, &ProjectItem::expr) - keys_.begin();
    if (key == keys_.size())
      Fail(ErrorCategory::kBind, argument.span(), "GROUPING takes only the keys of GROUP BY");
    for (size_t number = 0; number < sets_.size(); ++number) {
      values[number] = values[number] * 2 + (set_number_ && !Has(sets_[number], key) ? 1 : 0);
    }
  }
  if (!set_number_) return MakeInteger(0, span);
  std::vector<ScalarExpr> branches;
  for (size_t number = 0; number + 1 < sets_.size(); ++number) {
    branches.push_back(MakeCondition(expr::Compare{CompareOp::kEqual},
                                     {MakeColumnRef(*set_number_, span), MakeInteger(number)},
                                     span));
    branches.push_back(MakeInteger(values[number]));
  }
  branches.push_back(MakeInteger(values.back()));
  return {expr::Case{}, std::move(branches), kBigint, span};
}

OperatorPtr Grouping::RepeatedForSets(OperatorPtr input, Aggregate& aggregate, Span span) {
  Values numbers{{*set_number_}};
  for (size_t number = 0; number < sets_.size(); ++number)
    numbers.rows.push_back({MakeInteger(number)});
  const OperatorPtr sets = MakeBound(std::move(numbers), {}, span);
  for (size_t key = 0; key < keys_.size(); ++key) {
    const auto has_key = [&](const Set& set) { return Has(set, key); };
    if (!std::ranges::all_of(sets_, has_key))
      aggregate.keys[key].expr = MakeIf(InSets(has_key, span), aggregate.keys[key].expr);
  }
  aggregate.keys.push_back(ProjectItem::PassThrough(*set_number_));
  if (std::ranges::none_of(sets_, &Set::empty))
    return MakeBound(Join{JoinKind::kInner}, {std::move(input), sets}, span);

  // An empty set has its group even without input. A FULL join then makes up a row for it, which
  // the aggregates leave out.
  const Column marker = context_.columns.New("", "is_input", kBoolean);
  const ScalarExpr is_input = MakeColumnRef(marker, span);
  Project marked{PassThrough(input->columns())};
  marked.items.push_back({marker, MakeBoolean(true)});
  for (AggregateCall& call : aggregate.calls)
    call.filter = call.filter ? MakeIf(is_input, *call.filter) : is_input;
  const OperatorPtr joined = MakeBound(
      Join{JoinKind::kFull}, {MakeBound(std::move(marked), {std::move(input)}, span), sets}, span);
  const ScalarExpr in_empty_set = InSets([](const Set& set) { return set.empty(); }, span);
  return MakeBound(Filter{{{MakeConnective(expr::kOr, {is_input, in_empty_set}, span)}}}, {joined},
                   span);
}

OperatorPtr Grouping::Aggregated(OperatorPtr input, Span span) {
  Aggregate aggregate{keys_, calls_.aggregates};
  for (ProjectItem& key : aggregate.keys) {
    if (!key.passes_through()) key.expr = AsKey(key.expr);
  }
  if (set_number_) input = RepeatedForSets(std::move(input), aggregate, span);
  return MakeBound(std::move(aggregate), {std::move(input)}, span);
}

}  // namespace qe::sql
