#include "engine/sql/parsing/type_parser.h"

#include <algorithm>
#include <set>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/types/time_zone.h"
#include "engine/types/timestamps.h"

namespace qe::sql {
namespace {

// Reads what stands in parentheses or angle brackets.
template <typename Parse>
DataType InBrackets(TokenStream& tokens, Parse parse) {
  const bool is_angled = tokens.Accept("<");
  if (!is_angled) tokens.Expect("(");
  const DataType type = tokens.Nested(parse);
  is_angled ? tokens.ExpectClosingAngle() : tokens.Expect(")");
  return type;
}

DataType ParseStructFields(TokenStream& tokens) {
  std::set<std::string> names;
  return DataType::Struct(tokens.CommaSeparated([&] {
    const Name name = tokens.ExpectNameOrKeyword("a field's name");
    if (!names.insert(name.text).second)
      Fail(ErrorCategory::kBind, name.span, "duplicate field '{}'", name.text);
    tokens.Accept(":");
    return StructField{name.text, ParseType(tokens)};
  }));
}

DataType ParsePlainType(TokenStream& tokens) {
  if (tokens.Peek().kind != TokenKind::kWord || !(tokens.SeesName() || tokens.Sees("NULL")))
    tokens.FailExpecting("a type");
  const Span first = tokens.Peek().span;
  std::string name = "DOUBLE";
  if (tokens.Accept("CHARACTER VARYING") || tokens.Accept("JSON")) {
    name = "VARCHAR";
  } else if (!tokens.Accept("DOUBLE PRECISION")) {
    name = tokens.Take().text;
  }
  if (tokens.Sees("(") && tokens.Peek(1).kind == TokenKind::kString &&
      IsZoned(TypeNamed(name, {}, first))) {
    tokens.Expect("(");
    const Token& zone = tokens.Take();
    tokens.Expect(")");
    return TypeNamed(name, {}, first).InZone(&TimeZoneNamed(zone.text, zone.span));
  }
  std::vector<int> arguments;
  if (tokens.Accept("(")) {
    arguments = tokens.CommaSeparated([&] {
      return static_cast<int>(std::min<uint64_t>(tokens.ExpectCount("as a size"), INT32_MAX));
    });
    tokens.Expect(")");
  }
  if (tokens.Accept("UNSIGNED")) name += " UNSIGNED";
  const DataType type = TypeNamed(name, arguments, tokens.Since(first));
  if (type == kTimeOfDay) tokens.RefuseAs("WITH TIME ZONE", "TIME WITH TIME ZONE");
  if (type == kTimeOfDay || (IsTimestamp(type) && !IsZoned(type))) {
    if (tokens.Accept("WITH TIME ZONE")) return TimestampType(true, CountsNanoseconds(type));
    tokens.Accept("WITHOUT TIME ZONE");
  }
  return type;
}

DataType ParseTypeBeforeBrackets(TokenStream& tokens) {
  if (tokens.Accept("STRUCT")) return InBrackets(tokens, [&] { return ParseStructFields(tokens); });
  if (tokens.Accept("ARRAY"))
    return InBrackets(tokens, [&] { return DataType::List(ParseType(tokens)); });
  if (!tokens.Accept("MAP")) return ParsePlainType(tokens);
  return InBrackets(tokens, [&] {
    const DataType key = ParseType(tokens);
    tokens.Expect(",");
    return DataType::Map(key, ParseType(tokens));
  });
}

}  // namespace

DataType ParseType(TokenStream& tokens) {
  const Span first = tokens.Peek().span;
  try {
    DataType type = ParseTypeBeforeBrackets(tokens);
    // A length, as in INT[3], is accepted and not enforced.
    while (tokens.Accept("[")) {
      if (!tokens.Sees("]")) tokens.ExpectCount("as a length");
      tokens.Expect("]");
      type = DataType::List(type);
    }
    return type;
  } catch (const Error& error) {
    throw error.OrAt(first);
  }
}

}  // namespace qe::sql
