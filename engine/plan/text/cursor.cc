#include "engine/plan/text/cursor.h"

#include <algorithm>
#include <charconv>
#include <vector>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/base/watch.h"
#include "engine/plan/text/notation.h"
#include "engine/types/time_zone.h"

namespace qe {

uint32_t Cursor::Position() {
  while (at_ < text_.size() && text_[at_] != '\n' && IsSpace(text_[at_])) ++at_;
  return static_cast<uint32_t>(at_);
}

void Cursor::SkipEmptyLines() {
  while (true) {
    const size_t line_start = at_;
    indent_ = Position() - line_start;
    if (!Sees("--") && !Sees("\n")) return;
    at_ = std::min(text_.find('\n', at_), text_.size() - 1) + 1;
  }
}

bool Cursor::Sees(std::string_view token) {
  const std::string_view rest = Rest();
  return rest.starts_with(token) && !(IsNamePart(token.back()) && rest.size() > token.size() &&
                                      IsNamePart(rest[token.size()]));
}

bool Cursor::Accept(std::string_view token) {
  const bool seen = Sees(token);
  if (seen) at_ += token.size();
  return seen;
}

void Cursor::Expect(std::string_view token) {
  if (!Accept(token)) FailExpecting(Quote(token, '\''));
}

std::optional<size_t> Cursor::AcceptOneOf(std::span<const std::string_view> tokens) {
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (Accept(tokens[i])) return i;
  }
  return std::nullopt;
}

size_t Cursor::ExpectOneOf(std::span<const std::string_view> tokens) {
  const std::optional<size_t> index = AcceptOneOf(tokens);
  if (!index) FailExpecting("one of " + Joined(tokens, ", "));
  return *index;
}

void Cursor::ExpectLineEnd() {
  if (!Sees("--") && !Sees("\n") && !AtEnd()) FailExpecting("the end of the line");
  SkipLine();
}

void Cursor::SkipLine() {
  Checkpoint();
  const size_t line_end = text_.find('\n', at_);
  at_ = line_end == std::string_view::npos ? text_.size() : line_end + 1;
  SkipEmptyLines();
}

std::string_view Cursor::ReadWord() {
  const std::string_view rest = Rest();
  if (rest.empty() || !IsNameStart(rest[0])) FailExpecting("a word");
  const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, IsNamePart));
  at_ += word.size();
  return word;
}

std::string Cursor::ReadName() {
  if (Sees("\"")) return ReadQuoted('"');
  const std::string_view name = Rest().substr(0, BareNameLength(Rest()));
  if (name.empty()) FailExpecting("a name");
  at_ += name.size();
  return std::string(name);
}

std::string_view Cursor::ReadUpToSeparator() {
  const std::string_view rest = Rest();
  const std::string_view text = rest.substr(0, rest.find_first_of(" \t\r\n,]="));
  at_ += text.size();
  return text;
}

char Cursor::ReadEscape() {
  constexpr std::string_view kLetters = "nrt\\";
  const std::string_view escape = text_.substr(at_, 3);
  if (const size_t letter = escape.empty() ? kLetters.size() : kLetters.find(escape[0]);
      letter < kLetters.size()) {
    ++at_;
    return "\n\r\t\\"[letter];
  }
  uint8_t byte = 0;
  const char* end = escape.data() + escape.size();
  if (escape.size() < 3 || escape[0] != 'x' ||
      std::from_chars(&escape[1], end, byte, 16).ptr != end) {
    FailExpecting(R"(one of the escapes \n, \r, \t, \\ and \xNN)");
  }
  at_ += escape.size();
  return static_cast<char>(byte);
}

std::string_view Cursor::ReadThrough(std::string_view close) {
  const std::string_view rest = Rest();
  const size_t end = rest.find(close);
  if (end == std::string_view::npos || rest.substr(0, end).find('\n') != std::string_view::npos)
    FailExpecting(fmt::format("a closing {} on this line", close));
  at_ += end + close.size();
  return rest.substr(0, end + close.size());
}

