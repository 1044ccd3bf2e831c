#include "engine/sql/binding/call_binder.h"

#include <algorithm>
#include <array>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/functions/helper_names.h"
#include "engine/functions/registry.h"
#include "engine/sql/binding/aggregate_binder.h"
#include "engine/sql/binding/aggregate_names.h"
#include "engine/sql/binding/coercion.h"
#include "engine/sql/binding/function_hints.h"
#include "engine/sql/binding/lambda_binder.h"
#include "engine/sql/binding/macros.h"
#include "engine/sql/binding/nested_binder.h"
#include "engine/sql/binding/time_binder.h"
#include "engine/sql/binding/unnest_binder.h"
#include "engine/sql/binding/window_binder.h"
#include "engine/sql/parsing/lexer.h"

namespace qe::sql {
namespace {

// The functions that this file binds by itself, once their arguments are bound.
constexpr std::array kSpecialForms = {"coalesce", "concat", "concat_ws", "greatest",    "least",
                                      "make_map", "map",    "get_field", "array_concat"};
// Those that take their arguments as they were written.
constexpr std::array kStructForms = {"struct", "row", "struct_pack"};

bool IsListed(const auto& names, const std::string& name) {
  return std::ranges::count(names, name) > 0;
}

void RequireKnown(const std::string& name, Span span) {
  static const std::vector<std::string> kNames = FunctionNames();
  if (IsListed(kNames, name)) return;
  throw Error(ErrorCategory::kUnsupported, fmt::format("function {} is not supported", name), span,
              HintForFunction(name).value_or(Suggest(name, kNames)));
}

// The first argument that no later one beats. NULLs take no part.
ScalarExpr Extreme(CompareOp op, std::vector<ScalarExpr> args, Span span) {
  Unify(args, op == CompareOp::kGreaterEqual ? "GREATEST" : "LEAST", span);
  std::vector<ScalarExpr> branches;
  for (size_t i = 0; i + 1 < args.size(); ++i) {
    std::vector<ScalarExpr> tests = {MakeCondition(expr::IsNull{true}, {args[i]}, span)};
    for (size_t j = i + 1; j < args.size(); ++j) {
      tests.push_back(
          MakeCoalesce({MakeCondition(expr::Compare{op}, {AsKey(args[i]), AsKey(args[j])}, span),
                        MakeBoolean(true, span)}));
    }
    branches.insert(branches.end(), {MakeConnective(expr::kAnd, std::move(tests), span), args[i]});
  }
  branches.push_back(args.back());
  return args.size() == 1 ? args[0]
                          : ScalarExpr(expr::Case{}, std::move(branches), args[0].type(), span);
}

// Halves, so that many arguments do not nest deeply.
ScalarExpr Concatenation(std::span<const ScalarExpr> texts, Span span) {
  if (texts.size() == 1) return texts[0];
  const size_t half = (texts.size() + 1) / 2;
  return CallFunction(
      "||", {Concatenation(texts.first(half), span), Concatenation(texts.subspan(half), span)},
      span);
}

ScalarExpr BindConcat(const ExprBinder& binder, std::vector<ScalarExpr> args, bool has_separator,
                      Span span) {
  for (ScalarExpr& arg : args) arg = ToText(arg);
  const ScalarExpr separator = args[0];
  if (!has_separator) {
    for (ScalarExpr& arg : args) arg = binder.Expand("coalesce($1, '')", {arg}, span);
    return Concatenation(args, span);
  }
  args.erase(args.begin());
  for (ScalarExpr& arg : args)
    arg = binder.Expand("coalesce($1 || $2, '')", {separator, arg}, span);
  return binder.Expand("substr($1, length($2) + 1)", {Concatenation(args, span), separator}, span);
}

// A function of the row's number, so that a rule may copy or move it like any other.
ScalarExpr BindRandom(const ExprBinder& binder, const Expr& expr) {
  ScalarExpr row = MakeInteger(1, expr.span);
  if (binder.clause().calls != nullptr) {
    std::optional<Column>& number = binder.clause().calls->row_number;
    if (!number) number = binder.context().columns.New("", "row", kBigint);
    row = MakeColumnRef(*number, expr.span);
  } else if (!binder.clause().has_one_row) {
    FailUnsupported(expr.span, fmt::format("random() in {}", binder.clause().name));
  }
  const int64_t call = binder.context().syntax.NumberOfRandomCall(expr);
  return CallFunction("draw",
                      {MakeInteger(binder.context().options.random_seed), MakeInteger(call), row},
                      expr.span);
}

ScalarExpr BindSpecialForm(const ExprBinder& binder, const std::string& name, const Expr& expr) {
  const Span span = expr.span;
  std::vector<ScalarExpr> args = binder.BindEach(expr.args);
  const auto is_list = [](const ScalarExpr& arg) { return arg.type().kind == TypeKind::kList; };
  const auto is_list_or_null = [&](const ScalarExpr& arg) {
    return is_list(arg) || IsNullLiteral(arg);
  };
  if (name == "map" && args.size() == 2 && std::ranges::all_of(args, is_list_or_null))
    return CallFunction(name, std::move(args), span);
  if (name == "map" || name == "make_map") return MapOfPairs(args, span);

  RequireArguments(expr, name == "concat_ws" || name == "get_field" ? 2 : 1, SIZE_MAX);
  if (name == "get_field") {
    for (size_t i = 1; i < args.size(); ++i) args[0] = Subscripted(binder, args[0], args[i], span);
    return args[0];
  }
  if (name == "array_concat" || (name == "concat" && std::ranges::any_of(args, is_list) &&
                                 std::ranges::all_of(args, is_list_or_null)))
    return ConcatenatedLists(std::move(args), span);
  if (name == "greatest") return Extreme(CompareOp::kGreaterEqual, std::move(args), span);
  if (name == "least") return Extreme(CompareOp::kLessEqual, std::move(args), span);
  if (name != "coalesce") return BindConcat(binder, std::move(args), name == "concat_ws", span);
  Unify(args, "COALESCE", span);
  const DataType type = args[0].type();
  return {expr::Coalesce{}, std::move(args), type, span};
}

ScalarExpr BindScalarCall(const ExprBinder& binder, const std::string& name, const Expr& expr) {
  static const std::vector<std::string> kTimeForms = TimeFormNames();
  static const std::vector<std::string> kLambdaFunctions = LambdaFunctionNames();
  if (name == "random") {
    RequireArguments(expr, 0, 0);
    return BindRandom(binder, expr);
  }
  if (name == "unnest") return BindUnnestCall(binder, expr);
  if (IsListed(kTimeForms, name)) return BindTimeForm(binder, name, expr);
  if (IsListed(kLambdaFunctions, name)) return BindLambdaCall(binder, name, expr);
  if (IsListed(kStructForms, name)) return BindStruct(binder, expr);
  if (IsListed(kSpecialForms, name)) return BindSpecialForm(binder, name, expr);
  return CallByName(binder, name, binder.BindEach(expr.args), expr.span);
}

}  // namespace

std::vector<std::string> FunctionNames() {
  std::vector<std::string> names = MacroNames();
  names.insert(names.end(), kSpecialForms.begin(), kSpecialForms.end());
  names.insert(names.end(), kStructForms.begin(), kStructForms.end());
  names.insert(names.end(), {"random", "unnest"});
  std::ranges::copy(TimeFormNames(), std::back_inserter(names));
  std::ranges::copy(LambdaFunctionNames(), std::back_inserter(names));
  std::ranges::copy(AggregateNames(), std::back_inserter(names));
  for (const Function& function : AllFunctions()) {
    if (IsNameStart(function.name[0]) && !IsHelperFunction(function.name))
      names.emplace_back(function.name);
  }
  return names;
}

bool IsFreeFunctionName(const std::string& name) {
  // Syntax of their own, in SQL or in plan text.
  constexpr std::array kForms = {"col", "outer", "fails", "grouping", "extract", "try_cast"};
  return !name.empty() && IsNameStart(name[0]) && std::ranges::all_of(name, IsNamePart) &&
         !IsReserved(name) && !name.starts_with(kHelperPrefix) && !IsHelperFunction(name) &&
         !NeedsWindow(name) && CanonicalFunctionName(name) == name &&
         std::ranges::count(kForms, name) == 0 && std::ranges::count(FunctionNames(), name) == 0;
}

ScalarExpr CallByName(const ExprBinder& binder, const std::string& name,
                      std::vector<ScalarExpr> args, Span span) {
  if (name == "json_extract" && args.size() == 2 && IsNested(args[0].type()))
    return PartAsJson(binder, args[0], args[1], span);
  if (const std::optional<std::string_view> sql = FindMacro(name, args))
    return binder.Expand(*sql, args, span);
  return CallFunction(name, KeepingNanoseconds(std::move(args)), span,
                      binder.context().options.added_functions);
}

void RequireArguments(const Expr& call, size_t least, size_t most) {
  if (call.args.size() >= least && call.args.size() <= most) return;
  constexpr std::array kCounts = {"no arguments", "one argument", "two arguments",
                                  "three arguments"};
  const char* bound = call.args.size() < least ? "at least " : "at most ";
  Fail(ErrorCategory::kBind, call.span, "{} takes {}{}", Uppercase(call.text),
       least == most ? "" : bound, kCounts.at(call.args.size() < least ? least : most));
}

ScalarExpr BindCall(const ExprBinder& binder, const Expr& expr) {
  const std::string name = CanonicalFunctionName(expr.text);
  if (expr.over != nullptr) return BindWindow(binder, name, expr);
  if (IsAggregate(name)) return BindAggregate(binder, name, expr);
  if (NeedsWindow(name))
    Fail(ErrorCategory::kBind, expr.span, "{} needs an OVER clause", Uppercase(name));
  if (name == "grouping") return BindGrouping(binder, expr);
  if (name.starts_with(kHelperPrefix) && expr.clauses == nullptr) {
    const std::string helper = name.substr(kHelperPrefix.size());
    if (IsHelperFunction(helper))
      return CallFunction(helper, binder.BindEach(expr.args), expr.span);
    if (helper == "fails") {
      RequireArguments(expr, 1, 1);
      return MakeCondition(expr::Fails{}, binder.BindEach(expr.args), expr.span);
    }
  }
  if (std::ranges::count(binder.context().options.added_functions, name, &Function::name) == 0)
    RequireKnown(name, expr.span);
  if (expr.clauses != nullptr) {
    Fail(ErrorCategory::kBind, expr.span, "{} is no aggregate, so it takes only arguments", name);
  }
  return BindScalarCall(binder, name, expr);
}

}  // namespace qe::sql
