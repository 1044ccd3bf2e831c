#include "engine/sql/binding/call_binder.h"

#include <algorithm>
#include <array>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/functions/date_codes.h"
#include "engine/functions/helper_names.h"
#include "engine/functions/registry.h"
#include "engine/sql/binding/aggregate_binder.h"
#include "engine/sql/binding/coercion.h"
#include "engine/sql/binding/macros.h"
#include "engine/sql/binding/window_binder.h"
#include "engine/sql/parsing/lexer.h"

namespace qe::sql {
namespace {

// The functions that this file binds by itself.
constexpr std::array kSpecialForms = {"coalesce", "concat", "concat_ws", "date_part", "date_trunc",
                                      "greatest", "least",  "now",       "random"};

void RequireKnown(const std::string& name, Span span) {
  static const std::vector<std::string> kNames = FunctionNames();
  if (std::ranges::count(kNames, name) > 0) return;
  if (name.ends_with("_nanos")) FailUnsupported(span, "nanosecond precision");
  if (name == "unnest") FailUnsupported(span, "UNNEST");
  throw Error(ErrorCategory::kUnsupported, fmt::format("function {} is not supported", name), span,
              Suggest(name, kNames));
}

// The first argument that no later one beats. NULLs take no part.
ScalarExpr Extreme(CompareOp op, std::vector<ScalarExpr> args, Span span) {
  Unify(args, op == CompareOp::kGreaterEqual ? "GREATEST" : "LEAST", span);
  std::vector<ScalarExpr> branches;
  for (size_t i = 0; i + 1 < args.size(); ++i) {
    std::vector<ScalarExpr> tests = {MakeCondition(expr::IsNull{true}, {args[i]}, span)};
    for (size_t j = i + 1; j < args.size(); ++j) {
      tests.push_back(MakeCoalesce(
          {MakeCondition(expr::Compare{op}, {args[i], args[j]}, span), MakeBoolean(true, span)}));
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

bool TakesFormats(std::string_view name) {
  return name == "to_date" || name == "to_unixtime" || name.starts_with("to_timestamp");
}

// A format that is written in the query is refused even if no row reaches it.
void RequireDateFormat(const ScalarExpr& format) {
  if (!IsStringLiteral(format)) return;
  if (const auto problem = FindDateFormatProblem(format.AsLiteral()->string()))
    throw Error(ErrorCategory::kBind, problem->message, format.span(), problem->hint);
}

// Text in the first of the formats that fits it. Any other value needs none.
ScalarExpr ReadWithFormats(const std::vector<ScalarExpr>& args, Span span) {
  if (args[0].type() != kVarchar) return args[0];
  std::ranges::for_each(std::span(args).subspan(1), RequireDateFormat);
  ScalarExpr time = CallFunction("to_timestamp", {args[0], args.back()}, span);
  std::vector<ScalarExpr> branches;
  for (size_t i = 1; i + 1 < args.size(); ++i) {
    branches.push_back(CallFunction("fits_format", {args[0], args[i]}, span));
    branches.push_back(CallFunction("to_timestamp", {args[0], args[i]}, span));
  }
  if (branches.empty()) return time;
  branches.push_back(time);
  return {expr::Case{}, std::move(branches), kTimestamp, span};
}

// The function that gives, or truncates to, the unit that `literal` names.
std::string FunctionOfUnit(const ScalarExpr& literal, bool truncates) {
  constexpr std::array kUnits = {"year", "quarter", "month",  "week",        "day",
                                 "hour", "minute",  "second", "millisecond", "microsecond"};
  constexpr std::array kOtherParts = {"isoyear", "doy", "dow", "isodow", "epoch"};
  if (literal.type() != kVarchar || IsNullLiteral(literal))
    Fail(ErrorCategory::kBind, literal.span(), "expected a unit, such as 'year'");
  std::string unit = Lowercase(literal.AsLiteral()->string());
  if (unit.ends_with('s')) unit.pop_back();
  if (unit == "nanosecond") FailUnsupported(literal.span(), "nanosecond precision");
  if (unit == "decade" || unit == "century" || unit == "millennium")
    FailUnsupported(literal.span(), "the unit " + unit);
  std::vector<std::string> units(kUnits.begin(), kUnits.end());
  if (!truncates) units.insert(units.end(), kOtherParts.begin(), kOtherParts.end());
  ResolveName({unit, false, literal.span()}, units, "unit");
  return truncates ? "trunc_" + unit : unit;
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

ScalarExpr BindScalarCall(const ExprBinder& binder, const std::string& name, const Expr& expr) {
  const Span span = expr.span;
  if (name == "now" || name == "random") {
    RequireArguments(expr, 0, 0);
    binder.context().has_read_clock |= name == "now";
    return name == "now"
               ? MakeLiteral(Value::Integer(binder.context().options.now), kTimestamp, span)
               : BindRandom(binder, expr);
  }
  if (name == "date_part" || name == "date_trunc") {
    RequireArguments(expr, 2, 2);
    const std::string function =
        FunctionOfUnit(binder.BindConstant(expr.args[0], "a unit"), name == "date_trunc");
    return CallFunction(function, {binder.Bind(expr.args[1])}, span);
  }
  std::vector<ScalarExpr> args = binder.BindEach(expr.args);
  if (TakesFormats(name) && args.size() > 1) args = {ReadWithFormats(args, span)};
  if (name == "to_char" && args.size() == 2 && Converts(args[0], TypeKind::kTimestamp))
    RequireDateFormat(args[1]);
  if (const std::optional<std::string_view> sql = FindMacro(name, args))
    return binder.Expand(*sql, args, span);
  if (std::ranges::count(kSpecialForms, name) == 0)
    return CallFunction(name, std::move(args), span, binder.context().options.added_functions);

  RequireArguments(expr, name == "concat_ws" ? 2 : 1, SIZE_MAX);
  if (name == "greatest") return Extreme(CompareOp::kGreaterEqual, std::move(args), span);
  if (name == "least") return Extreme(CompareOp::kLessEqual, std::move(args), span);
  if (name != "coalesce") return BindConcat(binder, std::move(args), name == "concat_ws", span);
  Unify(args, "COALESCE", span);
  const DataType type = args[0].type();
  return {expr::Coalesce{}, std::move(args), type, span};
}

}  // namespace

std::vector<std::string> FunctionNames() {
  std::vector<std::string> names = MacroNames();
  names.insert(names.end(), kSpecialForms.begin(), kSpecialForms.end());
  for (const AggregateContract& aggregate : AllAggregates()) {
    if (aggregate.function != AggregateFunction::kOnly) names.push_back(Lowercase(aggregate.name));
  }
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
