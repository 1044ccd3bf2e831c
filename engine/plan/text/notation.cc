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

std::string QuoteEscaped(std::string_view text, char quote) {
  std::string doubled;
  for (const char c : text) doubled.append(c == '\\' ? 2 : 1, c);
  return Quote(Printable(doubled), quote);
}

std::string PrintName(std::string_view name) {
  // A bare col(x) would read as a reference.
  const bool bare = !name.empty() && !name.starts_with("col(") &&
                    BareNameLength(name) == name.size() && Printable(name) == name;
  return bare ? std::string(name) : QuoteEscaped(name, '"');
}

std::string PrintLiteral(const Value& value, DataType type) {
  const auto typed = [&](const std::string& text) { return text + "::" + NameOf(type); };
  if (value.is_null()) return type == kBigint ? "NULL" : typed("NULL");
  std::string text = FormatValue(value, type);
  if (type == kBoolean) return Uppercase(text);
  if (type == kVarchar) return QuoteEscaped(text, '\'');
  if (!IsNumeric(type) || (type == kDouble && !std::isfinite(value.real()))) {
    return typed(Quote(text, '\''));
  }
  if (type == kDouble && text.find('e') == std::string::npos) text += "e0";
  const std::optional<TypedValue> read = ParseNumber(text);
  return read && read->type == type ? text : typed(text);
}

std::string PrintCell(const Value& value, DataType type) {
  if (value.is_null()) return "NULL";
  const std::string literal = PrintLiteral(value, type);
  return type == kVarchar ? literal : literal.substr(0, literal.rfind("::"));
}

}  // namespace qe
