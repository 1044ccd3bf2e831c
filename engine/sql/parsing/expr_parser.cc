#include "engine/sql/parsing/expr_parser.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/sql/parsing/call_parser.h"
#include "engine/sql/parsing/nested_parser.h"
#include "engine/sql/parsing/query_parser.h"
#include "engine/types/binary_text.h"
#include "engine/types/interval.h"

namespace qe::sql {
namespace {

class ExprParser {
 public:
  explicit ExprParser(TokenStream& tokens) : tokens_(tokens) {}

  // An expression whose operators all bind at least as tightly as `loosest`.
  Expr Parse(Precedence loosest = Precedence::kOr) {
    return tokens_.Nested([&] {
      const Span first = tokens_.Peek().span;
      Expr expr = ParsePrefix();
      while (Extend(expr, loosest)) {
        expr.span = tokens_.Since(first);
        tokens_.Deepen(first);
      }
      return expr;
    });
  }

 private:
  // Makes `expr` the first argument of a new node.
  static void Wrap(Expr& expr, ExprKind kind, std::string text = "") {
    Expr outer{.kind = kind, .text = std::move(text)};
    outer.args.push_back(std::move(expr));
    expr = std::move(outer);
  }

  // Applies the operator that comes next to `expr`, if there is one that binds tightly enough.
  bool Extend(Expr& expr, Precedence loosest) {
    if (SeesAccess(tokens_)) {
      expr = ParseAccess(tokens_, std::move(expr));
      return true;
    }
    if (tokens_.Accept("::")) {
      ParseCastTarget(expr, "CAST");
      return true;
    }
    if (loosest <= Precedence::kArrow && tokens_.Accept("AT TIME ZONE")) {
      Wrap(expr, ExprKind::kInfix, "AT TIME ZONE");
      expr.args.push_back(Parse(Tighter(Precedence::kArrow)));
      return true;
    }
    if (tokens_.Peek().kind == TokenKind::kSymbol && !tokens_.Sees("<=>")) {
      const std::optional<Precedence> precedence = InfixPrecedence(tokens_.Peek().text);
      if (!precedence || *precedence < loosest) return false;
      Wrap(expr, ExprKind::kInfix, tokens_.Take().text);
      if (!AcceptQuantifier(expr)) expr.args.push_back(Parse(Tighter(*precedence)));
      return true;
    }
    return (loosest <= Precedence::kComparison && ExtendWithTest(expr)) ||
           (loosest <= Precedence::kAnd && ExtendWithChain(expr, "AND", ExprKind::kAnd)) ||
           (loosest <= Precedence::kOr && ExtendWithChain(expr, "OR", ExprKind::kOr));
  }

  // JSON is text and no type of its own, so a cast to it is a call.
  void ParseCastTarget(Expr& expr, std::string word) {
    if (!tokens_.Sees("JSON [") && tokens_.Accept("JSON"))
      return Wrap(expr, ExprKind::kCall, word == "CAST" ? "json" : "try_json");
    Wrap(expr, ExprKind::kCast, std::move(word));
    expr.type = tokens_.ExpectType();
  }

  // A chain is one node, so ten thousand ORs do not nest.
  bool ExtendWithChain(Expr& expr, std::string_view word, ExprKind kind) {
    if (!tokens_.Sees(word)) return false;
    Wrap(expr, kind);
    while (tokens_.Accept(word)) expr.args.push_back(Parse(Tighter(PrecedenceOf(expr))));
    return true;
  }

  bool AcceptQuantifier(Expr& comparison) {
    const bool all = tokens_.Sees("ALL (");
    if (!CompareOpOf(comparison.text) || !(all || tokens_.Sees("ANY (") || tokens_.Sees("SOME (")))
      return false;
    tokens_.Take();
    comparison.kind = all ? ExprKind::kAll : ExprKind::kAny;
    if (tokens_.SeesSubquery()) {
      comparison.subquery = ParseSubquery(tokens_);
    } else {
      tokens_.Expect("(");
      comparison.args.push_back(Parse());
      tokens_.Expect(")");
    }
    return true;
  }

  bool AcceptTest(Expr& expr, const std::string& word, ExprKind kind) {
    const bool negated = tokens_.Accept("NOT " + word);
    if (!negated && !tokens_.Accept(word)) return false;
    Wrap(expr, kind, kind == ExprKind::kLike ? word : "");
    expr.negated = negated;
    return true;
  }

  static constexpr Precedence kOperand = Tighter(Precedence::kComparison);

