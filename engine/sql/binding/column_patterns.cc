#include "engine/sql/binding/column_patterns.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "re2/re2.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/sql/binding/call_binder.h"
#include "engine/sql/binding/coercion.h"
#include "engine/sql/binding/expr_binder.h"
#include "engine/sql/parsing/formatter.h"
#include "engine/types/packed.h"

namespace qe::sql {
namespace {

bool IsColumnsCall(const Expr& expr) {
  return expr.kind == ExprKind::kCall && EqualsIgnoringCase(expr.text, "columns");
}

void FindColumnsCalls(const Expr& expr, std::vector<const Expr*>& calls) {
  if (IsColumnsCall(expr)) return calls.push_back(&expr);
  for (const Expr& arg : expr.args) FindColumnsCalls(arg, calls);
  if (expr.clauses != nullptr) {
    for (const OrderItem& item : expr.clauses->order_by) FindColumnsCalls(item.expr, calls);
    if (expr.clauses->filter) FindColumnsCalls(*expr.clauses->filter, calls);
  }
  if (expr.over != nullptr) {
    for (const Expr& key : expr.over->partition_by) FindColumnsCalls(key, calls);
    for (const OrderItem& item : expr.over->order_by) FindColumnsCalls(item.expr, calls);
  }
}

bool HasColumnsCall(const Expr& expr) {
  std::vector<const Expr*> calls;
  FindColumnsCalls(expr, calls);
  return !calls.empty();
}

void ReplaceColumnsCalls(Expr& expr, const std::vector<Name>& column) {
  if (IsColumnsCall(expr)) {
    expr = {.kind = ExprKind::kColumn, .span = expr.span, .names = column};
    return;
  }
  for (Expr& arg : expr.args) ReplaceColumnsCalls(arg, column);
  if (expr.clauses != nullptr) {
    CallClauses clauses = *expr.clauses;
    for (OrderItem& item : clauses.order_by) ReplaceColumnsCalls(item.expr, column);
    if (clauses.filter) ReplaceColumnsCalls(*clauses.filter, column);
    expr.clauses = std::make_shared<const CallClauses>(std::move(clauses));
  }
  if (expr.over != nullptr) {
    WindowSpec window = *expr.over;
    for (Expr& key : window.partition_by) ReplaceColumnsCalls(key, column);
    for (OrderItem& item : window.order_by) ReplaceColumnsCalls(item.expr, column);
    expr.over = std::make_shared<const WindowSpec>(std::move(window));
  }
}

struct PickedColumn {
  Field field;
  std::vector<std::string> captures;
};

std::vector<PickedColumn> PickByStar(const Expr& star, const Scope& scope) {
  const std::vector<Field> fields = scope.Expand(star);
  std::vector<bool> excluded(fields.size());
  for (const Expr& column : star.args) excluded[ResolveField(column.names[0], fields)] = true;
  std::vector<PickedColumn> picked;
  for (size_t i = 0; i < fields.size(); ++i) {
    if (!excluded[i]) picked.push_back({fields[i], {fields[i].name}});
  }
  return picked;
}

std::vector<PickedColumn> PickByPattern(const std::string& pattern, std::span<const Field> fields,
                                        Span span) {
  const RE2 regexp(pattern, RE2::Quiet);
  if (!regexp.ok())
    Fail(ErrorCategory::kBind, span, "malformed regular expression: {}", regexp.error());
  std::vector<re2::StringPiece> groups(regexp.NumberOfCapturingGroups() + 1);
  std::vector<PickedColumn> picked;
  for (const Field& field : fields) {
    if (!regexp.Match(field.name, 0, field.name.size(), RE2::UNANCHORED, groups.data(),
                      static_cast<int>(groups.size())))
      continue;
    picked.push_back({field, {groups.begin(), groups.end()}});
    picked.back().captures[0] = field.name;
  }
  return picked;
}

// The columns keep the table's order.
std::vector<PickedColumn> PickByNames(Items list, std::span<const Field> fields, Span span) {
  std::set<std::string> names;
  for (const Item item : list) {
    const Name name{item.is_null() ? "NULL" : item.string(), false, span};
    const auto is_named = [&](const Field& field) { return Matches(name, field.name); };
    if (std::ranges::none_of(fields, is_named)) ResolveField(name, fields);
    names.insert(Lowercase(name.text));
  }
  std::vector<PickedColumn> picked;
  for (const Field& field : fields) {
    if (names.contains(Lowercase(field.name))) picked.push_back({field, {field.name}});
  }
  return picked;
}

void ReplaceParameter(Expr& expr, const Name& parameter, const std::string& text) {
  if (expr.kind == ExprKind::kColumn && expr.names.size() == 1 &&
      Matches(expr.names[0], parameter.text))
    expr = {ExprKind::kString, expr.span, text};
  for (Expr& arg : expr.args) ReplaceParameter(arg, parameter, text);
}

std::vector<PickedColumn> PickByLambda(const Expr& lambda, std::span<const Field> fields,
                                       const ExprBinder& binder) {
  if (lambda.names.size() != 1)
    Fail(ErrorCategory::kBind, lambda.span, "this lambda takes one parameter, a column's name");
  std::vector<PickedColumn> picked;
  for (const Field& field : fields) {
    Expr condition = lambda.args[0];
    ReplaceParameter(condition, lambda.names[0], field.name);
    const ScalarExpr holds = binder.BindConstant(condition, "the condition of COLUMNS");
    if (RequireBoolean(holds, "COLUMNS").AsLiteral()->is_true())
      picked.push_back({field, {field.name}});
  }
  return picked;
}

std::vector<PickedColumn> PickColumns(const Expr& call, const Scope& scope, BindContext& context) {
  RequireArguments(call, 1, 1);
  if (call.clauses != nullptr || call.over != nullptr)
    Fail(ErrorCategory::kBind, call.span, "COLUMNS takes only its argument");
  const Expr& argument = call.args[0];
  if (argument.kind == ExprKind::kStar) return PickByStar(argument, scope);
  const std::vector<Field> fields = scope.Expand({ExprKind::kStar, call.span});
  const ExprBinder binder(scope, context, {"COLUMNS"});
  if (argument.kind == ExprKind::kLambda) return PickByLambda(argument, fields, binder);
  const ScalarExpr pattern = binder.BindConstant(argument, "the argument of COLUMNS");
  if (pattern.type() == DataType::List(kVarchar) && !pattern.AsLiteral()->is_null())
    return PickByNames(Items(pattern.AsLiteral()->string()), fields, argument.span);
  if (!IsStringLiteral(pattern)) {
    Fail(ErrorCategory::kBind, argument.span,
         "COLUMNS takes *, a regular expression, a list of names or a lambda");
  }
  return PickByPattern(std::string(pattern.AsLiteral()->string()), fields, argument.span);
}

// In an alias, \0 is the column's name and \1 to \9 are the groups.
Name WithCaptures(Name alias, const std::vector<std::string>& captures) {
  const std::string pattern = std::exchange(alias.text, "");
  for (size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] != '\\' || i + 1 == pattern.size() || !IsDigit(pattern[i + 1])) {
      alias.text += pattern[i];
      continue;
    }
    const size_t group = pattern[++i] - '0';
    if (group >= captures.size())
      Fail(ErrorCategory::kBind, alias.span, "COLUMNS has no group {}", group);
    alias.text += captures[group];
  }
  if (alias.text.empty())
    Fail(ErrorCategory::kBind, alias.span, "this gives column '{}' an empty name", captures[0]);
  return alias;
}

