#include "engine/sql/binding/pivot_binder.h"

#include <algorithm>
#include <set>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/plan/model/subplan.h"
#include "engine/sql/binding/coercion.h"
#include "engine/sql/binding/expr_binder.h"
#include "engine/sql/binding/from_binder.h"
#include "engine/sql/binding/query_binder.h"
#include "engine/sql/binding/reshaping.h"

namespace qe::sql {
namespace {

void RequireFewColumns(size_t count, Span span) {
  if (count > kMaxPivotColumns)
    Fail(ErrorCategory::kLimit, span, "a PIVOT may make at most {} columns", kMaxPivotColumns);
}

std::string HeadingOf(const ScalarExpr& literal) {
  const Value& value = *literal.AsLiteral();
  if (value.is_null()) return "NULL";
  const std::string text = FormatValue(value, literal.type());
  return text.empty() ? "''" : text;
}

// Values for some keys, and the name that they give to a column.
struct PivotChoice {
  std::vector<ScalarExpr> values;
  std::string heading;
};

// Whether `keys` have those values. NULL matches NULL.
ScalarExpr HasValues(std::span<const ScalarExpr> keys, std::span<const ScalarExpr> values,
                     Span span) {
  std::vector<ScalarExpr> tests;
  for (size_t i = 0; i < keys.size(); ++i) {
    std::vector sides = {keys[i], values[i]};
    MakeComparable(sides, values[i].span());
    tests.push_back(IsNullLiteral(values[i])
                        ? MakeCondition(expr::IsNull{false}, {keys[i]}, span)
                        : MakeCondition(expr::Compare{CompareOp::kEqual}, sides, span));
  }
  return MakeConnective(expr::kAnd, std::move(tests), span);
}

// TRUE if `keys` have the values of one of the choices.
ScalarExpr HasAnyValues(std::span<const ScalarExpr> keys, const std::vector<PivotChoice>& choices,
                        Span span) {
  std::vector<ScalarExpr> tests;
  std::vector<ScalarExpr> list = {keys[0]};
  for (const PivotChoice& choice : choices) {
    if (keys.size() == 1 && !IsNullLiteral(choice.values[0])) {
      list.push_back(choice.values[0]);
    } else {
      tests.push_back(HasValues(keys, choice.values, span));
    }
  }
  if (list.size() > 1) {
    MakeComparable(list, span);
    tests.push_back(MakeCondition(expr::InList{false}, std::move(list), span));
  }
  return MakeConnective(expr::kOr, std::move(tests), span);
}

class PivotBinder {
 public:
  PivotBinder(const Pivot& pivot, const TableRef& table, Span span, BindContext& context,
              Scope::Enclosing enclosing)
      : pivot_(pivot),
        span_(span),
        context_(context),
        enclosing_(enclosing),
        reads_of_rounds_(context.named.reads_of_rounds),
        source_(BindTableRef(table, context, enclosing)),
        scope_(source_.fields, enclosing),
        calls_(no_clauses_) {}

  Relation Bind() {
    for (const PivotKey& key : pivot_.keys) BindKey(key);
    BindMeasures();
    RequireFewColumns(choices_.size() * measures_.size(), span_);
    std::vector<Field> fields = GroupFields();

    std::vector<ProjectItem> groups;
    Aggregate by_group;
    std::vector<ScalarExpr> values;
    for (const Field& field : fields) {
      groups.push_back(
          {context_.columns.Like(field.column), AsKey(MakeColumnRef(field.column, span_))});
      by_group.keys.push_back(ProjectItem::PassThrough(groups.back().output));
      values.push_back(MakeColumnRef(groups.back().output, span_));
    }
    OperatorPtr plan = MakeBound(ByGroupAndKeys(groups), {source_.plan}, span_);
    if (!guards_.empty()) plan = MakeBound(Filter{{guards_}}, {plan}, span_);

    for (const PivotChoice& choice : choices_) {
      const ScalarExpr is_chosen = HasValues(key_outputs_, choice.values, span_);
      for (const Measure& measure : measures_) {
        values.push_back(Spread(measure.expr, is_chosen, by_group));
        fields.push_back({"", NameOfColumn(choice, measure), calls_.aggregates[0].output});
      }
    }
    if (fields.empty()) Fail(ErrorCategory::kBind, span_, "this PIVOT has no columns");
    return Projected(MakeBound(std::move(by_group), {plan}, span_), std::move(fields), values,
                     span_, context_);
  }

 private:
  struct Measure {
    ScalarExpr expr;  // Over the outputs of `calls_`.
    std::string name;
    bool has_alias;
  };

