// PromQL's tokens. Keywords are names here, since almost all can also name a metric or a label.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/source.h"

namespace qe::promql {

enum class TokenKind : uint8_t { kName, kNumber, kDuration, kString, kSymbol, kMalformed, kEnd };

struct Token {
  TokenKind kind;
  Span span;
  std::string_view spelling;
  double number = 0;  // A duration's is in seconds.
  std::string text;   // A string's contents, or what is wrong with a malformed token.

  // A symbol, or a keyword in any letter case.
  bool Is(std::string_view word) const;
};

// Never fails, and always ends with a kEnd.
std::vector<Token> Tokenize(std::string_view text);

}  // namespace qe::promql
