#include "engine/sql/binding/nested_binder.h"

#include <algorithm>
#include <set>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/functions/common_type.h"
#include "engine/functions/json_text.h"
#include "engine/plan/model/folding.h"
#include "engine/sql/binding/coercion.h"

namespace qe::sql {
namespace {

ScalarExpr TextLiteral(const std::string& text, Span span) {
  return MakeLiteral(Value::String(text), kVarchar, span);
}

bool IsListValue(const ScalarExpr& expr) { return expr.type().kind == TypeKind::kList; }

int ListDepth(DataType type) {
  return type.kind == TypeKind::kList ? 1 + ListDepth(type.element()) : 0;
}

// A list of NULLs fits a list of any depth.
bool EndsInNull(DataType type) {
  return type.kind == TypeKind::kList ? EndsInNull(type.element()) : type == kNullType;
}

// One step of a JSON path through a nested value. Empty if its type has no such part.
std::optional<ScalarExpr> TypedStep(const ScalarExpr& whole, const JsonStep& step, Span span) {
  const DataType type = whole.type();
  if (const auto* index = std::get_if<int64_t>(&step)) {
    if (type.kind != TypeKind::kList || *index == INT64_MAX) return std::nullopt;
    return CallFunction("array_element", {whole, MakeInteger(*index + (*index < 0 ? 0 : 1), span)},
                        span);
  }
  const Name key{std::get<std::string>(step), true, span};
  const bool has_key = type.kind == TypeKind::kStruct
                           ? std::ranges::count(type.fields(), key.text, &StructField::name) > 0
                           : type.kind == TypeKind::kMap && type.key() == kVarchar;
  return has_key ? std::optional(FieldOf(whole, key, span)) : std::nullopt;
}

// `whole -> path`, or `whole ->> path`. A constant path through a nested value reads just that
// part, in its own type. Any other goes through JSON text.
ScalarExpr JsonPart(ScalarExpr whole, const ScalarExpr& path, bool as_text, Span span) {
  const auto through_text = [&](const ScalarExpr& json, const ScalarExpr& step) {
    return CallFunction(as_text ? "json_extract_string" : "json_extract", {json, step}, span);
  };
  if (!IsNested(whole.type())) return through_text(whole, path);
  std::optional<std::vector<JsonStep>> steps;
  if (IsStringLiteral(path)) steps = ParseJsonPath(path.AsLiteral()->string());
  if (path.AsLiteral() != nullptr && path.type() == kBigint && !IsNullLiteral(path))
    steps = {JsonStep(static_cast<int64_t>(path.AsLiteral()->integer()))};
  if (!steps) return through_text(CallFunction("to_json", {whole}, span), path);
  for (size_t i = 0; i < steps->size(); ++i) {
    const JsonStep& step = (*steps)[i];
    // Where a file's shapes disagree, a part is JSON text itself.
    if (whole.type() == kVarchar) {
      const ScalarExpr key = std::holds_alternative<int64_t>(step)
                                 ? MakeInteger(std::get<int64_t>(step), span)
                                 : TextLiteral(std::get<std::string>(step), span);
      if (i + 1 == steps->size()) return through_text(whole, key);
      whole = CallFunction("json_extract", {whole, key}, span);
      continue;
    }
    const std::optional<ScalarExpr> part = TypedStep(whole, step, span);
    if (!part) return MakeCast(MakeLiteral(Value(), kVarchar, span), kVarchar, span);
    whole = *part;
  }
  if (!as_text) return whole;
  return IsNested(whole.type()) ? CallFunction("to_json", {whole}, span) : ToText(whole);
}

}  // namespace

ScalarExpr BindStruct(const ExprBinder& binder, const Expr& expr) {
  std::set<std::string> names;
  std::vector<ScalarExpr> args;
  for (const Expr& field : expr.args) {
    const bool is_named = field.kind == ExprKind::kNamed;
    std::string name = is_named ? field.names[0].text : UnnamedField(names.size());
    if (field.kind == ExprKind::kColumn && EqualsIgnoringCase(expr.text, "struct_pack"))
      name = field.names.back().text;
    if (name.empty()) Fail(ErrorCategory::kBind, field.span, "a field's name cannot be empty");
    if (!names.insert(name).second)
      Fail(ErrorCategory::kBind, field.span, "duplicate field '{}'", name);
    args.insert(args.end(),
                {TextLiteral(name, field.span), binder.Bind(is_named ? field.args[0] : field)});
  }
  return CallFunction("named_struct", std::move(args), expr.span);
}

ScalarExpr MapOfPairs(const std::vector<ScalarExpr>& args, Span span) {
  if (args.size() % 2 != 0) Fail(ErrorCategory::kBind, span, "a map needs a value for each key");
  std::array<std::vector<ScalarExpr>, 2> sides;
  for (size_t i = 0; i < args.size(); ++i) sides[i % 2].push_back(args[i]);
  return CallFunction(
      "map",
      {CallFunction("make_array", sides[0], span), CallFunction("make_array", sides[1], span)},
      span);
}

ScalarExpr FieldOf(const ScalarExpr& whole, const Name& name, Span span) {
  const DataType type = whole.type();
  if (IsNullLiteral(whole) || type == kNullType) return whole;
  if (type.kind == TypeKind::kMap)
    return CallFunction("map_extract_value", {whole, TextLiteral(name.text, span)}, span);
  if (type.kind != TypeKind::kStruct) {
    throw Error(ErrorCategory::kBind,
                fmt::format("a {} has no field '{}'", NameOf(type), name.text), name.span,
                type == kVarchar
                    ? fmt::format("if it holds JSON, write ->>{}", Quote(name.text, '\''))
                : type.kind == TypeKind::kList
                    ? "take one item first, as in [1], or all of them with unnest"
                    : "");
  }
  std::vector<std::string> names;
  std::ranges::transform(type.fields(), std::back_inserter(names), &StructField::name);
  return CallFunction("get_field",
                      {whole, TextLiteral(names[ResolveName(name, names, "field")], span)}, span);
}

ScalarExpr Subscripted(const ExprBinder& binder, const ScalarExpr& whole, const ScalarExpr& index,
                       Span span) {
  const DataType type = whole.type();
  if (type.kind == TypeKind::kMap) return CallFunction("map_extract_value", {whole, index}, span);
  if (type == kVarchar && index.type() == kBigint)
    return binder.Expand("$1[$2:$2]", {whole, index}, span);
  if (type.kind != TypeKind::kStruct && !IsStringLiteral(index))
    return CallFunction("array_element", {whole, index}, span);
  const ScalarExpr name = Fold(index);
  if (!IsStringLiteral(name))
    Fail(ErrorCategory::kBind, index.span(), "a field's name must be constant text");
  return FieldOf(whole, {name.AsLiteral()->string(), false, index.span()}, span);
}

ScalarExpr BindSlice(const ExprBinder& binder, const Expr& slice) {
  const Span span = slice.span;
  const auto part = [&](size_t index, const ScalarExpr& otherwise) {
    const bool is_given = index < slice.args.size() && slice.args[index].kind != ExprKind::kDefault;
    return is_given ? binder.Bind(slice.args[index]) : otherwise;
  };
  const ScalarExpr whole = binder.Bind(slice.args[0]);
  const ScalarExpr step = part(3, MakeInteger(1, span));
  // An end that is left out is the one that the step starts from, or leads to.
  const auto end = [&](size_t index, std::string_view sql) {
    return part(index, slice.args.size() < 4 ? MakeInteger(index == 1 ? 1 : -1, span)
                                             : binder.Expand(sql, {step}, span));
  };
  std::vector args = {whole, end(1, "if($1 < 0, -1, 1)"), end(2, "if($1 < 0, 1, -1)"), step};
  if (whole.type() != kVarchar) return CallFunction("array_slice", std::move(args), span);
  return binder.Expand("array_to_string(array_slice(string_split($1, ''), $2, $3, $4), '')", args,
                       span);
}

ScalarExpr ConcatenatedLists(std::vector<ScalarExpr> lists, Span span) {
  int deepest = 0;
  for (const ScalarExpr& list : lists) deepest = std::max(deepest, ListDepth(list.type()));
  for (ScalarExpr& list : lists) {
    while (IsListValue(list) && !EndsInNull(list.type()) && ListDepth(list.type()) < deepest)
      list = CallFunction("make_array", {list}, span);
  }
  return CallFunction("array_concat", std::move(lists), span);
}

ScalarExpr PartAsJson(const ExprBinder& binder, const ScalarExpr& whole, const ScalarExpr& path,
                      Span span) {
  ScalarExpr part = JsonPart(whole, path, /*as_text=*/false, span);
  if (part.type() != kVarchar) return CallFunction("to_json", {part}, span);
  const expr::Application* call = part.AsApplication();
  if (call != nullptr && call->function->name == "json_extract") return part;
  // Where a file's shapes disagree, text holds an object or array as JSON, and a string bare.
  return binder.Expand(
      "CASE WHEN left($1, 1) IN ('{', '[') AND json_valid($1) THEN $1 ELSE to_json($1) END", {part},
      span);
}

std::optional<ScalarExpr> ApplyNestedOperator(const ExprBinder& binder, std::string_view symbol,
                                              const std::vector<ScalarExpr>& args, Span span) {
  if (symbol == "->" || symbol == "->>") return JsonPart(args[0], args[1], symbol == "->>", span);
  if (symbol == "@>") return CallFunction("array_has_all", args, span);
  if (symbol == "<@") return binder.Expand("$2 @> $1", args, span);
  if (symbol == "&&") return CallFunction("array_has_any", args, span);
  if (symbol != "||" || std::ranges::none_of(args, IsListValue)) return std::nullopt;
  if (std::ranges::any_of(args, IsNullLiteral) || std::ranges::all_of(args, IsListValue))
    return ConcatenatedLists(args, span);
  return CallFunction(IsListValue(args[0]) ? "array_append" : "array_prepend", args, span);
}

}  // namespace qe::sql