class ColumnsExpander {
 public:
  ColumnsExpander(const std::vector<Field>& fields, BindContext& context)
      : fields_(fields), context_(context) {}

  Select Expanded(Select select) const {
    select.items = Items(select.items);
    select.distinct_on = Each(select.distinct_on);
    select.group_by = Each(select.group_by);
    for (std::optional<Expr>* condition : {&select.where, &select.having, &select.qualify}) {
      if (*condition && HasColumnsCall(**condition)) **condition = All(**condition);
    }
    for (const OrderItem& item : std::exchange(select.order_by, {})) {
      for (Expr& key : Each({item.expr}))
        select.order_by.push_back({std::move(key), item.descending, item.nulls_first});
    }
    return select;
  }

 private:
  std::vector<Expr> Each(const std::vector<Expr>& exprs) const {
    std::vector<Expr> all;
    for (const Expr& expr : exprs) {
      if (expr.kind == ExprKind::kGroupingSet) {
        all.emplace_back(expr).args = Each(expr.args);
        continue;
      }
      std::vector<ExpandedExpr> copies = ExpandColumns(expr, fields_, context_);
      if (copies.empty()) all.push_back(expr);
      for (ExpandedExpr& copy : copies) all.push_back(std::move(copy.expr));
    }
    return all;
  }

