#include "engine/sql/parsing/lexer.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "absl/strings/escaping.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/base/watch.h"

namespace qe::sql {
namespace {

// Only the words that would be ambiguous as names, so that columns can be called date or rows.
constexpr auto kReserved = std::to_array<std::string_view>(
    {"ALL",      "AND",     "AS",   "ASC",    "BY",        "CASE",    "CAST",  "CROSS", "DESC",
     "DISTINCT", "ELSE",    "END",  "EXCEPT", "EXISTS",    "EXPLAIN", "FALSE", "FROM",  "FULL",
     "GROUP",    "HAVING",  "IN",   "INNER",  "INTERSECT", "IS",      "JOIN",  "LEFT",  "LIKE",
     "LIMIT",    "NATURAL", "NOT",  "NULL",   "OFFSET",    "ON",      "OR",    "ORDER", "OUTER",
     "RIGHT",    "SELECT",  "THEN", "TRUE",   "UNION",     "USING",   "WHEN",  "WHERE", "WITH"});
static_assert(std::ranges::is_sorted(kReserved));

// A symbol comes before its prefixes.
constexpr auto kLongSymbols = std::to_array<std::string_view>(
    {"<=>", "<>", "!=",  "<=", ">=", "==",  "||", "::", "|>", "<<", ">>", "!~~*", "!~~",
     "~~*", "~~", "!~*", "!~", "~*", "->>", "->", "=>", ":=", "//", "@>", "<@",   "&&"});
constexpr std::string_view kShortSymbols = "=<>+-*/%(),.;&|^~[]{}:";

class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) {}

  std::vector<Token> Run() {
    std::vector<Token> tokens;
    for (int open = 0; SkipSpaceAndComments();) {
      Checkpoint();
      open += Peek() == '(' || Peek() == '[' || Peek() == '{'   ? 1
              : Peek() == ')' || Peek() == ']' || Peek() == '}' ? -1
                                                                : 0;
      // The parser would refuse this too, but only once all the rest had been made into tokens.
      if (open > 4 * kMaxNesting)
        Fail(ErrorCategory::kLimit, Span{at_, at_ + 1}, "expressions may nest at most {} deep",
             kMaxNesting);
      tokens.push_back(Next());
    }
    const uint32_t end = tokens.empty() ? 0 : tokens.back().span.end;
    tokens.push_back({TokenKind::kEnd, "", {end, end}});
    return tokens;
  }

