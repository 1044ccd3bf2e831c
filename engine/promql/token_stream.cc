#include "engine/promql/token_stream.h"

#include <cmath>

#include "engine/types/metric_text.h"

namespace qe::promql {

bool TokenStream::Accept(std::string_view word) {
  const bool is_next = Peek().Is(word);
  if (is_next) Next();
  return is_next;
}

void TokenStream::Expect(std::string_view word) {
  if (!Accept(word)) FailExpecting(Quote(word, '\''));
}

std::optional<double> TokenStream::AcceptNumber() {
  if (Accept("inf")) return INFINITY;
  if (Accept("nan")) return NAN;
  if (Peek().kind != TokenKind::kNumber && Peek().kind != TokenKind::kDuration) return std::nullopt;
  return Next().number;
}

double TokenStream::ExpectSignedNumber() {
  const bool is_negative = !Accept("+") && Accept("-");
  const std::optional<double> number = AcceptNumber();
  if (!number) FailExpecting("a number");
  return is_negative ? -*number : *number;
}

int64_t TokenStream::ExpectTime() {
  const Span begin = Peek().span;
  const std::optional<int64_t> millis = MillisOf(ExpectSignedNumber());
  if (!millis) Fail(ErrorCategory::kParse, Since(begin), "this time is out of range");
  return *millis;
}

std::string TokenStream::ExpectLabelName() {
  const Token& token = Peek();
  if (token.kind == TokenKind::kName && IsPlainLabelName(token.spelling))
    return std::string(Next().spelling);
  if (token.kind != TokenKind::kString) FailExpecting("a label name");
  if (token.text.empty() || !FitsInLabel(token.text))
    Fail(ErrorCategory::kParse, token.span, "invalid label name {}", QuoteString(token.text));
  return Next().text;
}

void TokenStream::FailExpecting(std::string_view what) const {
  const Token& token = Peek();
  if (token.kind == TokenKind::kMalformed)
    throw Error(ErrorCategory::kParse, token.text, token.span);
  Fail(ErrorCategory::kParse, token.span, "expected {}, found {}", what,
       token.kind == TokenKind::kEnd ? "the end of the query" : QuoteBriefly(token.spelling));
}

}  // namespace qe::promql
