// A SELECT becomes  FROM -> Filter -> Aggregate -> Filter -> Window -> Project -> Distinct -> Sort
// -> Limit.
#include "engine/sql/select_binder.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>
#include <utility>

#include "engine/base/error.h"
#include "engine/plan/order.h"
#include "engine/plan/validator.h"
#include "engine/sql/binder.h"
#include "engine/sql/from_binder.h"

namespace qe::sql {
namespace {

// A column of the result, before it has an id.
struct Output {
  ScalarExpr expr;
  std::string binding;
  std::string name;
  bool from_star = false;

  std::string Heading() const { return binding.empty() ? name : binding + '.' + name; }
};

class SelectBinder {
 public:
  SelectBinder(const Select& select, BindContext& context, Scope::Enclosing enclosing)
      : select_(select),
        context_(context),
        scope_(enclosing),
        plan_(BindFrom(select, context, scope_)) {}

  OperatorPtr Bind(const BindOptions& options) {
    if (select_.where) Push(Filter{Binder({"WHERE"}).BindPredicate(*select_.where)});
    for (const SelectItem& item : select_.items) BindItem(item);
    NameOutputs(options);
    for (const Expr& key : select_.group_by) BindGroupKey(key);
    const Clause having_clause{"HAVING", &aggregate_.calls, select_.items};
    const Predicate having =
        select_.having ? Binder(having_clause).BindPredicate(*select_.having) : Predicate{};
    std::vector<size_t> sorted_outputs;
    sorted_outputs.reserve(select_.order_by.size());
    for (const OrderItem& item : select_.order_by)
      sorted_outputs.push_back(BindOrderKey(item.expr));

    if (select_.having || !aggregate_.keys.empty() || !aggregate_.calls.empty())
      PushAggregate(having);
    if (!window_.calls.empty()) Push(window_);
    PushResultShaping(sorted_outputs);
    if (select_.explain) Push(Explain{context_.mint.New("", "plan", kVarchar)});
    return plan_;
  }

 private:
  ExprBinder Binder(Clause clause) { return {scope_, context_, clause}; }

  void Push(Operator::Payload payload, Order order = Order::kArbitrary) {
    plan_ = MakeOperator(std::move(payload), {plan_}, select_.span, order);
  }

  void BindItem(const SelectItem& item) {
    if (item.expr.kind == ExprKind::kStar) {
      for (const Column& column : scope_.Expand(item.expr)) {
        outputs_.push_back({MakeColumnRef(column, item.expr.span), "", column.name(), true});
      }
      return;
    }
    const ExprBinder binder = Binder({"SELECT", &aggregate_.calls, {}, &window_.calls});
    Output output{binder.Bind(item.expr)};
    if (item.alias) {
      output.name = item.alias->text;
    } else if (item.expr.kind == ExprKind::kColumn && item.expr.names.size() > 1) {
      const Column& column = output.expr.As<expr::ColumnRef>()->column;
      output.binding = column.binding();
      output.name = column.name();
    } else {
      output.name = binder.Spell(item.expr);
    }
    outputs_.push_back(std::move(output));
  }

  void NameOutputs(const BindOptions& options) {
    std::map<std::string, int> uses;
    for (const Output& output : outputs_) ++uses[output.Heading()];
    std::set<std::string> taken;
    for (Output& output : outputs_) {
      if (output.from_star && uses[output.name] > 1)
        output.binding = output.expr.AsColumn()->binding();
      headings_.push_back(output.Heading());
      if (!taken.insert(headings_.back()).second && !options.allow_repeated_output_names) {
        throw Error(ErrorCategory::kBind,
                    fmt::format("duplicate output name '{}'", headings_.back()), output.expr.span(),
                    "give one of them another name with AS");
      }
    }
  }

  // The output that a key such as the 2 of ORDER BY 2 stands for.
  std::optional<size_t> PositionOf(const Expr& key) const {
    if (key.kind != ExprKind::kNumber) return std::nullopt;
    size_t position = 0;
    const char* end = key.text.data() + key.text.size();
    if (std::from_chars(key.text.data(), end, position).ptr != end || position < 1 ||
        position > headings_.size()) {
      Fail(ErrorCategory::kBind, key.span, "position {} is not in the select list", key.text);
    }
    return position - 1;
  }

  bool IsAggregateOutput(const Column& column) const {
    return std::ranges::count(aggregate_.calls, column, &AggregateCall::output) > 0;
  }

  bool IsWindowOutput(const Column& column) const {
    const auto output = [](const WindowCall& call) { return call.aggregate.output; };
    return std::ranges::count(window_.calls, column, output) > 0;
  }

