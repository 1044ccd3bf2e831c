#include "engine/sql/parsing/expr_ast.h"

#include "engine/base/text.h"
#include "engine/functions/comparison.h"
#include "engine/sql/parsing/formatter.h"

namespace qe::sql {

std::optional<Precedence> InfixPrecedence(std::string_view symbol) {
  if (symbol == "->" || symbol == "->>" || symbol == "AT TIME ZONE") return Precedence::kArrow;
  if (symbol == "*" || symbol == "/" || symbol == "//" || symbol == "%")
    return Precedence::kProduct;
  if (symbol == "+" || symbol == "-") return Precedence::kSum;
  if (symbol == "||" || symbol == "@>" || symbol == "<@" || symbol == "&&")
    return Precedence::kConcat;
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

std::string Heading(const Expr& expr) {
  const std::string negation = expr.negated ? "Not" : "";
  switch (expr.kind) {
    case ExprKind::kColumn: return "Column " + FormatExpr(expr);
    case ExprKind::kStar: return "Star " + FormatExpr(expr);
    case ExprKind::kNumber:
    case ExprKind::kString:
    case ExprKind::kTypedString:
    case ExprKind::kBoolean:
    case ExprKind::kNull: return "Literal " + FormatExpr(expr);
    case ExprKind::kDefault: return "Default";
    case ExprKind::kParameter: return "Parameter " + FormatExpr(expr);
    case ExprKind::kPrefix: return "Prefix " + expr.text;
    case ExprKind::kInfix: return "Infix " + expr.text;
    case ExprKind::kAnd: return "And";
    case ExprKind::kOr: return "Or";
    case ExprKind::kNot: return "Not";
    case ExprKind::kIsNull: return "Is" + negation + "Null";
    case ExprKind::kIsTruth: return "Is" + negation + (expr.text == "TRUE" ? "True" : "False");
    case ExprKind::kIsDistinct: return "Is" + negation + "DistinctFrom";
    case ExprKind::kAny: return "Any " + expr.text;
    case ExprKind::kAll: return "All " + expr.text;
    case ExprKind::kGroupingSet: return expr.text.empty() ? "Keys" : "Sets " + expr.text;
    case ExprKind::kBetween: return negation + "Between";
    case ExprKind::kSubquery: return "Subquery";
    case ExprKind::kExists: return "Exists";
    case ExprKind::kInSubquery: return negation + "InSubquery";
    case ExprKind::kInList: return negation + "In";
    case ExprKind::kLike:
      return negation + (expr.text == "LIKE"    ? "Like"
                         : expr.text == "ILIKE" ? "ILike"
                                                : "SimilarTo");
    case ExprKind::kCase: return "Case";
    case ExprKind::kCast: return (expr.text == "CAST" ? "Cast " : "TryCast ") + NameOf(expr.type);
    case ExprKind::kList: return "List";
    case ExprKind::kStruct: return "Struct";
    case ExprKind::kMap: return "Map";
    case ExprKind::kRow: return "Row";
    case ExprKind::kField: return "Field " + FormatName(expr.names[0]);
    case ExprKind::kSubscript: return "Subscript";
    case ExprKind::kSlice: return "Slice";
    case ExprKind::kLambda: return "Lambda" + FormatNames(expr.names);
    case ExprKind::kNamed: return "Named " + FormatName(expr.names[0]);
    case ExprKind::kCall: break;
  }
  return "Call " + Uppercase(expr.text);
}

}  // namespace qe::sql