  // A condition must hold for every column. Each of its conjuncts may pick other columns.
  Expr All(const Expr& condition) const {
    std::vector<Expr> conjuncts =
        Each(condition.kind == ExprKind::kAnd ? condition.args : std::vector{condition});
    if (conjuncts.size() == 1) return conjuncts[0];
    return {.kind = ExprKind::kAnd, .span = condition.span, .args = std::move(conjuncts)};
  }

  // An output is named after its column, unless another output would have that name too.
  std::vector<SelectItem> Items(const std::vector<SelectItem>& written) const {
    std::vector<SelectItem> items;
    std::map<size_t, std::string> proposed;
    std::map<std::string, int> uses;
    for (const SelectItem& item : written) {
      std::vector<ExpandedExpr> copies = ExpandColumns(item.expr, fields_, context_);
      if (copies.empty()) {
        items.push_back(item);
        CountNames(item, uses);
      }
      for (auto& [expr, captures] : copies) {
        items.push_back({std::move(expr)});
        if (item.alias) items.back().alias = WithCaptures(*item.alias, captures);
        if (!item.alias) proposed[items.size() - 1] = captures[0];
        ++uses[Lowercase(item.alias ? items.back().alias->text : captures[0])];
      }
    }
    for (const auto& [index, name] : proposed) {
      if (uses[Lowercase(name)] == 1) items[index].alias = {name, true, items[index].expr.span};
    }
    return items;
  }

  void CountNames(const SelectItem& item, std::map<std::string, int>& uses) const {
    if (item.alias) {
      ++uses[Lowercase(item.alias->text)];
    } else if (item.expr.kind == ExprKind::kColumn) {
      ++uses[Lowercase(item.expr.names.back().text)];
    } else if (item.expr.kind == ExprKind::kStar) {
      for (const Field& field : Scope(fields_).Expand(item.expr)) {
        const auto is_it = [&](const Name& name) { return Matches(name, field.name); };
        if (std::ranges::none_of(item.excluded, is_it)) ++uses[Lowercase(field.name)];
      }
    }
  }

  const std::vector<Field>& fields_;
  BindContext& context_;
};

}  // namespace

std::vector<ExpandedExpr> ExpandColumns(const Expr& expr, const std::vector<Field>& fields,
                                        BindContext& context) {
  std::vector<const Expr*> calls;
  FindColumnsCalls(expr, calls);
  if (calls.empty() ||
      std::ranges::count(context.options.added_functions, "columns", &Function::name) > 0)
    return {};
  for (const Expr* call : calls) {
    if (FormatExpr(*call) != FormatExpr(*calls[0]))
      Fail(ErrorCategory::kBind, call->span, "every COLUMNS in one expression must be the same");
  }
  const Span span = calls[0]->span;
  std::map<std::string, int> uses;
  for (const Field& field : fields) uses[Lowercase(field.name)] += field.needs_qualifier ? 0 : 1;
  const bool is_of_one_table = calls[0]->args.size() == 1 && !calls[0]->args[0].names.empty();

  std::vector<ExpandedExpr> copies;
  for (auto& [field, captures] : PickColumns(*calls[0], Scope(fields), context)) {
    std::vector<Name> column = {{field.name, true, span}};
    if (!field.binding.empty() && (is_of_one_table || uses[Lowercase(field.name)] > 1))
      column.insert(column.begin(), {field.binding, true, span});
    copies.push_back({expr, std::move(captures)});
    ReplaceColumnsCalls(copies.back().expr, column);
  }
  if (copies.empty()) Fail(ErrorCategory::kBind, span, "COLUMNS picks no column");
  return copies;
}

const Select& WithColumnsExpanded(const Select& select, const std::vector<Field>& fields,
                                  BindContext& context) {
  const auto has_call = [](const std::optional<Expr>& expr) {
    return expr && HasColumnsCall(*expr);
  };
  if (std::ranges::none_of(select.items, HasColumnsCall, &SelectItem::expr) &&
      std::ranges::none_of(select.distinct_on, HasColumnsCall) &&
      std::ranges::none_of(select.group_by, HasColumnsCall) &&
      std::ranges::none_of(select.order_by, HasColumnsCall, &OrderItem::expr) &&
      !has_call(select.where) && !has_call(select.having) && !has_call(select.qualify))
    return select;
  return context.syntax.Keep(ColumnsExpander(fields, context).Expanded(select));
}

}  // namespace qe::sql
