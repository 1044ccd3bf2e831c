#include "engine/sql/binding/unnest_binder.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/sql/binding/coercion.h"
#include "engine/sql/binding/nested_binder.h"

namespace qe::sql {
namespace {

bool IsUnnestCall(const Expr& expr) {
  return expr.kind == ExprKind::kCall && EqualsIgnoringCase(expr.text, "unnest");
}

// The list, or the struct. A map is its entries.
ScalarExpr Unnestable(const ScalarExpr& value) {
  if (IsNullLiteral(value) || value.type() == kNullType)
    return Convert(value, DataType::List(kNullType));
  if (value.type().kind == TypeKind::kMap)
    return CallFunction("map_entries", {value}, value.span());
  if (IsNested(value.type())) return value;
  throw Error(
      ErrorCategory::kBind, "UNNEST needs a list or a struct, not " + NameOf(value.type()),
      value.span(),
      value.type() == kVarchar
          ? "string_split makes a list of text, and CAST(x AS VARCHAR[]) one of a JSON array"
          : "");
}

void AddFieldsOf(const ScalarExpr& value, bool recurses, std::vector<NamedValue>& fields) {
  for (const StructField& field : value.type().fields()) {
    const ScalarExpr part = FieldOf(value, {field.name, true, value.span()}, value.span());
    if (recurses && field.type.kind == TypeKind::kStruct) {
      AddFieldsOf(part, recurses, fields);
    } else {
      fields.push_back({field.name, part});
    }
  }
}

// A call's arguments, of which the last may be `recursive := true`.
class UnnestArguments {
 public:
  UnnestArguments(const ExprBinder& binder, std::span<const Expr> args) {
    if (!args.empty() && args.back().kind == ExprKind::kNamed) {
      ResolveName(args.back().names[0], std::array<std::string, 1>{"recursive"}, "option");
      recurses = RequireBoolean(binder.BindConstant(args.back().args[0], "recursive"), "recursive")
                     .AsLiteral()
                     ->is_true();
      args = args.first(args.size() - 1);
    }
    for (const Expr& arg : args) {
      ScalarExpr value = Unnestable(binder.Bind(arg));
      while (recurses && value.type().kind == TypeKind::kList &&
             value.type().element().kind == TypeKind::kList)
        value = CallFunction("flatten", {value}, value.span());
      values.push_back(value);
    }
  }