std::string Cursor::ReadQuoted(char quote) {
  const uint32_t begin = Position();
  Expect({&quote, 1});
  std::string text;
  while (at_ < text_.size() && text_[at_] != '\n') {
    const char c = text_[at_++];
    if (c == quote) {
      if (at_ == text_.size() || text_[at_] != quote) return text;
      ++at_;
    }
    text += c == '\\' ? ReadEscape() : c;
  }
  Fail(ErrorCategory::kParse, Span{begin, begin + 1}, "this quote is never closed");
}

uint64_t Cursor::ReadCount() {
  const std::string_view rest = Rest();
  int64_t count = 0;
  const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), count);
  if (error != std::errc() || count < 0) FailExpecting("a count");
  at_ += end - rest.data();
  return count;
}

DataType Cursor::ReadType(int depth) {
  const uint32_t begin = Position();
  if (depth > kMaxTypeDepth)
    Fail(ErrorCategory::kLimit, Since(begin), "a type may nest at most {} deep", kMaxTypeDepth);
  DataType type;
  if (Accept("STRUCT(")) {
    std::vector<StructField> fields;
    do {
      std::string name = Sees("\"") ? ReadQuoted('"') : std::string(ReadWord());
      fields.push_back({std::move(name), ReadType(depth + 1)});
    } while (Accept(","));
    Expect(")");
    type = DataType::Struct(std::move(fields));
  } else if (Accept("MAP(")) {
    const DataType key = ReadType(depth + 1);
    Expect(",");
    type = DataType::Map(key, ReadType(depth + 1));
    Expect(")");
  } else {
    type = ReadPlainType();
  }
  while (Accept("[]")) type = DataType::List(type);
  return type;
}

DataType Cursor::ReadPlainType() {
  const uint32_t begin = Position();
  if (Accept("BIGINT UNSIGNED")) return kUnsigned63;
  std::string name(ReadWord());
  if (Accept("UNSIGNED")) name += " UNSIGNED";
  std::vector<int> arguments;
  if (Sees("('") && IsZoned(TypeNamed(name, {}, Since(begin)))) {
    Expect("(");
    const std::string zone = ReadQuoted('\'');
    Expect(")");
    return TypeNamed(name, {}, Since(begin)).InZone(&TimeZoneNamed(zone, Since(begin)));
  }
  if (Accept("(")) {
    ReadList(")",
             [&] { arguments.push_back(static_cast<int>(std::min<uint64_t>(ReadCount(), 999))); });
  }
  return TypeNamed(name, arguments, Since(begin));
}

std::string_view Cursor::AcceptNumber() {
  const std::string_view rest = Rest();
  size_t size = rest.starts_with('-') ? 1 : 0;
  if (size == rest.size() || !IsDigit(rest[size])) return {};
  while (size < rest.size() &&
         (IsDigit(rest[size]) || rest[size] == '.' || rest[size] == 'e' ||
          (rest[size - 1] == 'e' && (rest[size] == '-' || rest[size] == '+')))) {
    ++size;
  }
  at_ += size;
  return rest.substr(0, size);
}

std::optional<TypedValue> Cursor::AcceptLiteral() {
  const uint32_t begin = Position();
  if (Accept("TRUE")) return TypedValue{Value::Boolean(true), kBoolean};
  if (Accept("FALSE")) return TypedValue{Value::Boolean(false), kBoolean};
  if (Accept("NULL")) return TypedValue{Value(), Accept("::") ? ReadType().Computed() : kBigint};
  const bool quoted = Sees("'");
  const std::string text = quoted ? ReadQuoted('\'') : std::string(AcceptNumber());
  if (!quoted && text.empty()) return std::nullopt;
  if (const bool typed = Accept("::"); typed || quoted) {
    const DataType type = typed ? ReadType() : kVarchar;
    if (std::optional<Value> value = ParseValue(text, type)) {
      return TypedValue{*std::move(value), type.Computed()};
    }
  } else if (std::optional<TypedValue> number = ParseNumber(text)) {
    return number;
  }
  Fail(ErrorCategory::kParse, Since(begin), "malformed literal");
}

void Cursor::FailExpecting(std::string_view what) {
  const uint32_t at = Position();
  Fail(ErrorCategory::kParse, Span{at, at}, "expected {}{}", what,
       AtEnd() ? ", but the plan text stops here" : "");
}

}  // namespace qe