  void ParseAfterIs(Expr& expr) {
    Wrap(expr, ExprKind::kIsNull);
    expr.negated = tokens_.Accept("NOT");
    if (tokens_.Sees("TRUE") || tokens_.Sees("FALSE")) {
      expr.kind = ExprKind::kIsTruth;
      expr.text = Uppercase(tokens_.Take().text);
    } else if (tokens_.Accept("DISTINCT FROM")) {
      expr.kind = ExprKind::kIsDistinct;
      expr.args.push_back(Parse(kOperand));
    } else if (!tokens_.Accept("UNKNOWN")) {
      tokens_.Expect("NULL");
    }
  }

  bool ExtendWithTest(Expr& expr) {
    if (tokens_.Accept("IS")) {
      ParseAfterIs(expr);
    } else if (const bool is_null = tokens_.Accept("ISNULL");
               is_null || tokens_.Accept("NOTNULL")) {
      Wrap(expr, ExprKind::kIsNull);
      expr.negated = !is_null;
    } else if (tokens_.Accept("<=>")) {
      Wrap(expr, ExprKind::kIsDistinct);
      expr.negated = true;
      expr.args.push_back(Parse(kOperand));
    } else if (AcceptTest(expr, "BETWEEN", ExprKind::kBetween)) {
      expr.args.push_back(Parse(kOperand));
      tokens_.Expect("AND");
      expr.args.push_back(Parse(kOperand));
    } else if (AcceptTest(expr, "LIKE", ExprKind::kLike) ||
               AcceptTest(expr, "ILIKE", ExprKind::kLike) ||
               AcceptTest(expr, "SIMILAR TO", ExprKind::kLike)) {
      expr.args.push_back(Parse(kOperand));
      if (tokens_.Accept("ESCAPE")) expr.args.push_back(Parse(kOperand));
    } else if (AcceptTest(expr, "IN", ExprKind::kInList)) {
      ParseInSet(expr);
    } else {
      return false;
    }
    return true;
  }

  void ParseInSet(Expr& expr) {
    if (tokens_.SeesSubquery()) {
      expr.kind = ExprKind::kInSubquery;
      expr.subquery = ParseSubquery(tokens_);
      return;
    }
    std::ranges::move(ParseExprList(tokens_), std::back_inserter(expr.args));
  }

  Expr ParsePrefix() {
    const Span first = tokens_.Peek().span;
    if (!tokens_.SeesSubquery() && tokens_.Accept("(")) {
      Expr inner = Parse();
      if (tokens_.Accept(",")) {
        Wrap(inner, ExprKind::kRow);
        std::ranges::move(ParseExprs(tokens_), std::back_inserter(inner.args));
        tokens_.Expect(")");
        inner.span = tokens_.Since(first);
        return inner;
      }
      tokens_.Expect(")");
      return inner;
    }
    Expr expr = ParseUnparenthesized();
    expr.span = tokens_.Since(first);
    return expr;
  }

  Expr ParseUnparenthesized() {
    const Token& token = tokens_.Peek();
    if (token.kind == TokenKind::kNumber)
      return {.kind = ExprKind::kNumber, .text = tokens_.Take().text};
    if (token.kind == TokenKind::kString)
      return {.kind = ExprKind::kString, .text = tokens_.Take().text};
    if (token.kind == TokenKind::kParameter)
      return {.kind = ExprKind::kParameter, .text = tokens_.Take().text};
    if (tokens_.Sees("-") || tokens_.Sees("+")) return ParseSigned();
    if (tokens_.Accept("NULL")) return {.kind = ExprKind::kNull};
    if (tokens_.Accept("TRUE") || tokens_.Accept("FALSE")) {
      return {.kind = ExprKind::kBoolean, .text = Uppercase(token.text)};
    }
    if (tokens_.Accept("NOT")) {
      Expr expr = Parse(Precedence::kNot);
      Wrap(expr, ExprKind::kNot);
      return expr;
    }
    if (tokens_.Accept("CASE")) return ParseCase();
    if (tokens_.Sees("CAST") || tokens_.Sees("TRY_CAST (")) return ParseCast();
    if (tokens_.Accept("EXISTS"))
      return {.kind = ExprKind::kExists, .subquery = ParseSubquery(tokens_)};
    if (tokens_.Sees("(")) return {.kind = ExprKind::kSubquery, .subquery = ParseSubquery(tokens_)};
    if (SeesNestedLiteral(tokens_)) return ParseNestedLiteral(tokens_);
    if (tokens_.Sees("INTERVAL (")) return ParseComputedInterval();
    if (tokens_.Sees("X") && tokens_.Peek(1).kind == TokenKind::kString) return ParseHexString();
    if (SeesTypedString()) return ParseTypedString();
    if (SeesCall(tokens_)) return ParseCall(tokens_);
    return ParseColumn(tokens_.ExpectName("an expression"));
  }

