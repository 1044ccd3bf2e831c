// SQL text as tokens.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/source.h"

namespace qe::sql {

enum class TokenKind : uint8_t { kWord, kQuotedName, kString, kNumber, kParameter, kSymbol, kEnd };

struct Token {
  TokenKind kind;
  std::string text;  // Without its quotes, or a parameter's $.
  Span span;
};

// The last token is kEnd.
std::vector<Token> Tokenize(std::string_view text);

// The number that a parameter's name spells, or 0 if the name is a word.
size_t ParameterNumber(std::string_view name);

// Whether a word needs quotes to be a name.
bool IsReserved(std::string_view word);

// Finds where statements end while their text is still arriving.
class StatementSplitter {
 public:
  // Scans `line`, whose first byte is at `offset` in the script, and returns the byte ranges of
  // the statements that end in it. Each runs from its first token through its semicolon.
  std::vector<std::pair<size_t, size_t>> Feed(std::string_view line, size_t offset);

  // Whether a statement, or a block comment, has begun and not ended; and where.
  bool pending() const { return in_statement_ || closer_ != 0; }
  size_t pending_begin() const { return begin_; }

 private:
  bool in_statement_ = false;
  size_t begin_ = 0;
  char closer_ = 0;  // The open quote, 'E' in a string with escapes, or '*' in a block comment.
};

}  // namespace qe::sql
