#include "engine/sql/binding/expr_binder.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/plan/model/folding.h"
#include "engine/plan/properties/whole_days.h"
#include "engine/sql/binding/aliases.h"
#include "engine/sql/binding/call_binder.h"
#include "engine/sql/binding/coercion.h"
#include "engine/sql/binding/lambda_binder.h"
#include "engine/sql/binding/nested_binder.h"
#include "engine/sql/binding/row_binder.h"
#include "engine/sql/binding/subquery_binder.h"
#include "engine/sql/binding/time_binder.h"
#include "engine/sql/parsing/expr_parser.h"
#include "engine/sql/parsing/formatter.h"
#include "engine/types/calendar.h"
#include "engine/types/value_text.h"

namespace qe::sql {
namespace {

ScalarExpr BindNumber(const Expr& expr) {
  std::optional<TypedValue> number = ParseNumber(expr.text);
  if (!number) {
    throw Error(ErrorCategory::kBind, "an exact number may have at most 38 digits", expr.span,
                "write it with an exponent, as in 1e40, for a DOUBLE");
  }
  return MakeLiteral(std::move(number->value), number->type, expr.span);
}

// Casts the operands to types that can be compared, and builds the condition.
ScalarExpr Comparing(expr::Payload payload, std::vector<ScalarExpr> operands, Span span) {
  MakeComparable(operands, span);
  return MakeCondition(std::move(payload), std::move(operands), span);
}

ScalarExpr Logical(expr::Payload payload, std::string_view word, std::vector<ScalarExpr> args,
                   Span span) {
  for (ScalarExpr& arg : args) arg = RequireBoolean(arg, word);
  return MakeCondition(std::move(payload), std::move(args), span);
}

ScalarExpr NegatedIf(bool negated, const ScalarExpr& condition) {
  return negated ? MakeCondition(expr::Not{}, {condition}, condition.span()) : condition;
}

ScalarExpr Between(const std::vector<ScalarExpr>& args, Span span) {
  return MakeCondition(
      expr::kAnd,
      {Comparing(expr::Compare{CompareOp::kGreaterEqual}, {args[0], args[1]}, span),
       Comparing(expr::Compare{CompareOp::kLessEqual}, {args[0], args[2]}, span)},
      span);
}

ScalarExpr Prefix(const Expr& expr, std::vector<ScalarExpr> args) {
  if (expr.text == "-") return CallFunction("-", std::move(args), expr.span);
  if (!IsNumeric(args[0].type()) && args[0].type() != kInterval) {
    Fail(ErrorCategory::kBind, expr.span, "cannot apply + to {}", NameOf(args[0].type()));
  }
  return args[0];
}

// A cast NULL stays a Cast: as a literal, it would go on to take any type.
ScalarExpr ExplicitCast(ScalarExpr operand, DataType target, const TimeZone* session_zone,
                        Span span, bool tries) {
  // Text with an offset is an instant, whose day depends on the zone.
  if (operand.type() == kVarchar && target == kDate && session_zone != nullptr)
    operand = MakeCast(operand, kTimestampTz.InZone(session_zone), span, tries);
  if (IsStringLiteral(operand)) target = FineEnoughFor(operand.AsLiteral()->string(), target);
  if (IsNumeric(operand.type()) && !IsNullLiteral(operand) && IsTimestamp(target) &&
      !CountsNanoseconds(target)) {
    if (tries) FailUnsupported(span, "TRY_CAST of a number to TIMESTAMP");
    operand = CallFunction("from_unixtime", {operand}, span);
    return IsZoned(target) ? Convert(Convert(operand, kTimestampTz), target) : operand;
  }
  return MakeCast(IsNullLiteral(operand) ? Convert(operand, target) : operand, target, span, tries);
}

// DATE '2024-02-29 10:15:00' drops the time, as a cast does.
ScalarExpr BindTypedString(const Expr& expr, DataType type) {
  const std::optional<int64_t> day =
      type == kDate ? ParseDayOfTimestamp(Trim(expr.text)) : std::nullopt;
  return day ? MakeLiteral(Value::Integer(*day), kDate, expr.span)
             : ParseLiteral(expr.text, FineEnoughFor(expr.text, type), expr.span);
}

bool IsInteger(const ScalarExpr& expr) { return expr.type() == kBigint || expr.type() == kUbigint; }

// The // operator, which drops the quotient's fraction.
ScalarExpr WholeQuotientOf(const ExprBinder& binder, std::vector<ScalarExpr> args, Span span) {
  const auto count = [&](DataType type) {
    return std::ranges::count(args, type, &ScalarExpr::type);
  };
  if (count(kDouble) > 0) return binder.Expand("trunc($1 / $2)", args, span);
  return CallFunction(count(kBigint) == 2 ? "/" : "//", args, span);
}

// A DATE plus an interval is a DATE only if the interval is known to have no time of day. Otherwise
// the date is cast to a TIMESTAMP, so that `day + INTERVAL '9 hours'` keeps the hours.
ScalarExpr KeepingTimeOfDay(const ScalarExpr& call) {
  if (call.type() != kDate) return call;
  std::vector<ScalarExpr> args = call.args();
  const auto interval = std::ranges::find(args, kInterval, &ScalarExpr::type);
  if (interval == args.end() || IsWholeDays(*interval)) return call;
  for (ScalarExpr& arg : args) {
    // A NULL would take the type DATE again, so it is cast rather than converted.
    if (arg.type() == kDate)
      arg = IsNullLiteral(arg) ? MakeCast(arg, kTimestamp, arg.span()) : Convert(arg, kTimestamp);
  }
  return CallFunction(call.AsApplication()->function->name, std::move(args), call.span());
}

ScalarExpr IsTruth(const Expr& expr, const ScalarExpr& operand) {
  const ScalarExpr tested =
      NegatedIf(expr.text == "FALSE", RequireBoolean(operand, "IS " + expr.text));
  return NegatedIf(expr.negated,
                   MakeCondition(expr::Coalesce{}, {tested, MakeBoolean(false)}, expr.span));
}

}  // namespace

ScalarExpr ExprBinder::Bind(const Expr& expr) const {
  const Nesting::Level level(context_.nesting, expr.span);
  ScalarExpr bound = BindNode(expr);
  // A constant is a grouping key only by way of its alias, or as a whole output.
  if (clause_.calls != nullptr && (bound.AsLiteral() == nullptr || expr.kind == ExprKind::kColumn))
    clause_.calls->NoteWritten(bound);
  return bound;
}

ScalarExpr ExprBinder::BindNode(const Expr& expr) const {
  if (TestsRows(expr)) return BindRowTest(*this, expr);
  const Span span = expr.span;
  const auto written_type = [&] { return WithDefaultZone(expr.type, context_.session_zone); };
  switch (expr.kind) {
    case ExprKind::kColumn: return BindColumn(expr);
    case ExprKind::kStar:
      Fail(ErrorCategory::kBind, span, "* stands only in a select list or COUNT(*)");
    case ExprKind::kNumber: return BindNumber(expr);
    case ExprKind::kString: return MakeLiteral(Value::String(expr.text), kVarchar, span);
    case ExprKind::kTypedString: return BindTypedString(expr, written_type());
    case ExprKind::kBoolean: return MakeBoolean(expr.text == "TRUE", span);
    case ExprKind::kNull: return MakeLiteral(Value(), kBigint, span);
    case ExprKind::kPrefix: return Prefix(expr, BindEach(expr.args));
    case ExprKind::kDefault:
      Fail(ErrorCategory::kBind, span, "DEFAULT stands only in the plain VALUES of an INSERT");
    case ExprKind::kParameter: return BindParameter(expr);
    case ExprKind::kInfix: return BindInfix(expr);
    case ExprKind::kAnd: return Logical(expr::kAnd, "AND", BindEach(expr.args), span);
    case ExprKind::kOr: return Logical(expr::kOr, "OR", BindEach(expr.args), span);
    case ExprKind::kNot: return BindNot(expr);
    case ExprKind::kIsNull:
      return MakeCondition(expr::IsNull{expr.negated}, BindEach(expr.args), span);
    case ExprKind::kBetween: return NegatedIf(expr.negated, Between(BindEach(expr.args), span));
    case ExprKind::kIsTruth: return IsTruth(expr, Bind(expr.args[0]));
    case ExprKind::kIsDistinct:
      return Comparing(expr::IsDistinct{expr.negated}, BindEach(expr.args), span);
    case ExprKind::kInList: {
      std::vector<ScalarExpr> args = BindEach(expr.args);
      return args.size() == 1 ? MakeBoolean(expr.negated, span)
                              : Comparing(expr::InList{expr.negated}, std::move(args), span);
    }
    case ExprKind::kLike: return NegatedIf(expr.negated, BindLike(expr));
    case ExprKind::kCase: return BindCase(expr);
    case ExprKind::kCast:
      return ExplicitCast(Bind(expr.args[0]), written_type(), context_.session_zone, span,
                          expr.text != "CAST");
    case ExprKind::kSubquery: return BindSubquery(*this, expr, SubqueryKind::kScalar, false);
    case ExprKind::kExists: return BindSubquery(*this, expr, SubqueryKind::kExists, false);
    case ExprKind::kInSubquery: return BindSubquery(*this, expr, SubqueryKind::kIn, expr.negated);
    case ExprKind::kAny:
    case ExprKind::kAll: return BindQuantified(expr);
    case ExprKind::kList: return CallFunction("make_array", BindEach(expr.args), span);
    case ExprKind::kStruct:
    case ExprKind::kRow: return BindStruct(*this, expr);
    case ExprKind::kMap: return MapOfPairs(BindEach(expr.args), span);
    case ExprKind::kField: return FieldOf(Bind(expr.args[0]), expr.names[0], span);
    case ExprKind::kSubscript:
      return Subscripted(*this, Bind(expr.args[0]), Bind(expr.args[1]), span);
    case ExprKind::kSlice: return BindSlice(*this, expr);
    case ExprKind::kLambda: Fail(ErrorCategory::kBind, span, "a lambda cannot stand here");
    case ExprKind::kNamed:
      Fail(ErrorCategory::kBind, expr.names[0].span, "this argument cannot have a name");
    case ExprKind::kGroupingSet:
      Fail(ErrorCategory::kBind, span, "a grouping set stands only in GROUP BY");
    case ExprKind::kCall: break;
  }
  return BindCall(*this, expr);
}

Predicate ExprBinder::BindPredicate(const Expr& expr) const {
  Clause clause = clause_;
  clause.predicate = &expr;
  return {SplitConjuncts(RequireBoolean(In(clause).Bind(expr), clause_.name))};
}

ScalarExpr ExprBinder::BindConstant(const Expr& expr, std::string_view what) const {
  const ScalarExpr bound = Bind(expr);
  const ScalarExpr constant = Fold(bound);
  if (constant.AsLiteral() == nullptr)
    Fail(ErrorCategory::kUnsupported, expr.span, "{} is supported only as a constant", what);
  return MakeLiteral(*constant.AsLiteral(), constant.type(), expr.span);
}

std::optional<int64_t> ExprBinder::BindInteger(const Expr& expr, std::string_view what) const {
  const ScalarExpr constant = BindConstant(expr, what);
  if (IsNullLiteral(constant)) return std::nullopt;
  if (constant.type() != kBigint)
    Fail(ErrorCategory::kBind, expr.span, "{} must be a BIGINT, not {}", what,
         NameOf(constant.type()));
  return static_cast<int64_t>(constant.AsLiteral()->integer());
}

ScalarExpr ExprBinder::Expand(std::string_view sql, const std::vector<ScalarExpr>& arguments,
                              Span span) const {
  TokenStream tokens(sql, span);
  return In({.name = clause_.name,
             .arguments = arguments,
             .wants_instants = clause_.wants_instants})
      .Bind(ParseExpr(tokens));
}

std::string ExprBinder::Spell(const Expr& expr) const {
  return FormatExpr(expr, [&](const Expr& reference) {
    const std::optional<Scope::Found> found = scope_.Find(reference);
    if (!found) return Joined(reference.names, ".", &Name::text);
    return reference.names.size() > 1 ? found->field->QualifiedName() : found->field->name;
  });
}

std::vector<ScalarExpr> ExprBinder::BindEach(std::span<const Expr> exprs) const {
  std::vector<ScalarExpr> bound;
  bound.reserve(exprs.size());
  for (const Expr& expr : exprs) bound.push_back(Bind(expr));
  return bound;
}

std::vector<SortKey> ExprBinder::BindOrder(const std::vector<OrderItem>& items) const {
  std::vector<SortKey> keys;
  keys.reserve(items.size());
  for (const OrderItem& item : items) keys.push_back(SortKeyOf(item, AsKey(Bind(item.expr))));
  return keys;
}

std::optional<ScalarExpr> ExprBinder::FindColumn(const Expr& expr) const {
  if (std::optional<ScalarExpr> parameter = FindLambdaParameter(clause_.lambda, expr))
    return parameter;
  if (std::optional<ScalarExpr> aliased = BindAlias(*this, expr)) return aliased;
  const std::optional<Scope::Found> found = scope_.Find(expr);
  if (!found) return std::nullopt;
  return context_.columns.Read(found->field->column, expr.span, found->outer_depth);
}

// In a.b, a is a table if one of that name has such a column, and else may be a struct.
ScalarExpr ExprBinder::BindColumn(const Expr& expr) const {
  const Expr first{.kind = ExprKind::kColumn, .span = expr.names[0].span, .names = {expr.names[0]}};
  const bool is_qualified = expr.names.size() > 1;
  if (!is_qualified || !FindLambdaParameter(clause_.lambda, first)) {
    if (std::optional<ScalarExpr> column = FindColumn(expr)) return *column;
  }
  const std::optional<ScalarExpr> whole = is_qualified ? FindColumn(first) : std::nullopt;
  if (whole && (IsNested(whole->type()) || !scope_.HasBinding(expr.names[0])))
    return FieldOf(*whole, expr.names[1], expr.span);
  scope_.Resolve(expr);
  FailInvariant("a column that is not found has an error");
}

// All hold if none fails to.
ScalarExpr ExprBinder::BindQuantified(const Expr& expr) const {
  const bool all = expr.kind == ExprKind::kAll;
  const CompareOp op = *CompareOpOf(expr.text);
  if (expr.subquery != nullptr)
    return BindSubquery(*this, expr, SubqueryKind::kIn, all, all ? Negated(op) : op);
  return Expand(
      fmt::format("array_{}(array_transform($2, x -> $1 {} x))", all ? "all" : "any", expr.text),
      BindEach(expr.args), expr.span);
}

ScalarExpr ExprBinder::BindParameter(const Expr& expr) const {
  if (!clause_.arguments.empty()) return clause_.arguments[std::stoul(expr.text) - 1];
  const auto given = context_.options.parameters.find(expr.text);
  if (given == context_.options.parameters.end())
    Fail(ErrorCategory::kBind, expr.span, "parameter ${} has no value", expr.text);
  return MakeLiteral(given->second.value, given->second.type.Computed(), expr.span);
}

ScalarExpr ExprBinder::BindInfix(const Expr& expr) const {
  const std::string& symbol = expr.text;
  if (symbol == "AT TIME ZONE") return BindAtTimeZone(*this, expr);
  std::vector<ScalarExpr> args = BindEach(expr.args);
  if (std::optional<ScalarExpr> nested = ApplyNestedOperator(*this, symbol, args, expr.span))
    return *nested;
  if (symbol == "//" || (symbol == "/" && std::ranges::all_of(args, IsInteger)))
    return WholeQuotientOf(*this, std::move(args), expr.span);
  if (const auto op = CompareOpOf(symbol))
    return Comparing(expr::Compare{*op}, std::move(args), expr.span);
  if (symbol.find("~~") != std::string::npos) {
    return NegatedIf(symbol.starts_with('!'),
                     Expand(symbol.ends_with('*') ? "$1 ILIKE $2" : "$1 LIKE $2", args, expr.span));
  }
  if (symbol.find('~') != std::string::npos) {
    args.push_back(MakeLiteral(Value::String(symbol.ends_with('*') ? "i" : ""), kVarchar));
    return NegatedIf(symbol.starts_with('!'),
                     CallFunction("regexp_like", std::move(args), expr.span));
  }
  if (symbol == "||" && std::ranges::count(args, kVarchar, &ScalarExpr::type) > 0 &&
      std::ranges::count(args, kBlob, &ScalarExpr::type) == 0)
    std::ranges::transform(args, args.begin(), ToText);
  return KeepingTimeOfDay(CallFunction(symbol, KeepingNanoseconds(std::move(args)), expr.span));
}

ScalarExpr ExprBinder::BindLike(const Expr& expr) const {
  std::vector<ScalarExpr> args = BindEach(expr.args);
  if (args.size() == 3) {
    const Value* escape = args[2].AsLiteral();
    if (escape != nullptr && args[2].type() == kVarchar && !escape->is_null() &&
        CountCharacters(escape->string()) > 1) {
      Fail(ErrorCategory::kBind, args[2].span(), "ESCAPE takes at most one character");
    }
    args = {args[0], CallFunction("like_escape", {args[1], args[2]}, expr.span)};
  }
  if (expr.text == "SIMILAR TO")
    return Expand("regexp_like($1, qe_similar_pattern($2))", args, expr.span);
  return expr.text == "LIKE" ? CallFunction("like", std::move(args), expr.span)
                             : Expand("lower($1) LIKE lower($2)", args, expr.span);
}

ScalarExpr ExprBinder::BindCase(const Expr& expr) const {
  const std::vector<ScalarExpr> parts = BindEach(expr.args);
  std::vector<ScalarExpr> conditions;
  std::vector<ScalarExpr> results;
  for (size_t i = expr.has_operand ? 1 : 0; i + 1 < parts.size(); i += 2) {
    conditions.push_back(expr.has_operand ? Comparing(expr::Compare{CompareOp::kEqual},
                                                      {parts[0], parts[i]}, parts[i].span())
                                          : RequireBoolean(parts[i], "WHEN"));
    results.push_back(parts[i + 1]);
  }
  results.push_back(expr.has_else() ? parts.back() : MakeLiteral(Value(), kBigint, expr.span));
  Unify(results, "CASE", expr.span);

  std::vector<ScalarExpr> args;
  for (size_t i = 0; i < conditions.size(); ++i)
    args.insert(args.end(), {conditions[i], results[i]});
  args.push_back(results.back());
  return {expr::Case{}, std::move(args), results.back().type(), expr.span};
}

// NOT joins an EXISTS or IN below it, which rules then find as a whole conjunct.
ScalarExpr ExprBinder::BindNot(const Expr& expr) const {
  const ScalarExpr operand = RequireBoolean(Bind(expr.args[0]), "NOT");
  const auto* subquery = operand.As<expr::Subquery>();
  if (subquery == nullptr || subquery->plan->kind == SubqueryKind::kScalar) {
    return MakeCondition(expr::Not{}, {operand}, expr.span);
  }
  return MakeCondition(expr::Subquery{subquery->plan, !subquery->negated, subquery->op},
                       operand.args(), expr.span);
}

}  // namespace qe::sql