  bool SeesTypedString() const {
    if (tokens_.Peek().kind != TokenKind::kWord || !tokens_.SeesName()) return false;
    if (tokens_.Sees("WITH TIME ZONE", 1) || tokens_.Sees("WITHOUT TIME ZONE", 1)) return true;
    const Token& next = tokens_.Peek(1);
    if (next.kind == TokenKind::kNumber) return tokens_.Sees("INTERVAL");
    return next.kind == TokenKind::kString;
  }

  Expr ParseHexString() {
    tokens_.Take();
    const std::optional<std::string> bytes = ParseHex(tokens_.Peek().text);
    if (!bytes)
      Fail(ErrorCategory::kParse, tokens_.Peek().span,
           "expected two hexadecimal digits for each byte");
    tokens_.Take();
    return {.kind = ExprKind::kTypedString, .text = FormatBlob(*bytes), .type = kBlob};
  }

  // INTERVAL (n) DAY is n * INTERVAL '1 day'.
  Expr ParseComputedInterval() {
    tokens_.Take();
    Expr expr = tokens_.Nested([&] { return ParsePrefix(); });
    if (tokens_.Peek().kind != TokenKind::kWord || !IsIntervalUnit(tokens_.Peek().text))
      tokens_.FailExpecting("a unit, such as DAY");
    const Token& unit = tokens_.Take();
    Wrap(expr, ExprKind::kInfix, "*");
    expr.args.push_back({.kind = ExprKind::kTypedString,
                         .span = unit.span,
                         .text = "1 " + Lowercase(unit.text),
                         .type = kInterval});
    return expr;
  }

  Expr ParseSigned() {
    const std::string& sign = tokens_.Take().text;
    Expr expr = Parse(Precedence::kPrefix);
    // The sign joins the number: the smallest BIGINT has no positive twin.
    if (sign == "-" && expr.kind == ExprKind::kNumber && !expr.text.starts_with('-')) {
      expr.text.insert(0, sign);
    } else {
      Wrap(expr, ExprKind::kPrefix, sign);
    }
    return expr;
  }

  Expr ParseCase() {
    Expr expr{.kind = ExprKind::kCase, .has_operand = !tokens_.Sees("WHEN")};
    if (expr.has_operand) expr.args.push_back(Parse());
    do {
      tokens_.Expect("WHEN");
      expr.args.push_back(Parse());
      tokens_.Expect("THEN");
      expr.args.push_back(Parse());
    } while (tokens_.Sees("WHEN"));
    if (tokens_.Accept("ELSE")) expr.args.push_back(Parse());
    tokens_.Expect("END");
    return expr;
  }

  Expr ParseCast() {
    std::string word = Uppercase(tokens_.Take().text);
    tokens_.Expect("(");
    Expr expr = Parse();
    tokens_.Expect("AS");
    ParseCastTarget(expr, std::move(word));
    tokens_.Expect(")");
    return expr;
  }

  Expr ParseTypedString() {
    Expr expr{.kind = ExprKind::kTypedString, .type = tokens_.ExpectType()};
    if (tokens_.Peek().kind != TokenKind::kString && expr.type != kInterval)
      tokens_.FailExpecting("a string");
    expr.text = tokens_.Take().text;

    if (expr.type == kInterval && tokens_.Peek().kind == TokenKind::kWord &&
        IsIntervalUnit(tokens_.Peek().text)) {
      expr.text += ' ' + Lowercase(tokens_.Take().text);
      // INTERVAL '90' DAY (3): the digits allowed, which changes no value.
      if (tokens_.Accept("(")) {
        tokens_.ExpectCount("as a precision");
        tokens_.Expect(")");
      }
    }
    return expr;
  }

  Expr ParseColumn(Name first) {
    Expr expr{.kind = ExprKind::kColumn, .names = {std::move(first)}};
    if (tokens_.Accept(". *")) {
      expr.kind = ExprKind::kStar;
    } else if (tokens_.Accept(".")) {
      expr.names.push_back(tokens_.ExpectNameOrKeyword("a column name"));
    }
    return expr;
  }

  TokenStream& tokens_;
};

}  // namespace

Expr ParseExpr(TokenStream& tokens, Precedence loosest) {
  return ExprParser(tokens).Parse(loosest);
}

std::vector<Expr> ParseExprs(TokenStream& tokens) {
  return tokens.CommaSeparated([&] { return ParseExpr(tokens); });
}

std::vector<Expr> ParseExprList(TokenStream& tokens) {
  tokens.Expect("(");
  std::vector<Expr> exprs = tokens.Sees(")") ? std::vector<Expr>() : ParseExprs(tokens);
  tokens.Expect(")");
  return exprs;
}

}  // namespace qe::sql
