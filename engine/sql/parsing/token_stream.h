// What the statement and expression parsers share: looking at tokens, and failing at one.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/sql/parsing/ast.h"
#include "engine/sql/parsing/lexer.h"

namespace qe::sql {

class TokenStream {
 public:
  // With `place`, every token has that span: the text is no part of the statement.
  explicit TokenStream(std::string_view text, std::optional<Span> place = std::nullopt);

  const Token& Peek(size_t ahead = 0) const;
  const Token& Take();
  // From `first` through the last token taken.
  Span Since(Span first) const { return first.To(tokens_[next_ - 1].span); }

  // A phrase is keywords and symbols with a space between them, such as "ORDER BY".
  bool Sees(std::string_view phrase, size_t ahead = 0) const { return Match(phrase, ahead) > 0; }
  bool Accept(std::string_view phrase);
  void Expect(std::string_view phrase);
  // Fails if one of the phrases comes next, as a feature that qe does not have.
  void Refuse(std::initializer_list<std::string_view> phrases) const;
  void RefuseAs(std::string_view phrase, std::string_view feature) const;

  // Whether the parenthesis that comes next holds a query, and not an expression or a join.
  bool SeesSubquery() const;
  // Whether TABLE and a table's name or path come next.
  bool SeesTableQuery(size_t ahead = 0) const;
  // Whether AT TIME ZONE or a call of timezone() stands anywhere in the text.
  bool converts_zones() const { return converts_zones_; }
  bool SeesName(size_t ahead = 0) const;
  Name ExpectName(std::string_view what);
  // Use this after AS or a dot, where even a keyword can only be a name.
  Name ExpectNameOrKeyword(std::string_view what);
  // Reads a list of names in parentheses.
  std::vector<Name> ExpectColumnNames();
  uint64_t ExpectCount(std::string_view what);
  DataType ExpectType();
  // Takes a >, which may be the first half of a >>, as in ARRAY<ARRAY<INT>>.
  void ExpectClosingAngle();

  template <typename Parse>
  auto CommaSeparated(Parse parse) {
    std::vector<decltype(parse())> items;
    do {
      items.push_back(parse());
    } while (Accept(","));
    return items;
  }

  [[noreturn]] void FailExpecting(std::string_view what) const;

  // Calls `parse` for a node of the tree, and fails if nodes nest too deep.
  template <typename Parse>
  auto Nested(Parse parse) {
    const Span first = Peek().span;
    RequireShallow(++open_, first);
    const int height_beside = std::exchange(height_, 0);
    auto node = parse();
    Deepen(first);
    height_ = std::max(height_, height_beside);
    --open_;
    return node;
  }
  // Counts a node that has all that was parsed since `first` below it.
  void Deepen(Span first) { RequireShallow(++height_, Since(first)); }

 private:
  // The number of tokens in the phrase, or 0 if it does not come next.
  size_t Match(std::string_view phrase, size_t ahead = 0) const {
    return MatchAt(phrase, next_ + ahead);
  }
  size_t MatchAt(std::string_view phrase, size_t start) const;
  void FindDollarNames();
  void FindSubqueries();
  // Names the feature, if the tokens here are SQL that qe does not parse.
  void RefuseKnownSyntax() const;
  static void RequireShallow(int depth, Span span);

  std::string_view text_;
  std::vector<Token> tokens_;
  size_t next_ = 0;
  bool converts_zones_ = false;
  std::vector<bool> opens_query_;  // For each token, what SeesSubquery says there.
  int open_ = 0;                   // How many unfinished nodes surround the next token.
  // The height of the tallest finished child of the innermost such node.
  int height_ = 0;
};

}  // namespace qe::sql
