#include "engine/sql/expr_parser.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/sql/select_parser.h"
#include "engine/sql/window_parser.h"
#include "engine/types/calendar.h"

namespace qe::sql {
namespace {

class ExprParser {
 public:
  explicit ExprParser(TokenStream& tokens) : tokens_(tokens) {}

  // An expression whose operators all bind at least as tightly as `loosest`.
  Expr Parse(Precedence loosest = Precedence::kOr) {
    const Span first = tokens_.Peek().span;
    RequireShallow(++tokens_.nesting().open, first);
    Expr expr = ParsePrefix();
    while (Extend(expr, loosest)) Finish(expr, first);
    --tokens_.nesting().open;
    return expr;
  }

 private:
  static void RequireShallow(int depth, Span span) {
    if (depth > kMaxNesting) {
      Fail(ErrorCategory::kLimit, span, "expressions may nest at most {} deep", kMaxNesting);
    }
  }

  void Finish(Expr& expr, Span first) const {
    expr.span = tokens_.Since(first);
    for (const Expr& arg : expr.args) expr.height = std::max(expr.height, arg.height + 1);
    RequireShallow(expr.height, expr.span);
    tokens_.nesting().tallest = std::max(tokens_.nesting().tallest, expr.height);
  }

  // Parses a part of `expr` that is not among its arguments, and so counts toward its height here.
  template <typename Part>
  Part ParsePart(Expr& expr, Part (*parse)(TokenStream&)) {
    const int tallest_beside = std::exchange(tokens_.nesting().tallest, 0);
    Part part = parse(tokens_);
    expr.height = std::exchange(tokens_.nesting().tallest, tallest_beside) + 1;
    return part;
  }

  bool SeesSubquery() const { return tokens_.Sees("( SELECT") || tokens_.Sees("( WITH"); }

  void ParseSubquery(Expr& expr, ExprKind kind) {
    const Span first = tokens_.Peek().span;
    tokens_.Expect("(");
    Select select = ParsePart(expr, ParseSelect);
    tokens_.Expect(")");
    select.parentheses = tokens_.Since(first);
    // Later stages recurse through its operators too.
    constexpr int kOperatorsBesideJoins = 2;
    expr.height += kOperatorsBesideJoins;
    for (const FromItem& item : select.from) expr.height += 1 + item.joins.size();
    expr.kind = kind;
    expr.subquery = std::make_shared<const Select>(std::move(select));
  }

  // Makes `expr` the first argument of a new node.
  static void Wrap(Expr& expr, ExprKind kind, std::string text = "") {
    Expr outer{.kind = kind, .text = std::move(text)};
    outer.args.push_back(std::move(expr));
    expr = std::move(outer);
  }

  // Applies the operator that comes next to `expr`, if there is one that binds tightly enough.
  bool Extend(Expr& expr, Precedence loosest) {
    if (tokens_.Accept("::")) {
      Wrap(expr, ExprKind::kCast);
      expr.type = tokens_.ExpectType();
      return true;
    }
    if (tokens_.Peek().kind == TokenKind::kSymbol) {
      const std::optional<Precedence> precedence = InfixPrecedence(tokens_.Peek().text);
      if (!precedence || *precedence < loosest) return false;
      Wrap(expr, ExprKind::kInfix, tokens_.Take().text);
      expr.args.push_back(Parse(Tighter(*precedence)));
      return true;
    }
    return (loosest <= Precedence::kComparison && ExtendWithTest(expr)) ||
           (loosest <= Precedence::kAnd && ExtendWithChain(expr, "AND", ExprKind::kAnd)) ||
           (loosest <= Precedence::kOr && ExtendWithChain(expr, "OR", ExprKind::kOr));
  }

  // A chain is one node, so ten thousand ORs do not nest.
  bool ExtendWithChain(Expr& expr, std::string_view word, ExprKind kind) {
    if (!tokens_.Sees(word)) return false;
    Wrap(expr, kind);
    while (tokens_.Accept(word)) expr.args.push_back(Parse(Tighter(PrecedenceOf(expr))));
    return true;
  }

  bool AcceptTest(Expr& expr, const std::string& word, ExprKind kind) {
    const bool negated = tokens_.Accept("NOT " + word);
    if (!negated && !tokens_.Accept(word)) return false;
    Wrap(expr, kind);
    expr.negated = negated;
    return true;
  }

  bool ExtendWithTest(Expr& expr) {
    constexpr Precedence kOperand = Tighter(Precedence::kComparison);
    tokens_.Refuse({"ILIKE", "NOT ILIKE", "SIMILAR TO", "AT TIME ZONE", "IS TRUE", "IS NOT TRUE",
                    "IS FALSE", "IS NOT FALSE", "IS DISTINCT FROM", "IS NOT DISTINCT FROM"});
    if (tokens_.Accept("IS")) {
      Wrap(expr, ExprKind::kIsNull);
      expr.negated = tokens_.Accept("NOT");
      tokens_.Expect("NULL");
    } else if (AcceptTest(expr, "BETWEEN", ExprKind::kBetween)) {
      expr.args.push_back(Parse(kOperand));
      tokens_.Expect("AND");
      expr.args.push_back(Parse(kOperand));
    } else if (AcceptTest(expr, "LIKE", ExprKind::kLike)) {
      expr.args.push_back(Parse(kOperand));
      tokens_.RefuseAs("ESCAPE", "LIKE with ESCAPE");
    } else if (AcceptTest(expr, "IN", ExprKind::kInList)) {
      ParseInSet(expr);
    } else {
      return false;
    }
    return true;
  }

