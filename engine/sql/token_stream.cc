#include "engine/sql/token_stream.h"

#include <algorithm>
#include <charconv>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace qe::sql {

const Token& TokenStream::Peek(size_t ahead) const {
  return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
}

const Token& TokenStream::Take() {
  const Token& token = Peek();
  if (token.kind != TokenKind::kEnd) ++next_;
  return token;
}

size_t TokenStream::Match(std::string_view phrase) const {
  for (size_t count = 0;; ++count) {
    const Token& token = Peek(count);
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

DataType TokenStream::ExpectType() {
  if (Peek().kind != TokenKind::kWord || !SeesName()) FailExpecting("a type");
  const Span first = Peek().span;
  std::string name = "DOUBLE";
  if (Accept("CHARACTER VARYING")) {
    name = "VARCHAR";
  } else if (!Accept("DOUBLE PRECISION")) {
    name = Take().text;
  }
  std::vector<int> arguments;
  if (Accept("(")) {
    arguments = CommaSeparated(
        [&] { return static_cast<int>(std::min<uint64_t>(ExpectCount("as a size"), INT32_MAX)); });
    Expect(")");
  }
  Refuse({"UNSIGNED", "WITH TIME ZONE"});
  const DataType type = TypeNamed(name, arguments, Since(first));
  if (type == kTimestamp) Accept("WITHOUT TIME ZONE");
  return type;
}

void TokenStream::FailExpecting(std::string_view what) const {
  const Token& token = Peek();
  const std::string_view written =
      text_.substr(token.span.begin, token.span.end - token.span.begin);
  std::string found = QuoteBriefly(written);
  if (token.kind == TokenKind::kEnd) found = "the end of the statement";
  if (token.kind == TokenKind::kString) found = "a string";
  if (token.kind == TokenKind::kWord && IsReserved(token.text)) {
    found = "the keyword " + Uppercase(token.text);
  }
  Fail(ErrorCategory::kParse, token.span, "expected {}, found {}", what, found);
}

}  // namespace qe::sql
