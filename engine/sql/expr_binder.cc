#include "engine/sql/expr_binder.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/sql/coercion.h"
#include "engine/sql/formatter.h"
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

ScalarExpr Comparison(CompareOp op, std::vector<ScalarExpr> operands, Span span) {
  MakeComparable(operands, span);
  return MakeCondition(expr::Compare{op}, std::move(operands), span);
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
  return MakeCondition(expr::kAnd,
                       {Comparison(CompareOp::kGreaterEqual, {args[0], args[1]}, span),
                        Comparison(CompareOp::kLessEqual, {args[0], args[2]}, span)},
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
ScalarExpr ExplicitCast(const ScalarExpr& operand, DataType target, Span span) {
  const bool is_null = operand.AsLiteral() != nullptr && operand.AsLiteral()->is_null();
  return MakeCast(is_null ? Convert(operand, target) : operand, target, span);
}

void Flatten(const ScalarExpr& condition, std::vector<ScalarExpr>& conjuncts) {
  if (condition.payload() != expr::Payload(expr::kAnd)) return conjuncts.push_back(condition);
  for (const ScalarExpr& arg : condition.args()) Flatten(arg, conjuncts);
}

}  // namespace

ScalarExpr ExprBinder::Bind(const Expr& expr) const {
  const Span span = expr.span;
  switch (expr.kind) {
    case ExprKind::kColumn: return BindColumn(expr);
    case ExprKind::kStar:
      Fail(ErrorCategory::kBind, span, "* stands only in a select list or COUNT(*)");
    case ExprKind::kNumber: return BindNumber(expr);
    case ExprKind::kString: return MakeLiteral(Value::String(expr.text), kVarchar, span);
    case ExprKind::kTypedString: return ParseLiteral(expr.text, expr.type, span);
    case ExprKind::kBoolean: return MakeBoolean(expr.text == "TRUE", span);
    case ExprKind::kNull: return MakeLiteral(Value(), kBigint, span);
    case ExprKind::kPrefix: return Prefix(expr, BindArgs(expr));
    case ExprKind::kInfix:
      if (const auto op = CompareOpOf(expr.text)) return Comparison(*op, BindArgs(expr), span);
      return CallFunction(expr.text, BindArgs(expr), span);
    case ExprKind::kAnd: return Logical(expr::kAnd, "AND", BindArgs(expr), span);
    case ExprKind::kOr: return Logical(expr::kOr, "OR", BindArgs(expr), span);
    case ExprKind::kNot: return BindNot(expr);
    case ExprKind::kIsNull: return MakeCondition(expr::IsNull{expr.negated}, BindArgs(expr), span);
    case ExprKind::kBetween: return NegatedIf(expr.negated, Between(BindArgs(expr), span));
    case ExprKind::kInList: {
      std::vector<ScalarExpr> args = BindArgs(expr);
      MakeComparable(args, span);
      return MakeCondition(expr::InList{expr.negated}, std::move(args), span);
    }
    case ExprKind::kLike:
      return NegatedIf(expr.negated, CallFunction("like", BindArgs(expr), span));
    case ExprKind::kCase: return BindCase(expr);
    case ExprKind::kCast: return ExplicitCast(Bind(expr.args[0]), expr.type, span);
    case ExprKind::kSubquery: return BindSubquery(expr, SubqueryKind::kScalar, false);
    case ExprKind::kExists: return BindSubquery(expr, SubqueryKind::kExists, false);
    case ExprKind::kInSubquery: return BindSubquery(expr, SubqueryKind::kIn, expr.negated);
    case ExprKind::kCall: break;
  }
  return BindCall(expr);
}

Predicate ExprBinder::BindPredicate(const Expr& expr) const {
  Predicate predicate;
  Flatten(RequireBoolean(Bind(expr), clause_.name), predicate.conjuncts);
  return predicate;
}

std::string ExprBinder::Spell(const Expr& expr) const {
  return FormatExpr(expr, [&](const Expr& reference) {
    const std::optional<expr::ColumnRef> found = scope_.Find(reference);
    if (!found) return reference.names.back().text;
    return reference.names.size() > 1 ? found->column.QualifiedName() : found->column.name();
  });
}

std::vector<ScalarExpr> ExprBinder::BindArgs(const Expr& expr) const {
  std::vector<ScalarExpr> args;
  args.reserve(expr.args.size());
  for (const Expr& arg : expr.args) args.push_back(Bind(arg));
  return args;
}

const SelectItem* ExprBinder::FindAlias(const Expr& reference) const {
  if (reference.names.size() > 1) return nullptr;
  std::vector<std::string> aliases;
  for (const SelectItem& item : clause_.aliases)
    aliases.push_back(item.alias ? item.alias->text : "");
  const Name& name = reference.names[0];
  if (MatchName(name.text, name.quoted, aliases).empty()) return nullptr;
  // An alias yields to this query's columns, and hides an outer query's.
  const std::optional<expr::ColumnRef> column = scope_.Find(reference);
  if (column && column->outer_depth == 0) return nullptr;
  return &clause_.aliases[ResolveName(name, aliases, "alias")];
}

ScalarExpr ExprBinder::BindColumn(const Expr& expr) const {
  if (const SelectItem* item = FindAlias(expr)) {
    return In({clause_.name, clause_.aggregates, {}, clause_.windows}).Bind(item->expr);
  }
  const expr::ColumnRef ref = scope_.Resolve(expr);
  return {ref, {}, ref.column.type(), expr.span};
}

ScalarExpr ExprBinder::BindCase(const Expr& expr) const {
  const std::vector<ScalarExpr> parts = BindArgs(expr);
  std::vector<ScalarExpr> conditions;
  std::vector<ScalarExpr> results;
  for (size_t i = expr.has_operand ? 1 : 0; i + 1 < parts.size(); i += 2) {
    conditions.push_back(expr.has_operand
                             ? Comparison(CompareOp::kEqual, {parts[0], parts[i]}, parts[i].span())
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
  return MakeCondition(expr::Subquery{subquery->plan, !subquery->negated}, operand.args(),
                       expr.span);
}

}  // namespace qe::sql
