// The parser's place in the tokens. Whatever it does not find is a `parse` error.
#pragma once

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/promql/lexer.h"

namespace qe::promql {

class TokenStream {
 public:
  explicit TokenStream(std::string_view text) : tokens_(Tokenize(text)) {}

  const Token& Peek(size_t ahead = 0) const {
    return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
  }
  // Takes the next token, which must not be the kEnd.
  const Token& Next() { return tokens_[next_++]; }
  // From `begin` through the last token taken.
  Span Since(Span begin) const { return begin.To(tokens_[next_ - 1].span); }

  bool Accept(std::string_view word);
  void Expect(std::string_view word);
  // Inf and NaN are numbers too.
  std::optional<double> AcceptNumber();
  double ExpectSignedNumber();
  // Reads a signed number of seconds, and returns it in milliseconds.
  int64_t ExpectTime();
  std::string ExpectLabelName();

  // Reads elements up to and including `close`. A comma may follow the last.
  template <typename ReadElement>
  void ReadList(std::string_view close, ReadElement read_element) {
    while (!Accept(close)) {
      read_element();
      if (!Peek().Is(close) && !Accept(",")) FailExpecting("',' or " + Quote(close, '\''));
    }
  }

  [[noreturn]] void FailExpecting(std::string_view what) const;

 private:
  std::vector<Token> tokens_;
  size_t next_ = 0;
};

}  // namespace qe::promql
