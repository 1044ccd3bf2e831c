#include "engine/plan/text/notation.h"

#include <cmath>

#include "engine/base/text.h"
#include "engine/types/value_text.h"

namespace qe {

size_t BareNameLength(std::string_view text) {
  if (text.empty() || !IsNameStart(text[0])) return 0;
  size_t word = 0;
  while (word < text.size() && IsNamePart(text[word])) ++word;
  if (word == text.size() || text[word] != '(') return word;
  for (size_t end = word + 1; end < text.size(); ++end) {
    if (text[end] == ')') return end + 1;
    if (!IsNamePart(text[end]) && text[end] != '.' && text[end] != '*') break;
  }
  return word;
}

static std::string Escaped(std::string_view text) {
  std::string doubled;
  for (const char c : text) doubled.append(c == '\\' ? 2 : 1, c);
  return Printable(doubled);
}

std::string QuoteEscaped(std::string_view text, char quote) { return Quote(Escaped(text), quote); }

std::string PrintName(std::string_view name) {
  // A bare col(x) would read as a reference.
  const bool bare = !name.empty() && !name.starts_with("col(") &&
                    BareNameLength(name) == name.size() && Printable(name) == name;
  return bare ? std::string(name) : QuoteEscaped(name, '"');
}

// Only a field's name can hold a backslash or a control character.
std::string PrintType(DataType type) { return Escaped(NameOf(type)); }

std::string PrintLiteral(const Value& value, DataType type) {
  const auto typed = [&](const std::string& text) { return text + "::" + PrintType(type); };
  if (value.is_null()) return type == kBigint ? "NULL" : typed("NULL");
  std::string text = FormatExactly(value, type);
  if (type == kBoolean) return Uppercase(text);
  if (type == kVarchar) return QuoteEscaped(text, '\'');
  if (!IsNumeric(type) || (type == kDouble && !std::isfinite(value.real()))) {
    return typed(QuoteEscaped(text, '\''));
  }
  if (type == kDouble && text.find('e') == std::string::npos) text += "e0";
  const std::optional<TypedValue> read = ParseNumber(text);
  return read && read->type == type ? text : typed(text);
}

std::string PrintCell(const Value& value, DataType type) {
  if (value.is_null()) return "NULL";
  if (IsHeldAsBytes(type)) return QuoteEscaped(FormatExactly(value, type), '\'');
  const std::string literal = PrintLiteral(value, type);
  return literal.substr(0, literal.rfind("::"));
}

}  // namespace qe