  std::vector<ScalarExpr> values;
  bool recurses = false;
};

// The item of a list, or else the struct itself.
struct Unnested {
  ScalarExpr value;
  bool is_spread;  // Whether the value is a struct that stands for its fields.
  bool recurses;
};

Unnested BindOneUnnest(const ExprBinder& binder, const Expr& call) {
  Clause clause = binder.clause();
  if (!clause.unnest_depth)
    Fail(ErrorCategory::kBind, call.span, "UNNEST is not allowed in {}",
         clause.lambda != nullptr ? "a lambda" : clause.name);
  const int depth = (*clause.unnest_depth)++;
  const UnnestArguments args(binder.In(clause), call.args);
  if (args.values.size() != 1)
    Fail(ErrorCategory::kBind, call.span,
         "UNNEST takes one argument here, and several only in FROM");
  const ScalarExpr& list = args.values[0];
  if (list.type().kind == TypeKind::kStruct) return {list, true, args.recurses};
  std::vector<UnnestCall>& calls = clause.calls->unnests;
  auto known = std::ranges::find_if(calls, [&](const UnnestCall& other) {
    return other.depth == depth && other.list.expr == list;
  });
  if (known == calls.end())
    known = calls.insert(
        known, {{binder.context().columns.New("", "unnest", list.type().element()), list}, depth});
  const ScalarExpr item = MakeColumnRef(known->list.output, call.span);
  return {item, args.recurses && item.type().kind == TypeKind::kStruct, args.recurses};
}

}  // namespace

bool IsUnnest(const TableRef& table) {
  return table.kind == TableKind::kFunction && EqualsIgnoringCase(table.name.text, "unnest");
}

Relation BindUnnestTable(const TableRef& table, OperatorPtr input, const Scope& scope,
                         bool keeps_empty, BindContext& context) {
  const Span span = table.name.span;
  const UnnestArguments args(ExprBinder(scope, context, {"a table function"}), table.args);
  if (args.values.empty()) Fail(ErrorCategory::kBind, span, "UNNEST takes at least one argument");
  // As in PostgreSQL, the table's alias also names its only column.
  const std::string binding = table.alias.value_or(table.name).text;
  Unnest unnest{.keeps_empty = keeps_empty};
  std::vector<NamedValue> outputs;
  for (const ScalarExpr& value : args.values) {
    if (value.type().kind == TypeKind::kStruct) {
      AddFieldsOf(value, args.recurses, outputs);
      continue;
    }
    const std::string name =
        args.values.size() == 1 ? binding : fmt::format("unnest{}", unnest.lists.size() + 1);
    unnest.lists.push_back({context.columns.New(binding, name, value.type().element()), value});
    const ScalarExpr item = MakeColumnRef(unnest.lists.back().output, span);
    if (args.recurses && item.type().kind == TypeKind::kStruct) {
      AddFieldsOf(item, true, outputs);
    } else {
      outputs.push_back({name, item});
    }
  }
  if (table.with_ordinality) {
    if (unnest.lists.empty()) Fail(ErrorCategory::kBind, span, "WITH ORDINALITY needs a list");
    unnest.position = context.columns.New(binding, "ordinality", kBigint);
    outputs.push_back({"ordinality", MakeColumnRef(*unnest.position, span)});
  }
  if (!unnest.lists.empty()) input = MakeBound(std::move(unnest), {input}, span);

  Project project{PassThrough(input->columns())};
  std::vector<Field> fields;
  for (const auto& [name, value] : outputs) {
    if (value.AsColumn() == nullptr)
      project.items.push_back({context.columns.New(binding, name, value.type()), value});
    fields.push_back({binding, name,
                      value.AsColumn() != nullptr ? *value.AsColumn() : project.items.back().output,
                      span});
  }
  if (project.items.size() > input->columns().size())
    input = MakeBound(std::move(project), {input}, span);
  return {std::move(input), std::move(fields)};
}

ScalarExpr BindUnnestCall(const ExprBinder& binder, const Expr& call) {
  const Unnested unnested = BindOneUnnest(binder, call);
  if (unnested.is_spread)
    Fail(ErrorCategory::kBind, call.span,
         "UNNEST of a struct gives several columns, so it must be a whole output");
  return unnested.value;
}

std::vector<NamedValue> BindSpreadItem(const ExprBinder& binder, const Expr& item) {
  std::vector<NamedValue> outputs;
  if (IsUnnestCall(item) && item.clauses == nullptr && item.over == nullptr) {
    const auto [value, is_spread, recurses] = BindOneUnnest(binder, item);
    if (!is_spread) return {{"", value}};
    AddFieldsOf(value, recurses, outputs);
  } else if (item.kind == ExprKind::kStar && !item.names.empty()) {
    const Expr whole{.kind = ExprKind::kColumn, .span = item.span, .names = item.names};
    const std::optional<Scope::Found> column =
        binder.scope().HasBinding(item.names[0]) ? std::nullopt : binder.scope().Find(whole);
    if (column && column->field->column.type().kind == TypeKind::kStruct)
      AddFieldsOf(binder.Bind(whole), false, outputs);
  }
  return outputs;
}

std::vector<UnnestCall> TakeUnnestsOf(std::vector<ScalarExpr> exprs,
                                      std::vector<UnnestCall>& calls) {
  std::vector<UnnestCall> taken;
  for (size_t i = 0; i < exprs.size(); ++i) {
    ForEachColumn(ScalarExpr(exprs[i]), [&](const Column& column) {
      const auto call = std::ranges::find_if(
          calls, [&](const UnnestCall& own) { return own.list.output == column; });
      if (call == calls.end()) return;
      exprs.push_back(call->list.expr);
      taken.push_back(*call);
      calls.erase(call);
    });
  }
  return taken;
}

OperatorPtr PushUnnests(OperatorPtr plan, std::vector<UnnestCall> calls, Span span) {
  std::ranges::stable_sort(calls, std::greater(), &UnnestCall::depth);
  Unnest unnest;
  for (size_t i = 0; i < calls.size(); ++i) {
    unnest.lists.push_back(calls[i].list);
    if (i + 1 == calls.size() || calls[i + 1].depth != calls[i].depth)
      plan = MakeBound(std::exchange(unnest, {}), {plan}, span);
  }
  return plan;
}

}  // namespace qe::sql
