// A SELECT becomes  FROM -> Filter -> Aggregate -> Filter -> Window -> Filter -> Unnest ->
// Project -> Distinct -> Sort -> Limit.
#include "engine/sql/binding/select_binder.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

#include "engine/base/error.h"
#include "engine/sql/binding/column_patterns.h"
#include "engine/sql/binding/grouping.h"
#include "engine/sql/binding/sample_binder.h"
#include "engine/sql/binding/unnest_binder.h"

namespace qe::sql {
namespace {

// A column of the result, before it has an id.
struct Output {
  ScalarExpr expr;
  std::string name;
  std::string binding;  // Of the column that it shows, which an enclosing query may know it by.
  bool shows_binding = false;
  bool from_star = false;

  std::string Heading() const {
    return shows_binding && !binding.empty() ? binding + '.' + name : name;
  }
};

class SelectBinder {
 public:
  SelectBinder(const Select& select, Relation input, BindContext& context,
               Scope::Enclosing enclosing)
      : select_(select),
        context_(context),
        scope_(std::move(input.fields), enclosing),
        plan_(std::move(input.plan)),
        calls_(select),
        grouping_(context, calls_) {}

  Relation Bind() {
    const Predicate where = BindCondition(select_.where, {"WHERE", &calls_});
    for (const SelectItem& item : select_.items) BindItem(item);
    NameOutputs();
    grouping_.Bind(select_.group_by_all ? PositionsOfKeys() : select_.group_by,
                   [&](const Expr& key) { return BindGroupKey(key); });
    Predicate having = BindCondition(
        select_.having,
        {.name = "HAVING", .calls = &calls_, .takes_aggregates = true, .sees_aliases = true});
    Predicate qualify = BindCondition(select_.qualify, Last("QUALIFY"));
    for (const Expr& key : select_.distinct_on)
      distinct_outputs_.push_back(BindOrderKey(key, "DISTINCT ON"));
    BindOrderBy();

    PushWhere(where);
    if (select_.having || select_.group_by_all || !select_.group_by.empty() ||
        !calls_.aggregates.empty() || !calls_.groupings.empty()) {
      PushAggregate(having, qualify);
    }
    if (!calls_.windows.empty()) Push(Window{calls_.windows});
    PushFilter(qualify);
    plan_ = PushUnnests(plan_, calls_.unnests, select_.span);
    return PushResultShaping();
  }

 private:
  ExprBinder Binder(Clause clause) { return {scope_, context_, clause}; }

  // A clause that comes after the windows.
  Clause Last(std::string_view name, bool sees_aliases = true) {
    return {.name = name,
            .calls = &calls_,
            .takes_aggregates = true,
            .takes_windows = true,
            .sees_aliases = sees_aliases};
  }

  ExprBinder BinderOfItem(const SelectItem& item) {
    Clause clause = Last("SELECT", false);
    clause.items_before = &item - select_.items.data();
    clause.unnest_depth = 0;
    return Binder(clause);
  }

  Predicate BindCondition(const std::optional<Expr>& condition, Clause clause) {
    return condition ? Binder(clause).BindPredicate(*condition) : Predicate{};
  }

  void Push(Operator::Payload payload, Order order = Order::kArbitrary) {
    plan_ = MakeBound(std::move(payload), {plan_}, select_.span, order);
  }

  void PushFilter(const Predicate& predicate) {
    if (!predicate.conjuncts.empty()) Push(Filter{predicate});
  }