  void ParseArguments(Expr& expr) {
    do {
      expr.args.push_back(Parse());
    } while (tokens_.Accept(","));
  }

  void ParseInSet(Expr& expr) {
    if (SeesSubquery()) return ParseSubquery(expr, ExprKind::kInSubquery);
    tokens_.Expect("(");
    ParseArguments(expr);
    tokens_.Expect(")");
    // More parentheses do not make a list of one scalar out of a subquery.
    if (expr.args.size() != 2 || expr.args[1].kind != ExprKind::kSubquery) return;
    expr.kind = ExprKind::kInSubquery;
    expr.subquery = expr.args[1].subquery;
    expr.height = expr.args[1].height;
    expr.args.pop_back();
  }

  Expr ParseExists() {
    const Span first = tokens_.Peek().span;
    if (!tokens_.Sees("( (")) {
      Expr expr{};
      ParseSubquery(expr, ExprKind::kExists);
      return expr;
    }
    Expr expr = ParsePrefix();
    if (expr.kind != ExprKind::kSubquery)
      Fail(ErrorCategory::kParse, tokens_.Since(first), "EXISTS needs a subquery");
    expr.kind = ExprKind::kExists;
    return expr;
  }

  Expr ParsePrefix() {
    const Span first = tokens_.Peek().span;
    if (!SeesSubquery() && tokens_.Accept("(")) {
      Expr inner = Parse();
      tokens_.RefuseAs(",", "a row value");
      tokens_.Expect(")");
      return inner;
    }
    Expr expr = ParseUnparenthesized();
    Finish(expr, first);
    return expr;
  }

  Expr ParseUnparenthesized() {
    const Token& token = tokens_.Peek();
    if (token.kind == TokenKind::kNumber)
      return {.kind = ExprKind::kNumber, .text = tokens_.Take().text};
    if (token.kind == TokenKind::kString)
      return {.kind = ExprKind::kString, .text = tokens_.Take().text};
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
    if (tokens_.Accept("CAST")) return ParseCast();
    if (tokens_.Accept("EXISTS")) return ParseExists();
    if (SeesSubquery()) {
      Expr expr{};
      ParseSubquery(expr, ExprKind::kSubquery);
      return expr;
    }
    for (const std::string_view start : {"ANY (", "SOME (", "ALL ("}) {
      tokens_.RefuseAs(start, "a comparison with ANY or ALL");
    }
    tokens_.RefuseAs("VALUES (", "VALUES in a query");
    tokens_.RefuseAs("TRY_CAST (", "TRY_CAST");
    tokens_.RefuseAs("EXTRACT (", "EXTRACT");
    tokens_.RefuseAs("SUBSTRING (", "SUBSTRING");
    if (tokens_.Peek(1).kind == TokenKind::kString &&
        (tokens_.Sees("DATE") || tokens_.Sees("TIMESTAMP") || tokens_.Sees("INTERVAL"))) {
      return ParseTypedString();
    }
    Name name = tokens_.ExpectName("an expression");
    return tokens_.Accept("(") ? ParseCall(std::move(name.text)) : ParseColumn(std::move(name));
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
    tokens_.Expect("(");
    Expr expr = Parse();
    Wrap(expr, ExprKind::kCast);
    tokens_.Expect("AS");
    expr.type = tokens_.ExpectType();
    tokens_.Expect(")");
    return expr;
  }

  Expr ParseTypedString() {
    Expr expr{.kind = ExprKind::kTypedString, .type = tokens_.ExpectType()};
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

  Expr ParseCall(std::string name) {
    Expr expr{.kind = ExprKind::kCall, .text = std::move(name)};
    tokens_.RefuseAs("DISTINCT", "DISTINCT in an aggregate");
    if (const Span star = tokens_.Peek().span; tokens_.Accept("*")) {
      expr.args.push_back({ExprKind::kStar, star});
    } else if (!tokens_.Sees(")")) {
      tokens_.Accept("ALL");
      ParseArguments(expr);
    }
    tokens_.RefuseAs("ORDER BY", "ORDER BY in an aggregate");
    tokens_.Expect(")");
    tokens_.RefuseAs("FILTER (", "FILTER on an aggregate");
    // Anywhere else OVER is a name, such as this call's alias.
    if (tokens_.Sees("OVER (")) {
      tokens_.Take();
      expr.over = std::make_shared<const WindowSpec>(ParsePart(expr, ParseWindowSpec));
    } else if (tokens_.SeesName(1)) {
      tokens_.RefuseAs("OVER", "a named window");
    }
    return expr;
  }

  Expr ParseColumn(Name first) {
    Expr expr{.kind = ExprKind::kColumn, .names = {std::move(first)}};
    if (tokens_.Accept(". *")) {
      expr.kind = ExprKind::kStar;
    } else if (tokens_.Accept(".")) {
      // After the dot, even a keyword can only be a name.
      const Token& token = tokens_.Peek();
      expr.names.push_back(token.kind == TokenKind::kWord
                               ? Name{tokens_.Take().text, false, token.span}
                               : tokens_.ExpectName("a column name"));
    }
    return expr;
  }

  TokenStream& tokens_;
};

}  // namespace

Expr ParseExpr(TokenStream& tokens) { return ExprParser(tokens).Parse(); }

}  // namespace qe::sql
