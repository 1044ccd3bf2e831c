#include "engine/sql/parsing/nested_parser.h"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/base/text.h"
#include "engine/sql/parsing/expr_parser.h"

namespace qe::sql {
namespace {

// Calls `parse` for each item up to and including `close`. A comma may follow the last one.
template <typename Parse>
void ParseItemsUntil(TokenStream& tokens, std::string_view close, Parse parse) {
  while (!tokens.Accept(close)) {
    parse();
    if (!tokens.Accept(",")) return tokens.Expect(close);
  }
}

Name ParseFieldName(TokenStream& tokens) {
  if (tokens.Peek().kind != TokenKind::kString) return tokens.ExpectNameOrKeyword("a field's name");
  const Token& token = tokens.Take();
  return {token.text, true, token.span};
}

Expr WithName(Name name, Expr value) {
  Expr named{.kind = ExprKind::kNamed, .span = value.span, .names = {std::move(name)}};
  named.args.push_back(std::move(value));
  return named;
}

// Elsewhere x -> y reads a field of JSON.
bool TakesLambda(std::string_view function) {
  const std::string name = Lowercase(function);
  constexpr std::array kEndings = {"transform", "filter", "apply", "_match", "reduce"};
  return std::ranges::any_of(kEndings, [&](const char* ending) { return name.ends_with(ending); });
}

bool SeesLambda(const TokenStream& tokens) {
  if (tokens.Sees("LAMBDA") && tokens.SeesName(1)) return true;
  if (!tokens.Sees("(")) return tokens.SeesName() && tokens.Sees("->", 1);
  size_t ahead = 1;
  while (tokens.SeesName(ahead) && tokens.Sees(",", ahead + 1)) ahead += 2;
  return tokens.SeesName(ahead) && tokens.Sees(") ->", ahead + 1);
}

Expr ParseLambda(TokenStream& tokens) {
  const Span first = tokens.Peek().span;
  const auto parameter = [&] { return tokens.ExpectName("a parameter"); };
  Expr lambda{ExprKind::kLambda};
  if (tokens.SeesName(1) && tokens.Accept("LAMBDA")) {
    lambda.names = tokens.CommaSeparated(parameter);
    tokens.Expect(":");
  } else {
    lambda.names = tokens.Sees("(") ? tokens.ExpectColumnNames() : std::vector{parameter()};
    tokens.Expect("->");
  }
  lambda.args.push_back(ParseExpr(tokens));
  lambda.span = tokens.Since(first);
  return lambda;
}

}  // namespace

bool SeesNestedLiteral(const TokenStream& tokens) {
  return tokens.Sees("[") || tokens.Sees("{") || tokens.Sees("ARRAY [") || tokens.Sees("MAP {");
}

Expr ParseNestedLiteral(TokenStream& tokens) {
  Expr literal{ExprKind::kList};
  std::vector<Expr>& args = literal.args;
  if (tokens.Accept("[") || tokens.Accept("ARRAY [")) {
    ParseItemsUntil(tokens, "]", [&] { args.push_back(ParseExpr(tokens)); });
  } else if (tokens.Accept("MAP {")) {
    literal.kind = ExprKind::kMap;
    ParseItemsUntil(tokens, "}", [&] {
      args.push_back(ParseExpr(tokens));
      tokens.Expect(":");
      args.push_back(ParseExpr(tokens));
    });
  } else {
    literal.kind = ExprKind::kStruct;
    tokens.Expect("{");
    if (tokens.Sees("}")) tokens.FailExpecting("a field's name");
    ParseItemsUntil(tokens, "}", [&] {
      Name name = ParseFieldName(tokens);
      tokens.Expect(":");
      args.push_back(WithName(std::move(name), ParseExpr(tokens)));
    });
  }
  return literal;
}

bool SeesAccess(const TokenStream& tokens) { return tokens.Sees("[") || tokens.Sees("."); }

Expr ParseAccess(TokenStream& tokens, Expr operand) {
  Expr access{ExprKind::kField};
  access.args.push_back(std::move(operand));
  if (tokens.Accept(".")) {
    access.names = {tokens.ExpectNameOrKeyword("a field's name")};
    return access;
  }
  tokens.Expect("[");
  if (tokens.Sees("]")) tokens.FailExpecting("an index");
  // The two colons of [::2] are one token.
  if (tokens.Sees("::")) access.args.resize(3, {ExprKind::kDefault, tokens.Take().span});
  do {
    const bool is_left_out = tokens.Sees(":") || tokens.Sees("]");
    access.args.push_back(is_left_out ? Expr{ExprKind::kDefault, tokens.Peek().span}
                                      : ParseExpr(tokens));
  } while (access.args.size() < 4 && tokens.Accept(":"));
  tokens.Expect("]");
  access.kind = access.args.size() == 2 ? ExprKind::kSubscript : ExprKind::kSlice;
  return access;
}

std::vector<Expr> ParseCallArguments(TokenStream& tokens, std::string_view function) {
  bool is_first = true;
  return tokens.CommaSeparated([&] {
    if ((std::exchange(is_first, false) ? EqualsIgnoringCase(function, "columns")
                                        : TakesLambda(function)) &&
        SeesLambda(tokens))
      return ParseLambda(tokens);
    if (tokens.Sees(":=", 1) || tokens.Sees("=>", 1)) {
      Name name = tokens.ExpectNameOrKeyword("an argument's name");
      tokens.Take();
      return WithName(std::move(name), ParseExpr(tokens));
    }
    Expr value = ParseExpr(tokens);
    if (!EqualsIgnoringCase(function, "struct") || !tokens.Accept("AS")) return value;
    return WithName(ParseFieldName(tokens), std::move(value));
  });
}

}  // namespace qe::sql