  void BindStar(const SelectItem& item) {
    const std::vector<Field> fields = scope_.Expand(item.expr);
    std::vector<Output> outputs;
    outputs.reserve(fields.size());
    for (const Field& field : fields) {
      outputs.push_back({.expr = context_.columns.Read(field.column, item.expr.span),
                         .name = field.name,
                         .binding = field.binding,
                         .from_star = true});
    }
    for (const SelectItem& replacement : item.replacements) {
      outputs[ResolveField(*replacement.alias, fields)].expr =
          BinderOfItem(item).Bind(replacement.expr);
    }
    for (const auto& [from, to] : item.renamings) {
      Output& output = outputs[ResolveField(from, fields)];
      if (!output.from_star)
        Fail(ErrorCategory::kBind, from.span, "column '{}' is renamed twice", from.text);
      output = {output.expr, to.text};
    }
    std::vector<bool> excluded(fields.size());
    for (const Name& name : item.excluded) excluded[ResolveField(name, fields)] = true;
    for (size_t i = 0; i < fields.size(); ++i) {
      if (!excluded[i]) outputs_.push_back(std::move(outputs[i]));
    }
  }

  // A field whose name is taken shows what it came from.
  void AddFields(const SelectItem& item, const std::vector<NamedValue>& fields) {
    if (!item.excluded.empty() || !item.replacements.empty() || !item.renamings.empty())
      FailUnsupported(item.expr.span, "EXCLUDE, REPLACE or RENAME after a struct's fields");
    const bool is_star = item.expr.kind == ExprKind::kStar;
    const std::string whole =
        is_star ? item.expr.names[0].text : BinderOfItem(item).Spell(item.expr);
    for (const auto& [name, value] : fields)
      outputs_.push_back({.expr = value, .name = name, .binding = whole, .from_star = true});
  }

  void BindItem(const SelectItem& item) {
    const ExprBinder binder = BinderOfItem(item);
    const std::vector<NamedValue> spread = BindSpreadItem(binder, item.expr);
    if (!spread.empty() && !spread[0].name.empty()) return AddFields(item, spread);
    if (item.expr.kind == ExprKind::kStar) return BindStar(item);
    Output output{spread.empty() ? binder.Bind(item.expr) : spread[0].value};
    calls_.NoteWritten(output.expr);
    if (item.alias) {
      output.name = item.alias->text;
    } else if (item.expr.kind == ExprKind::kColumn && scope_.Find(item.expr)) {
      const Field& field = *scope_.Resolve(item.expr).field;
      output = {output.expr, field.name, field.binding, item.expr.names.size() > 1};
    } else if (item.expr.kind == ExprKind::kField ||
               (item.expr.kind == ExprKind::kColumn && item.expr.names.size() > 1)) {
      // The field s.a is called a, as the column t.a is.
      const std::string whole =
          item.expr.args.empty() ? item.expr.names[0].text : binder.Spell(item.expr.args[0]);
      output = {output.expr, item.expr.names.back().text, whole, true};
    } else {
      output.name = binder.Spell(item.expr);
    }
    outputs_.push_back(std::move(output));
  }

