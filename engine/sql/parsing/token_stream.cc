#include "engine/sql/parsing/token_stream.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <set>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/base/watch.h"
#include "engine/sql/parsing/type_parser.h"

namespace qe::sql {

TokenStream::TokenStream(std::string_view text, std::optional<Span> place)
    : text_(place ? "" : text), tokens_(Tokenize(text)), opens_query_(tokens_.size()) {
  for (Token& token : tokens_) token.span = place.value_or(token.span);
  FindDollarNames();
  FindSubqueries();
  for (size_t at = 0; at < tokens_.size() && !converts_zones_; ++at)
    converts_zones_ = Sees("AT TIME ZONE", at) || Sees("TIMEZONE (", at);
}

// No parameter can follow AS or a dot. So a statement with `AS $f1`, as Calcite writes them, means
// a name by every $f1 in it.
void TokenStream::FindDollarNames() {
  const auto is_named_parameter = [](const Token& token) {
    return token.kind == TokenKind::kParameter && !token.text.empty() && IsNameStart(token.text[0]);
  };
  std::set<std::string> names;
  for (size_t at = 1; at < tokens_.size(); ++at) {
    if (is_named_parameter(tokens_[at]) && (Sees("AS", at - 1) || Sees(".", at - 1)))
      names.insert(tokens_[at].text);
  }
  for (Token& token : tokens_) {
    if (is_named_parameter(token) && names.contains(token.text))
      token = {TokenKind::kWord, '$' + token.text, token.span};
  }
}

// The answer for a parenthesis follows from that for the next, so one pass from the end settles all
// of them. To look ahead from each would take quadratic time in ((((...
void TokenStream::FindSubqueries() {
  const auto may_follow_query = [&](size_t at) {
    return std::ranges::any_of(
        std::array{")", "UNION", "INTERSECT", "EXCEPT", "ORDER", "LIMIT", "OFFSET", "FETCH", "|>"},
        [&](const char* word) { return Sees(word, at); });
  };
  const auto starts_query = [&](size_t at) {
    // TABLE is not reserved: in (table BETWEEN 1 AND 2) it is a column.
    return (SeesTableQuery(at) && may_follow_query(at + 2)) ||
           std::ranges::any_of(std::array{"SELECT", "WITH", "FROM", "VALUES (", "VALUES ROW ("},
                               [&](const char* phrase) { return Sees(phrase, at); });
  };
  std::vector<size_t> closers;
  size_t inner_closer = 0;  // The partner of the last opening parenthesis that was met.
  for (size_t at = tokens_.size() - 1; at-- > 0;) {
    Checkpoint();
    if (Sees(")", at)) closers.push_back(at);
    if (!Sees("(", at)) continue;
    // An inner parenthesis starts a query only if a query's word, or nothing, follows it.
    opens_query_[at] = Sees("(", at + 1)
                           ? opens_query_[at + 1] && may_follow_query(inner_closer + 1)
                           : starts_query(at + 1);
    inner_closer = closers.empty() ? tokens_.size() : closers.back();
    if (!closers.empty()) closers.pop_back();
  }
}

const Token& TokenStream::Peek(size_t ahead) const {
  return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
}

const Token& TokenStream::Take() {
  Checkpoint();
  const Token& token = Peek();
  if (token.kind != TokenKind::kEnd) ++next_;
  return token;
}

size_t TokenStream::MatchAt(std::string_view phrase, size_t start) const {
  for (size_t count = 0;; ++count) {
    const Token& token = tokens_[std::min(start + count, tokens_.size() - 1)];
    const std::string_view part = phrase.substr(0, phrase.find(' '));
    const bool plain = token.kind == TokenKind::kWord || token.kind == TokenKind::kSymbol;
    if (!plain || token.text.size() != part.size() || !EqualsIgnoringCase(token.text, part))
      return 0;
    if (part.size() == phrase.size()) return count + 1;
    phrase.remove_prefix(part.size() + 1);
  }
}

bool TokenStream::Accept(std::string_view phrase) {
  const size_t count = Match(phrase);
  next_ += count;
  return count > 0;
}

void TokenStream::Expect(std::string_view phrase) {
  if (!Accept(phrase))
    FailExpecting(IsNameStart(phrase[0]) ? std::string(phrase) : Quote(phrase, '\''));
}

void TokenStream::Refuse(std::initializer_list<std::string_view> phrases) const {
  for (const std::string_view phrase : phrases) RefuseAs(phrase, phrase);
}

void TokenStream::RefuseAs(std::string_view phrase, std::string_view feature) const {
  if (const size_t count = Match(phrase))
    FailUnsupported(Peek().span.To(Peek(count - 1).span), feature);
}

bool TokenStream::SeesSubquery() const { return opens_query_[next_]; }

bool TokenStream::SeesTableQuery(size_t ahead) const {
  return Sees("TABLE", ahead) &&
         (SeesName(ahead + 1) || Peek(ahead + 1).kind == TokenKind::kString);
}

bool TokenStream::SeesName(size_t ahead) const {
  const Token& token = Peek(ahead);
  return token.kind == TokenKind::kQuotedName ||
         (token.kind == TokenKind::kWord && !IsReserved(token.text));
}

Name TokenStream::ExpectName(std::string_view what) {
  if (!SeesName()) FailExpecting(what);
  const Token& token = Take();
  return {token.text, token.kind == TokenKind::kQuotedName, token.span};
}

Name TokenStream::ExpectNameOrKeyword(std::string_view what) {
  if (Peek().kind != TokenKind::kWord) return ExpectName(what);
  const Token& token = Take();
  return {token.text, false, token.span};
}

std::vector<Name> TokenStream::ExpectColumnNames() {
  Expect("(");
  std::vector<Name> names = CommaSeparated([&] { return ExpectName("a column name"); });
  Expect(")");
  return names;
}

uint64_t TokenStream::ExpectCount(std::string_view what) {
  const std::string& text = Peek().text;
  int64_t count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (Peek().kind != TokenKind::kNumber || error != std::errc() ||
      end != text.data() + text.size()) {
    FailExpecting(fmt::format("a non-negative integer {}", what));
  }
  Take();
  return count;
}

DataType TokenStream::ExpectType() { return ParseType(*this); }

void TokenStream::ExpectClosingAngle() {
  if (!Sees(">>")) return Expect(">");
  tokens_[next_].text = ">";
}

void TokenStream::RequireShallow(int depth, Span span) {
  if (depth > kMaxNesting) {
    Fail(ErrorCategory::kLimit, span, "expressions may nest at most {} deep", kMaxNesting);
  }
}

// Up to two of a feature's words may have been taken already, as an alias or an operand.
void TokenStream::RefuseKnownSyntax() const {
  constexpr std::array kPhrases = {"BETWEEN SYMMETRIC", "COLLATE",     "DAY TO",
                                   "GROUP BY DISTINCT", "HOUR TO",     "INSERT OR",
                                   "ON CONFLICT",       "RETURNING",   "WITH CUBE",
                                   "WITH NO DATA",      "WITH ROLLUP", "YEAR TO"};
  for (size_t start = next_ - std::min<size_t>(next_, 2); start <= next_; ++start) {
    for (const std::string_view phrase : kPhrases) {
      if (const size_t count = MatchAt(phrase, start))
        FailUnsupported(tokens_[start].span.To(tokens_[start + count - 1].span), phrase);
    }
  }
}

void TokenStream::FailExpecting(std::string_view what) const {
  RefuseKnownSyntax();
  const Token& token = Peek();
  const std::string_view written =
      text_.empty() ? token.text
                    : text_.substr(token.span.begin, token.span.end - token.span.begin);
  std::string found = QuoteBriefly(written);
  if (token.kind == TokenKind::kEnd) found = "the end of the statement";
  if (token.kind == TokenKind::kString) found = "a string";
  if (token.kind == TokenKind::kWord && IsReserved(token.text)) {
    found = "the keyword " + Uppercase(token.text);
  }
  Fail(ErrorCategory::kParse, token.span, "expected {}, found {}", what, found);
}

}  // namespace qe::sql
