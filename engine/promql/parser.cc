#include "engine/promql/parser.h"

#include "engine/base/limits.h"
#include "engine/promql/expr_parser.h"

namespace qe::promql {
namespace {

RequestTimes ParseTimes(TokenStream& tokens) {
  if (tokens.Accept("instant")) {
    tokens.Expect("at");
    const int64_t time = tokens.ExpectTime();
    return {time, time, 0};
  }
  const Span begin = tokens.Next().span;
  const auto after = [&](std::string_view word) {
    tokens.Expect(word);
    return tokens.ExpectTime();
  };
  const RequestTimes times{after("from"), after("to"), after("step")};
  if (times.end < times.start || times.step <= 0) {
    Fail(ErrorCategory::kParse, tokens.Since(begin),
         "a range needs a positive step, and cannot end before it starts");
  }
  return times;
}

}  // namespace

bool StartsLoad(std::string_view line) {
  if (!line.starts_with("load")) return false;
  const std::vector<Token> tokens = Tokenize(line.substr(0, line.find('\n')));
  return (tokens[0].Is("load") || tokens[0].Is("load_with_nhcb")) &&
         tokens[1].kind != TokenKind::kEnd && IsDigit(tokens[1].spelling[0]);
}

ast::Statement Parse(std::string_view text) {
  if (text.size() > kMaxStatementBytes)
    Fail(ErrorCategory::kLimit, Span{}, "a statement may have at most {} bytes",
         kMaxStatementBytes);
  if (StartsLoad(Trim(text))) return ast::Load{std::string(Trim(text))};
  TokenStream tokens(text);
  if (tokens.Peek().spelling == "clear" && tokens.Peek(1).kind == TokenKind::kEnd)
    return ast::Clear{};
  ast::Evaluate evaluate;
  if (tokens.Peek().Is("eval") && (tokens.Peek(1).Is("instant") || tokens.Peek(1).Is("range"))) {
    tokens.Next();
    evaluate.times = ParseTimes(tokens);
    evaluate.begin = tokens.Peek().span.begin;
  }
  evaluate.query = ParseExpr(tokens);
  tokens.Accept(";");
  if (tokens.Peek().kind != TokenKind::kEnd)
    tokens.FailExpecting("an operator or the end of the query");
  return evaluate;
}

}  // namespace qe::promql