 private:
  char Peek(size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  bool Sees(std::string_view prefix) const { return text_.substr(at_).starts_with(prefix); }
  void SkipWhile(bool (*test)(char)) {
    while (test(Peek())) ++at_;
  }

  // Returns whether a token follows.
  bool SkipSpaceAndComments() {
    for (SkipWhile(IsSpace); Sees("--") || Sees("/*"); SkipWhile(IsSpace)) {
      const bool block = Sees("/*");
      const size_t close = text_.find(block ? "*/" : "\n", at_ + 2);
      if (block && close == std::string_view::npos) {
        Fail(ErrorCategory::kParse, Span{at_, at_ + 2}, "unterminated comment");
      }
      at_ = block ? close + 2 : std::min(close, text_.size());
    }
    return at_ < text_.size();
  }

  Token Next() {
    const uint32_t begin = at_;
    if (Peek() == '\'') return Quoted(TokenKind::kString, "string literal");
    if (Peek() == '"' || Peek() == '`') return Quoted(TokenKind::kQuotedName, "quoted name");
    if (Peek() == '?' || (Peek() == '$' && IsNamePart(Peek(1)))) return Parameter();
    TokenKind kind = TokenKind::kSymbol;
    if (IsNameStart(Peek())) {
      if ((Peek() == 'E' || Peek() == 'e') && Peek(1) == '\'') return Escaped();
      kind = TokenKind::kWord;
      SkipWhile([](char c) { return IsNamePart(c) || c == '$'; });
    } else if (IsDigit(Peek()) || (Peek() == '.' && IsDigit(Peek(1)))) {
      kind = TokenKind::kNumber;
      SkipNumber();
    } else if (const auto* symbol =
                   std::ranges::find_if(kLongSymbols, [&](auto text) { return Sees(text); });
               symbol != kLongSymbols.end()) {
      at_ += symbol->size();
    } else if (kShortSymbols.find(text_[at_++]) == std::string_view::npos) {
      Fail(ErrorCategory::kParse, Span{begin, at_}, "unexpected character '{}'", text_[begin]);
    }
    const std::string_view text = text_.substr(begin, at_ - begin);
    return {kind, std::string(text == "!=" ? "<>" : text == "==" ? "=" : text), {begin, at_}};
  }

  // Question marks are numbered as they come.
  Token Parameter() {
    const uint32_t begin = at_;
    if (text_[at_++] == '?')
      return {TokenKind::kParameter, std::to_string(++question_marks_), {begin, at_}};
    SkipWhile(IsNamePart);
    return {
        TokenKind::kParameter, std::string(text_.substr(begin + 1, at_ - begin - 1)), {begin, at_}};
  }

  void SkipNumber() {
    const uint32_t begin = at_;
    SkipWhile(IsDigit);
    if (Peek() == '.') ++at_;
    SkipWhile(IsDigit);
    const uint32_t sign = Peek(1) == '+' || Peek(1) == '-' ? 1 : 0;
    if ((Peek() == 'e' || Peek() == 'E') && IsDigit(Peek(1 + sign))) at_ += 1 + sign;
    SkipWhile(IsDigit);
    // Else 1_000 or 0x1F would silently be a number and an alias.
    if (IsNamePart(Peek())) {
      SkipWhile(IsNamePart);
      Fail(ErrorCategory::kParse, Span{begin, at_}, "malformed number");
    }
  }

  Token Quoted(TokenKind kind, std::string_view what) {
    const uint32_t begin = at_;
    const char quote = text_[at_++];
    std::string text;
    for (; at_ < text_.size(); ++at_) {
      const bool is_quote = text_[at_] == quote;
      if (is_quote) ++at_;  // A doubled one stands for itself.
      if (is_quote && Peek() != quote) {
        if (kind == TokenKind::kQuotedName && text.empty()) {
          Fail(ErrorCategory::kParse, Span{begin, at_}, "a quoted name cannot be empty");
        }
        return {kind, std::move(text), {begin, at_}};
      }
      text += text_[at_];
    }
    Fail(ErrorCategory::kParse, Span{begin, begin + 1}, "unterminated {}", what);
  }

  // E'...', in which a backslash starts one of C's escapes.
  Token Escaped() {
    const uint32_t begin = at_;
    std::string written;
    for (at_ += 2; at_ < text_.size() && (Peek() != '\'' || Peek(1) == '\''); ++at_) {
      if (Peek() == '\\' || Peek() == '\'') {
        written += '\\';
        ++at_;
      }
      written += Peek();
    }
    if (at_++ >= text_.size())
      Fail(ErrorCategory::kParse, Span{begin, begin + 2}, "unterminated string literal");
    std::string text;
    if (!absl::CUnescape(written, &text) || FindInvalidUtf8(text))
      Fail(ErrorCategory::kParse, Span{begin, at_}, "malformed escape");
    return {TokenKind::kString, std::move(text), {begin, at_}};
  }

  std::string_view text_;
  uint32_t at_ = 0;
  int question_marks_ = 0;
};

}  // namespace

std::vector<Token> Tokenize(std::string_view text) {
  if (text.size() > kMaxStatementBytes) {
    Fail(ErrorCategory::kLimit, Span{}, "a statement may have at most {} bytes",
         kMaxStatementBytes);
  }
  if (const std::optional<size_t> invalid = FindInvalidUtf8(text)) {
    const auto at = static_cast<uint32_t>(*invalid);
    Fail(ErrorCategory::kParse, Span{at, at + 1}, "the text is not valid UTF-8");
  }
  return Lexer(text).Run();
}

size_t ParameterNumber(std::string_view name) {
  size_t number = 0;
  std::from_chars(name.data(), name.data() + name.size(), number);
  return number;
}

bool IsReserved(std::string_view word) {
  return std::ranges::binary_search(kReserved, std::string_view(Uppercase(word)));
}

std::vector<std::pair<size_t, size_t>> StatementSplitter::Feed(std::string_view line,
                                                               size_t offset) {
  std::vector<std::pair<size_t, size_t>> statements;
  for (size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    const std::string_view pair = line.substr(i, 2);
    if (closer_ == '*') {
      if (pair == "*/") closer_ = 0, ++i;
    } else if (closer_ == 'E') {
      if (c == '\\' || pair == "''") {
        ++i;
      } else if (c == '\'') {
        closer_ = 0;
      }
    } else if (closer_ != 0) {
      if (c == closer_) closer_ = 0;
    } else if (pair == "--") {
      break;
    } else if (c == ';') {
      if (in_statement_) statements.emplace_back(begin_, offset + i + 1);
      in_statement_ = false;
    } else if (!IsSpace(c)) {
      if (!in_statement_) begin_ = offset + i;
      if (pair == "/*") {
        closer_ = '*';
        ++i;
        continue;
      }
      in_statement_ = true;
      if (c == '\'' || c == '"' || c == '`') closer_ = c;
      if ((pair == "E'" || pair == "e'") && (i == 0 || !IsNamePart(line[i - 1])))
        closer_ = 'E', ++i;
    }
  }
  return statements;
}

}  // namespace qe::sql
