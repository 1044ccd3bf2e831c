#include "tools/debug/peer_protocol.h"

#include <map>

#include "fmt/core.h"
#include "nlohmann/json.hpp"

namespace qe::tools {
namespace {

using Json = nlohmann::json;

Json ReadObject(std::string_view line) {
  Json object = Json::parse(line, nullptr, /*allow_exceptions=*/false);
  if (!object.is_object()) throw ProtocolError{"it is not a JSON object"};
  return object;
}

// Null if the object has no such field.
const Json* FindField(const Json& object, const char* name, Json::value_t type) {
  const auto field = object.find(name);
  if (field == object.end()) return nullptr;
  if (field->type() == type) return &*field;
  throw ProtocolError{fmt::format("\"{}\" must be a JSON {}", name, Json(type).type_name())};
}

std::optional<std::string> FindText(const Json& object, const char* name) {
  const Json* field = FindField(object, name, Json::value_t::string);
  return field != nullptr ? std::optional(field->get<std::string>()) : std::nullopt;
}

std::optional<std::string> ReadCell(const Json& cell) {
  if (cell.is_null()) return std::nullopt;
  if (cell.is_structured())
    throw ProtocolError{"a value must be a string, a number, true, false or null"};
  return cell.is_string() ? cell.get<std::string>() : cell.dump();
}

}  // namespace

std::optional<SqlDialect> PeerDialectNamed(std::string_view name) {
  for (const SqlDialect dialect :
       {SqlDialect::kPostgres, SqlDialect::kDuckdb, SqlDialect::kDatafusion}) {
    if (name == NameOf(dialect)) return dialect;
  }
  return std::nullopt;
}

std::string RequestLine(const std::string& statement) { return Json(statement).dump() + '\n'; }

Greeting ReadGreeting(std::string_view line) {
  const Json object = ReadObject(line);
  Greeting greeting{.version = FindText(object, "version"),
                    .message = FindText(object, "message").value_or("")};
  if (!greeting.version && greeting.message.empty()) throw ProtocolError{"it has no \"version\""};
  if (const std::optional<std::string> name = FindText(object, "dialect")) {
    const std::optional<SqlDialect> dialect = PeerDialectNamed(*name);
    if (!dialect) throw ProtocolError{"\"dialect\" must be postgres, duckdb or datafusion"};
    greeting.dialect = *dialect;
  }
  if (const Json* plans = FindField(object, "plans", Json::value_t::boolean))
    greeting.takes_plans = plans->get<bool>();
  if (const Json* without = FindField(object, "without", Json::value_t::array)) {
    for (const Json& name : *without) {
      if (!name.is_string()) throw ProtocolError{"\"without\" must hold only strings"};
      greeting.without.push_back(name.get<std::string>());
    }
  }
  return greeting;
}

fuzz::Reply ReadReply(std::string_view line) {
  using enum fuzz::Reply::Kind;
  static const std::map<std::string, fuzz::Reply::Kind> kKinds = {{"rows", kRows},
                                                                  {"data", kDataError},
                                                                  {"unsupported", kUnsupported},
                                                                  {"invalid", kInvalid},
                                                                  {"broken", kBroken}};
  const Json object = ReadObject(line);
  const auto kind = kKinds.find(FindText(object, "kind").value_or(""));
  if (kind == kKinds.end())
    throw ProtocolError{"\"kind\" must be rows, data, unsupported, invalid or broken"};
  fuzz::Reply reply{.kind = kind->second, .message = FindText(object, "message").value_or("")};
  if (reply.kind != kRows) return reply;
  const Json* rows = FindField(object, "rows", Json::value_t::array);
  if (rows == nullptr) throw ProtocolError{"it has no \"rows\""};
  for (const Json& cells : *rows) {
    if (!cells.is_array()) throw ProtocolError{"each row must be a JSON array"};
    auto& row = reply.rows.emplace_back();
    for (const Json& cell : cells) row.push_back(ReadCell(cell));
  }
  return reply;
}

}  // namespace qe::tools
