#include "engine/sql/parsing/ast.h"

#include <array>

#include "engine/functions/comparison.h"

namespace qe::sql {

std::optional<Precedence> InfixPrecedence(std::string_view symbol) {
  if (symbol == "*" || symbol == "/" || symbol == "%") return Precedence::kProduct;
  if (symbol == "+" || symbol == "-") return Precedence::kSum;
  if (symbol == "||") return Precedence::kConcat;
  if (symbol == "&") return Precedence::kBitAnd;
  if (symbol == "^" || symbol == "<<" || symbol == ">>") return Precedence::kBitXor;
  if (symbol == "|") return Precedence::kBitOr;
  const bool matches = symbol.find('~') != std::string_view::npos;
  if (matches || CompareOpOf(symbol)) return Precedence::kComparison;
  return std::nullopt;
}

Precedence PrecedenceOf(const Expr& expr) {
  switch (expr.kind) {
    case ExprKind::kOr: return Precedence::kOr;
    case ExprKind::kAnd: return Precedence::kAnd;
    case ExprKind::kNot: return Precedence::kNot;
    case ExprKind::kIsNull:
    case ExprKind::kIsTruth:
    case ExprKind::kIsDistinct:
    case ExprKind::kAny:
    case ExprKind::kAll:
    case ExprKind::kBetween:
    case ExprKind::kInList:
    case ExprKind::kInSubquery:
    case ExprKind::kLike: return Precedence::kComparison;
    case ExprKind::kInfix: return InfixPrecedence(expr.text).value_or(Precedence::kOr);
    case ExprKind::kPrefix: return Precedence::kPrefix;
    default: return Precedence::kAtom;
  }
}

std::string_view NameOf(JoinType type) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"INNER", "LEFT", "RIGHT", "CROSS", "FULL", "LEFT SEMI",
                                       "LEFT ANTI", "RIGHT SEMI", "RIGHT ANTI"});
  return kNames[static_cast<size_t>(type)];
}

std::string_view NameOf(SetOperator op) {
  constexpr auto kNames = std::to_array<std::string_view>({"UNION", "INTERSECT", "EXCEPT"});
  return kNames[static_cast<size_t>(op)];
}

std::string_view NameOf(ObjectKind kind) {
  constexpr auto kNames = std::to_array<std::string_view>({"TABLE", "VIEW", "INDEX"});
  return kNames[static_cast<size_t>(kind)];
}

}  // namespace qe::sql