  void BindKey(const PivotKey& key) {
    const ExprBinder binder(scope_, context_, {"PIVOT's ON"});
    std::vector<ScalarExpr> parts = binder.BindEach(key.parts);
    std::ranges::transform(parts, parts.begin(), AsKey);
    for (size_t i = 0; i < parts.size(); ++i) {
      if (parts[i].has_subquery()) FailUnsupported(parts[i].span(), "a subquery in PIVOT's ON");
      keys_.push_back(
          {context_.columns.New("", binder.Spell(key.parts[i]), parts[i].type()), parts[i]});
      key_outputs_.push_back(MakeColumnRef(keys_.back().output, parts[i].span()));
      NoteRead(parts[i]);
    }
    const bool is_listed = !key.values.empty();
    if (!is_listed && parts.size() > 1)
      Fail(ErrorCategory::kBind, key.parts[0].span,
           "several keys in parentheses need IN and a list");
    const std::vector<PivotChoice> choices = is_listed              ? Listed(key, parts, binder)
                                             : key.query != nullptr ? OfQuery(*key.query)
                                                                    : Present(parts[0]);
    if (!is_listed) AddGuard(key, choices, binder);
    if (is_listed || key.query != nullptr) wanted_.push_back(HasAnyValues(parts, choices, span_));

    RequireFewColumns(choices_.size() * choices.size(), span_);
    for (const PivotChoice& before : std::exchange(choices_, {})) {
      for (const PivotChoice& choice : choices) {
        PivotChoice& both = choices_.emplace_back(before);
        both.values.insert(both.values.end(), choice.values.begin(), choice.values.end());
        both.heading += (before.values.empty() ? "" : "_") + choice.heading;
      }
    }
  }

  static std::vector<PivotChoice> Listed(const PivotKey& key, const std::vector<ScalarExpr>& parts,
                                         const ExprBinder& binder) {
    std::vector<PivotChoice> choices;
    for (const LabeledRow& row : key.values) {
      if (row.cells.size() != parts.size()) {
        Fail(ErrorCategory::kBind, row.span, "expected {} values, found {}", parts.size(),
             row.cells.size());
      }
      std::vector<ScalarExpr> values;
      for (const Expr& cell : row.cells) {
        const ScalarExpr value = binder.BindConstant(cell, "a value of PIVOT");
        const DataType type = parts[values.size()].type();
        values.push_back(IsStringLiteral(value) && type != kVarchar
                             ? ParseLiteral(value.AsLiteral()->string(), type, cell.span)
                             : value);
      }
      choices.push_back({values, row.label ? row.label->text : Joined(values, "_", HeadingOf)});
    }
    return choices;
  }

  // The values other than NULL that the rows have, in the order of their text.
  std::vector<PivotChoice> Present(const ScalarExpr& key) {
    const Column column = context_.columns.New("", "value", key.type());
    const Filter is_present{{{MakeCondition(expr::IsNull{true}, {MakeColumnRef(column)}, span_)}}};
    const OperatorPtr values = MakeBound(Project{{{column, key}}}, {source_.plan}, span_);
    std::vector<PivotChoice> choices = Found(MakeBound(is_present, {values}, span_), key.span());
    std::ranges::stable_sort(choices, {}, &PivotChoice::heading);
    return choices;
  }

  std::vector<PivotChoice> OfQuery(const Select& query) {
    const OperatorPtr plan = BindQuery(query, context_, enclosing_).plan;
    if (plan->columns().size() != 1) {
      Fail(ErrorCategory::kBind, query.parentheses, "an IN subquery must have one column, not {}",
           plan->columns().size());
    }
    return Found(plan, query.parentheses);
  }

  // Runs `plan`, and returns its distinct values in their order.
  std::vector<PivotChoice> Found(const OperatorPtr& plan, Span span) {
    if (!context_.options.run_plan || context_.named.reads_of_rounds != reads_of_rounds_ ||
        !OuterReferences(*plan).empty()) {
      throw Error(ErrorCategory::kBind,
                  "the values of this key cannot be found before the query runs", span,
                  "list them, as in ON year IN (2023, 2024)");
    }
    const OperatorPtr distinct = MakeBound(Distinct{}, {plan}, span);
    const OperatorPtr enough = MakeBound(Limit{kMaxPivotColumns + 1}, {distinct}, span);
    std::vector<PivotChoice> choices;
    for (const std::vector<Value>& row : context_.options.run_plan(Finished(enough, context_))) {
      const ScalarExpr value = MakeLiteral(row[0], plan->columns()[0].type(), span);
      choices.push_back({{value}, HeadingOf(value)});
    }
    return choices;
  }

  // Fails on a value that would have a column if the query were bound again. The error comes from a
  // cast, since every dialect of emitted SQL has one.
  void AddGuard(const PivotKey& key, const std::vector<PivotChoice>& choices,
                const ExprBinder& binder) {
    const std::vector<ScalarExpr> output = {key_outputs_.back()};
    const Span span = output[0].span();
    ScalarExpr belongs = MakeCondition(expr::IsNull{true}, output, span);
    if (key.query != nullptr) {
      const Expr test{.kind = ExprKind::kInSubquery,
                      .span = span,
                      .args = {{ExprKind::kParameter, span, "1"}},
                      .subquery = key.query};
      const Scope no_columns({}, enclosing_);
      belongs = ExprBinder(no_columns, context_, {.name = "PIVOT", .arguments = output}).Bind(test);
    }
    guards_.push_back(
        binder.Expand("CASE WHEN $1 THEN TRUE ELSE CAST(CASE WHEN $2 THEN "
                      "'a value that the PIVOT was not planned for' END AS BOOLEAN) IS NULL END",
                      {HasAnyValues(output, choices, span), belongs}, span));
  }

