#include "engine/sql/ast.h"

#include "engine/functions/comparison.h"

namespace qe::sql {

std::optional<Precedence> InfixPrecedence(std::string_view symbol) {
  if (symbol == "*" || symbol == "/" || symbol == "%") return Precedence::kProduct;
  if (symbol == "+" || symbol == "-") return Precedence::kSum;
  if (symbol == "||") return Precedence::kConcat;
  if (CompareOpOf(symbol)) return Precedence::kComparison;
  return std::nullopt;
}

Precedence PrecedenceOf(const Expr& expr) {
  switch (expr.kind) {
    case ExprKind::kOr: return Precedence::kOr;
    case ExprKind::kAnd: return Precedence::kAnd;
    case ExprKind::kNot: return Precedence::kNot;
    case ExprKind::kIsNull:
    case ExprKind::kBetween:
    case ExprKind::kInList:
    case ExprKind::kInSubquery:
    case ExprKind::kLike: return Precedence::kComparison;
    case ExprKind::kInfix: return InfixPrecedence(expr.text).value_or(Precedence::kOr);
    case ExprKind::kPrefix: return Precedence::kPrefix;
    default: return Precedence::kAtom;
  }
}

}  // namespace qe::sql
