// What the statement and expression parsers share: looking at tokens, and failing at one.
#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

#include "engine/sql/ast.h"
#include "engine/sql/lexer.h"

namespace qe::sql {

class TokenStream {
 public:
  explicit TokenStream(std::string_view text) : text_(text), tokens_(Tokenize(text)) {}

  const Token& Peek(size_t ahead = 0) const;
  const Token& Take();
  // From `first` through the last token taken.
  Span Since(Span first) const { return first.To(tokens_[next_ - 1].span); }

  // A phrase is keywords and symbols with a space between them, such as "ORDER BY".
  bool Sees(std::string_view phrase) const { return Match(phrase) > 0; }
  bool Accept(std::string_view phrase);
  void Expect(std::string_view phrase);
  // Fails if one of the phrases comes next, as a feature that qe does not have.
  void Refuse(std::initializer_list<std::string_view> phrases) const;
  void RefuseAs(std::string_view phrase, std::string_view feature) const;

  bool SeesName(size_t ahead = 0) const;
  Name ExpectName(std::string_view what);
  uint64_t ExpectCount(std::string_view what);
  DataType ExpectType();

  template <typename Parse>
  auto CommaSeparated(Parse parse) {
    std::vector<decltype(parse())> items;
    do {
      items.push_back(parse());
    } while (Accept(","));
    return items;
  }

  [[noreturn]] void FailExpecting(std::string_view what) const;

  // How deep expressions nest, counted across subqueries.
  struct Nesting {
    int open = 0;     // Around the next token.
    int tallest = 0;  // The greatest height of those that are done.
  };
  Nesting& nesting() { return nesting_; }

 private:
  // The number of tokens in the phrase, or 0 if it does not come next.
  size_t Match(std::string_view phrase) const;

  std::string_view text_;
  std::vector<Token> tokens_;
  size_t next_ = 0;
  Nesting nesting_;
};

}  // namespace qe::sql