  void BindGroupKey(const Expr& key) {
    const ExprBinder binder = Binder({"GROUP BY", nullptr, select_.items});
    const std::optional<size_t> position = PositionOf(key);
    const ScalarExpr expr = position ? outputs_[*position].expr : binder.Bind(key);
    if (AnyColumn(expr, [&](const Column& column) { return IsAggregateOutput(column); })) {
      Fail(ErrorCategory::kBind, key.span, "an aggregate is not allowed in GROUP BY");
    }
    if (AnyColumn(expr, [&](const Column& column) { return IsWindowOutput(column); })) {
      Fail(ErrorCategory::kBind, key.span, "a window function is not allowed in GROUP BY");
    }
    if (std::ranges::count(aggregate_.keys, expr, &ProjectItem::expr) > 0) return;
    const Column* column = expr.AsColumn();
    aggregate_.keys.push_back(
        {column != nullptr
             ? *column
             : context_.mint.New("", position ? headings_[*position] : binder.Spell(key),
                                 expr.type()),
         expr});
  }

  // The output to sort by. A key that is not selected becomes a hidden one, after the others.
  size_t BindOrderKey(const Expr& key) {
    if (const std::optional<size_t> position = PositionOf(key)) return *position;
    if (key.kind == ExprKind::kColumn && key.names.size() == 1 &&
        !MatchName(key.names[0].text, key.names[0].quoted, headings_).empty()) {
      return ResolveName(key.names[0], headings_, "output name");
    }
    const ExprBinder binder =
        Binder({"ORDER BY", &aggregate_.calls, select_.items, &window_.calls});
    const ScalarExpr expr = binder.Bind(key);
    const size_t index = std::ranges::find(outputs_, expr, &Output::expr) - outputs_.begin();
    if (index < outputs_.size()) return index;
    if (select_.distinct) {
      Fail(ErrorCategory::kBind, key.span,
           "with SELECT DISTINCT, an ORDER BY key must be in the select list");
    }
    const Column* column = expr.AsColumn();
    outputs_.push_back(column != nullptr ? Output{expr, column->binding(), column->name()}
                                         : Output{expr, "", binder.Spell(key)});
    return index;
  }

  // `expr` over the Aggregate's outputs, in place of its inputs.
  ScalarExpr OverGroups(const ScalarExpr& expr) const {
    // An outer column is a constant here, and a subquery's arguments must stay its correlation.
    if (expr.As<expr::ColumnRef>() != nullptr && expr.AsColumn() == nullptr) return expr;
    const auto key = std::ranges::find(aggregate_.keys, expr, &ProjectItem::expr);
    if (key != aggregate_.keys.end()) return MakeColumnRef(key->output, expr.span());
    if (const Column* column = expr.AsColumn();
        column != nullptr && !IsAggregateOutput(*column) && !IsWindowOutput(*column)) {
      Fail(ErrorCategory::kBind, expr.span(),
           "column '{}' must be in GROUP BY or inside an aggregate", column->QualifiedName());
    }
    return MapArgs(expr, [&](const ScalarExpr& arg) { return OverGroups(arg); });
  }

  void PushAggregate(const Predicate& having) {
    for (Output& output : outputs_) output.expr = OverGroups(output.expr);
    const auto over_groups = [&](const ScalarExpr& expr) { return OverGroups(expr); };
    window_ = std::get<Window>(MapExprs(window_, over_groups));
    Push(aggregate_);
    if (select_.having) Push(MapExprs(Filter{having}, over_groups));
  }

  void PushResultShaping(const std::vector<size_t>& sorted_outputs) {
    Project project;
    for (const Output& output : outputs_) {
      project.items.push_back(
          {context_.mint.New(output.binding, output.name, output.expr.type()), output.expr});
    }
    Push(project);
    if (select_.distinct) Push(Distinct{});

    Sort sort;
    for (const OrderItem& item : select_.order_by) {
      const Column& column = project.items[sorted_outputs[sort.keys.size()]].output;
      sort.keys.push_back(SortKeyOf(item, MakeColumnRef(column, item.expr.span)));
    }
    const Order order = sort.keys.empty() ? Order::kArbitrary : Order::kRequired;
    if (!sort.keys.empty()) Push(std::move(sort), order);
    if (select_.limit || select_.offset)
      Push(Limit{select_.limit, select_.offset.value_or(0)}, order);

    if (outputs_.size() == headings_.size()) return;
    Project visible;
    for (size_t i = 0; i < headings_.size(); ++i) {
      visible.items.push_back(ProjectItem::PassThrough(project.items[i].output));
    }
    Push(std::move(visible), order);
  }

  const Select& select_;
  BindContext& context_;
  Scope scope_;
  OperatorPtr plan_;
  std::vector<Output> outputs_;
  std::vector<std::string> headings_;  // Of the outputs that are not hidden.
  Aggregate aggregate_;
  Window window_;
};

}  // namespace

OperatorPtr BindSubselect(const Select& select, BindContext& context, Scope::Enclosing enclosing) {
  return SelectBinder(select, context, enclosing).Bind({.allow_repeated_output_names = true});
}

Plan BindSelect(const Select& select, Catalog& catalog, const BindOptions& options) {
  BindContext context{catalog};
  const OperatorPtr root = SelectBinder(select, context, {}).Bind(options);
  Validate(*root);
  return {PinObservedOrder(root), Stage::kBound};
}

}  // namespace qe::sql
