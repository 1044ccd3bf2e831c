#include "engine/promql/lexer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "engine/base/text.h"
#include "engine/base/watch.h"
#include "engine/types/metric_text.h"
#include "engine/types/value_text.h"

namespace qe::promql {
namespace {

// Longer symbols first.
constexpr auto kSymbols = std::to_array<std::string_view>(
    {"==", "!=", "</", ">/", "<=", ">=", "=~", "!~", "=", "<", ">", "+", "-", "*",
     "/",  "%",  "^",  "(",  ")",  "{",  "}",  "[",  "]", ",", ":", "@", ";"});

bool IsWordPart(char c) { return IsNamePart(c) && (c & 0x80) == 0; }

std::optional<double> ParseInBase(std::string_view digits, int base) {
  uint64_t value = 0;
  const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
  if (read.ec != std::errc() || read.ptr != digits.data() + digits.size()) return std::nullopt;
  return static_cast<double>(value);
}

std::optional<double> ParseLiteral(std::string_view spelling) {
  if (spelling.ends_with('_') || spelling.find("__") != std::string_view::npos) return std::nullopt;
  std::string digits = Lowercase(spelling);
  std::erase(digits, '_');
  if (digits.starts_with("0x")) return ParseInBase(digits.substr(2), 16);
  if (const std::optional<double> octal = digits[0] == '0' ? ParseInBase(digits, 8) : std::nullopt)
    return octal;
  const std::optional<double> value = ParseDouble(digits);
  return value && std::isinf(*value) ? std::nullopt : value;
}

size_t NumberLength(std::string_view text) {
  const bool is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  size_t length = 1;
  for (; length < text.size(); ++length) {
    const char c = text[length];
    const bool signs_exponent =
        (c == '+' || c == '-') && (text[length - 1] | 0x20) == 'e' && !is_hexadecimal;
    if (!IsWordPart(c) && c != '.' && !signs_exponent) break;
  }
  return length;
}

Token NumberToken(std::string_view spelling) {
  if (const std::optional<double> number = ParseLiteral(spelling))
    return {TokenKind::kNumber, {}, spelling, *number};
  if (const std::optional<int64_t> millis = ParseDuration(spelling))
    return {TokenKind::kDuration, {}, spelling, SecondsOf(*millis)};
  return {TokenKind::kMalformed, {}, spelling, 0, "bad number or duration syntax"};
}

// A malformed one takes the rest of its line, or in back quotes all the rest.
Token StringToken(std::string_view text) {
  Unquoted string = Unquote(text);
  if (string.problem.empty())
    return {TokenKind::kString, {}, text.substr(0, string.length), 0, std::move(string.text)};
  return {TokenKind::kMalformed,
          {},
          text[0] == '`' ? text : text.substr(0, text.find('\n')),
          0,
          std::string(string.problem)};
}

// Between square brackets a colon parts a range from a step. Elsewhere it is part of a name.
Token NextToken(std::string_view text, bool in_brackets) {
  const char first = text[0];
  if (IsDigit(first) || (first == '.' && text.size() > 1 && IsDigit(text[1])))
    return NumberToken(text.substr(0, NumberLength(text)));
  if (first == '"' || first == '\'' || first == '`') return StringToken(text);
  const auto is_in_name = [&](char c) { return IsWordPart(c) || (c == ':' && !in_brackets); };
  if (is_in_name(first))
    return {TokenKind::kName, {}, {text.begin(), std::ranges::find_if_not(text, is_in_name)}};
  for (const std::string_view symbol : kSymbols) {
    if (text.starts_with(symbol)) return {TokenKind::kSymbol, {}, text.substr(0, symbol.size())};
  }
  const std::string_view character(
      text.begin(), std::find_if_not(text.begin() + 1, text.end(), IsUtf8Continuation));
  return {
      TokenKind::kMalformed, {}, character, 0, "unexpected character " + QuoteBriefly(character)};
}

}  // namespace

bool Token::Is(std::string_view word) const {
  return (kind == TokenKind::kSymbol || kind == TokenKind::kName) &&
         EqualsIgnoringCase(spelling, word);
}

std::vector<Token> Tokenize(std::string_view text) {
  std::vector<Token> tokens;
  bool in_brackets = false;
  uint32_t last_end = 0;
  for (size_t at = 0; at < text.size();) {
    if (IsSpace(text[at]) || text[at] == '#') {
      at = text[at] == '#' ? text.find('\n', at) : at + 1;
      continue;
    }
    Checkpoint();
    Token& token = tokens.emplace_back(NextToken(text.substr(at), in_brackets));
    last_end = at + token.spelling.size();
    token.span = {static_cast<uint32_t>(at), last_end};
    in_brackets = token.Is("[") || (in_brackets && !token.Is("]"));
    at = last_end;
  }
  tokens.push_back({TokenKind::kEnd, {last_end, last_end}});
  return tokens;
}

}  // namespace qe::promql