  void NameOutputs() {
    if (outputs_.empty())
      Fail(ErrorCategory::kBind, select_.span, "the select list has no columns left");
    std::map<std::string, int> uses;
    for (const Output& output : outputs_) ++uses[output.Heading()];
    for (Output& output : outputs_) {
      output.shows_binding |= output.from_star && uses[output.name] > 1;
      headings_.push_back(output.Heading());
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

  // For GROUP BY ALL: the outputs that are neither constant nor hold an aggregate or window.
  std::vector<Expr> PositionsOfKeys() const {
    const auto is_computed_later = [&](const Column& column) {
      return grouping_.IsAggregateOutput(column) || grouping_.IsWindowOutput(column);
    };
    std::vector<Expr> positions;
    for (size_t i = 0; i < outputs_.size(); ++i) {
      const ScalarExpr& expr = outputs_[i].expr;
      if (ReadsColumns(expr) && !AnyColumn(expr, is_computed_later))
        positions.push_back({ExprKind::kNumber, expr.span(), std::to_string(i + 1)});
    }
    return positions;
  }

  std::pair<ScalarExpr, std::string> BindGroupKey(const Expr& key) {
    if (const std::optional<size_t> position = PositionOf(key))
      return {outputs_[*position].expr, headings_[*position]};
    const ExprBinder binder =
        Binder({.name = "GROUP BY", .calls = &calls_, .sees_aliases = true, .unnest_depth = 0});
    return {binder.Bind(key), binder.Spell(key)};
  }

  // The output that a bare name in ORDER BY means, if any. Several count as one if they agree.
  std::optional<size_t> OutputNamed(const Expr& key) const {
    if (key.kind != ExprKind::kColumn || key.names.size() > 1) return std::nullopt;
    const Name& name = key.names[0];
    std::vector<std::string> names = headings_;
    // The a of t.a, unless that could also be another table's.
    if (MatchName(name.text, name.quoted, names).empty())
      std::ranges::transform(outputs_.begin(), outputs_.begin() + names.size(), names.begin(),
                             &Output::name);
    const std::vector<size_t> matches = MatchName(name.text, name.quoted, names);
    if (matches.empty()) return std::nullopt;
    const auto agrees = [&](size_t match) {
      return outputs_[match].expr == outputs_[matches[0]].expr;
    };
    return std::ranges::all_of(matches, agrees) ? matches[0]
                                                : ResolveName(name, names, "output name");
  }

  // The output to sort by. A key that is not selected becomes a hidden one, after the others.
  size_t BindOrderKey(const Expr& key, std::string_view clause) {
    if (const std::optional<size_t> position = PositionOf(key)) return *position;
    if (const std::optional<size_t> named = OutputNamed(key)) return *named;
    Clause last = Last(clause);
    last.unnest_depth = 0;
    const ExprBinder binder = Binder(last);
    const ScalarExpr expr = binder.Bind(key);
    const size_t index = std::ranges::find(outputs_, expr, &Output::expr) - outputs_.begin();
    if (index < outputs_.size()) return index;
    if (select_.distinct) {
      Fail(ErrorCategory::kBind, key.span,
           "with SELECT DISTINCT, an ORDER BY key must be in the select list");
    }
    const Column* column = expr.AsColumn();
    outputs_.push_back(column != nullptr ? Output{expr, column->name(), column->binding(), true}
                                         : Output{expr, binder.Spell(key)});
    return index;
  }

  void BindOrderBy() {
    if (select_.orders_by_all()) {
      for (size_t i = 0; i < headings_.size(); ++i)
        sorted_outputs_.emplace_back(i, select_.order_by.data());
      return;
    }
    for (const OrderItem& item : select_.order_by)
      sorted_outputs_.emplace_back(BindOrderKey(item.expr, "ORDER BY"), &item);
  }

  // Rows are numbered for random() after the other conjuncts, which can then still become joins.
  void PushWhere(const Predicate& where) {
    if (!calls_.row_number) return PushFilter(where);
    Predicate before;
    Predicate after;
    for (const ScalarExpr& conjunct : where.conjuncts) {
      const bool draws =
          AnyColumn(conjunct, [&](const Column& column) { return column == calls_.row_number; });
      (draws ? after : before).conjuncts.push_back(conjunct);
    }
    PushFilter(before);
    Push(Window{{MakeRankingCall(Ranking::kRowNumber, *calls_.row_number, select_.span)}});
    PushFilter(after);
  }

  void PushAggregate(Predicate& having, Predicate& qualify) {
    const auto over_groups = [&](const ScalarExpr& expr) { return grouping_.OverGroups(expr); };
    // A key may be an item of a list. Any other UNNEST comes after the groups.
    plan_ = PushUnnests(plan_, grouping_.TakeUnnestsOfKeys(), select_.span);
    for (UnnestCall& call : calls_.unnests) call.list.expr = over_groups(call.list.expr);
    for (Output& output : outputs_) output.expr = over_groups(output.expr);
    calls_.windows = std::get<Window>(MapExprs(Window{calls_.windows}, over_groups)).calls;
    for (Predicate* predicate : {&having, &qualify})
      std::ranges::transform(predicate->conjuncts, predicate->conjuncts.begin(), over_groups);
    plan_ = grouping_.Aggregated(plan_, select_.span);
    PushFilter(having);
  }

  // The first row, in the query's order, of those that agree in the keys.
  void PushDistinctOn(const Project& project, const std::vector<SortKey>& order) {
    const Column place = context_.columns.New("", "place", kBigint);
    WindowCall call = MakeRankingCall(Ranking::kRowNumber, place, select_.span);
    for (const size_t output : distinct_outputs_)
      call.partition.push_back(MakeColumnRef(project.items[output].output));
    call.order = order;
    Push(Window{{std::move(call)}});
    PushFilter({{MakeCondition(expr::Compare{CompareOp::kEqual},
                               {MakeColumnRef(place), MakeInteger(1)}, select_.span)}});
  }

  std::optional<uint64_t> BindCount(const std::optional<Expr>& count, std::string_view clause) {
    const std::optional<int64_t> value =
        count ? Binder({clause}).BindInteger(*count, clause) : std::nullopt;
    if (value && *value < 0)
      Fail(ErrorCategory::kBind, count->span, "{} must not be negative", clause);
    return value;
  }

  // What DISTINCT compares becomes canonical. A key to sort by gets a hidden output that is.
  void MakeKeysCanonical() {
    const auto as_key = [&](size_t& index) {
      const ScalarExpr key = AsKey(outputs_[index].expr);
      if (key == outputs_[index].expr) return;
      outputs_.push_back({key, "key"});
      index = outputs_.size() - 1;
    };
    if (select_.distinct)
      for (Output& output : outputs_) output.expr = AsKey(output.expr);
    std::ranges::for_each(distinct_outputs_, as_key);
    for (auto& [index, item] : sorted_outputs_) as_key(index);
  }

  Relation PushResultShaping() {
    MakeKeysCanonical();
    Project project;
    std::vector<Field> fields;
    for (const Output& output : outputs_) {
      const Column column = context_.columns.Define(output.shows_binding ? output.binding : "",
                                                    output.name, output.expr);
      project.items.push_back({column, output.expr});
      if (fields.size() < headings_.size())
        fields.push_back({output.binding, output.name, column, output.expr.span()});
    }
    context_.keys.CarryThrough(project.items);
    Push(project);

    Sort sort;
    for (const auto& [output, item] : sorted_outputs_) {
      const Column& column = project.items[output].output;
      sort.keys.push_back(SortKeyOf(*item, MakeColumnRef(column, item->expr.span)));
    }
    if (select_.distinct) Push(Distinct{});
    if (!distinct_outputs_.empty()) PushDistinctOn(project, sort.keys);
    const Order order = sort.keys.empty() ? Order::kArbitrary : Order::kRequired;
    if (!sort.keys.empty()) Push(std::move(sort), order);
    const Limit limit{BindCount(select_.limit, "LIMIT"),
                      BindCount(select_.offset, "OFFSET").value_or(0)};
    if (limit.count || select_.offset) {
      const Span count = limit.count ? select_.limit->span : select_.offset->span;
      plan_ = MakeBound(limit, {plan_}, count, order);
    }

    if (plan_->columns().size() > fields.size())
      Push(Project{PassThrough(std::span(plan_->columns()).first(fields.size()))}, order);
    return {plan_, std::move(fields)};
  }

  const Select& select_;
  BindContext& context_;
  Scope scope_;
  OperatorPtr plan_;
  SelectCalls calls_;
  Grouping grouping_;
  std::vector<Output> outputs_;
  std::vector<std::string> headings_;  // Of the outputs that are not hidden.
  std::vector<size_t> distinct_outputs_;
  std::vector<std::pair<size_t, const OrderItem*>> sorted_outputs_;
};

}  // namespace

Relation BindClauses(const Select& select, Relation input, BindContext& context,
                     Scope::Enclosing enclosing) {
  if (select.sample != nullptr) input.plan = Sampled(input.plan, *select.sample, context);
  const Select& expanded = WithColumnsExpanded(select, input.fields, context);
  return SelectBinder(expanded, std::move(input), context, enclosing).Bind();
}

}  // namespace qe::sql