  void BindMeasures() {
    const ExprBinder binder(scope_, context_,
                            {.name = "PIVOT's USING", .calls = &calls_, .takes_aggregates = true});
    const std::vector<SelectItem> count = {
        {{ExprKind::kCall, span_, "count", {{ExprKind::kStar, span_}}}}};
    for (const SelectItem& item : pivot_.measures.empty() ? count : pivot_.measures) {
      const ScalarExpr measure = binder.Bind(item.expr);
      const Span span = item.expr.span;
      if (calls_.row_number) FailUnsupported(span, "random() in PIVOT's USING");
      if (measure.has_subquery()) FailUnsupported(span, "a subquery beside PIVOT's aggregates");
      const auto is_input = [&](const Column& column) { return FindCall(column) == nullptr; };
      if (!ReadsColumns(measure) || AnyColumn(measure, is_input)) {
        Fail(ErrorCategory::kBind, span,
             "PIVOT's USING needs an aggregate, and may read columns only inside one");
      }
      measures_.push_back({measure, item.alias ? item.alias->text : binder.Spell(item.expr),
                           item.alias.has_value()});
    }
    const OperatorPtr aggregate =
        MakeOperator(Aggregate{{}, calls_.aggregates}, {source_.plan}, span_);
    ForEachExpr(*aggregate, [&](const ScalarExpr& expr) { NoteRead(expr); });
  }

  const AggregateCall* FindCall(const Column& output) const {
    const auto call = std::ranges::find(calls_.aggregates, output, &AggregateCall::output);
    return call != calls_.aggregates.end() ? &*call : nullptr;
  }

  void NoteRead(const ScalarExpr& expr) {
    ForEachColumn(expr, [&](const Column& column) { read_.insert(column.id()); });
  }

  // Without GROUP BY, these are the columns that nothing else in the PIVOT reads.
  std::vector<Field> GroupFields() const {
    std::vector<Field> all = scope_.Expand({ExprKind::kStar, span_});
    if (pivot_.group_by.empty()) {
      std::erase_if(all, [&](const Field& field) { return read_.contains(field.column.id()); });
      return all;
    }
    std::vector<Field> named;
    named.reserve(pivot_.group_by.size());
    for (const Name& name : pivot_.group_by) named.push_back(all[ResolveField(name, all)]);
    return named;
  }

  // A row whose value has no column still makes its group appear, but no aggregate runs on it.
  Aggregate ByGroupAndKeys(const std::vector<ProjectItem>& groups) const {
    Aggregate aggregate{groups, calls_.aggregates};
    aggregate.keys.insert(aggregate.keys.end(), keys_.begin(), keys_.end());
    if (wanted_.empty()) return aggregate;
    const ScalarExpr is_wanted = MakeConnective(expr::kAnd, wanted_, span_);
    for (AggregateCall& call : aggregate.calls)
      call.filter = call.filter ? MakeIf(is_wanted, *call.filter) : is_wanted;
    return aggregate;
  }

  // `measure` for the one row of each group that is chosen. Adds the calls that pick it.
  ScalarExpr Spread(const ScalarExpr& measure, const ScalarExpr& is_chosen, Aggregate& by_group) {
    const Column* column = measure.AsColumn();
    if (column == nullptr)
      return MapArgs(measure,
                     [&](const ScalarExpr& arg) { return Spread(arg, is_chosen, by_group); });
    const Column picked = context_.columns.Like(*column);
    by_group.calls.push_back({.output = picked,
                              .function = AggregateFunction::kMax,
                              .argument = measure,
                              .span = span_,
                              .filter = is_chosen});
    const ScalarExpr value = MakeColumnRef(picked, measure.span());
    return IsCount(FindCall(*column)->function) ? MakeCoalesce({value, MakeInteger(0)}) : value;
  }

  std::string NameOfColumn(const PivotChoice& choice, const Measure& measure) const {
    if (keys_.empty()) return measure.name;
    return measures_.size() > 1 || measure.has_alias ? choice.heading + '_' + measure.name
                                                     : choice.heading;
  }

  const Pivot& pivot_;
  Span span_;
  BindContext& context_;
  Scope::Enclosing enclosing_;
  size_t reads_of_rounds_;  // Before the source was bound.
  Relation source_;
  Scope scope_;
  Select no_clauses_;
  SelectCalls calls_;

  std::vector<ProjectItem> keys_;
  std::vector<ScalarExpr> key_outputs_;
  std::vector<PivotChoice> choices_{1};  // Every combination of the keys' values.
  std::vector<ScalarExpr> wanted_;       // Over the source: whether a row's values have a column.
  std::vector<ScalarExpr> guards_;       // Over `key_outputs_`.
  std::vector<Measure> measures_;
  std::set<ColumnId> read_;
};

}  // namespace

Relation BindPivot(const Pivot& pivot, const TableRef& table, Span span, BindContext& context,
                   Scope::Enclosing enclosing) {
  return PivotBinder(pivot, table, span, context, enclosing).Bind();
}

}  // namespace qe::sql
