#include "tools/shared/value_flags.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/sql/parsing/token_stream.h"
#include "engine/types/calendar.h"
#include "engine/types/time_zone.h"

namespace qe::tools {
namespace {

TypedValue ValueOfType(const std::string& text, const std::string& type_name) {
  try {
    sql::TokenStream tokens(type_name);
    const DataType type = tokens.ExpectType();
    if (tokens.Peek().kind != sql::TokenKind::kEnd) tokens.FailExpecting("=");
    if (std::optional<Value> value = ParseValue(text, type)) return {*std::move(value), type};
    throw UsageError{fmt::format("cannot read {} as {}", QuoteBriefly(text), NameOf(type))};
  } catch (const Error& error) {
    throw UsageError{error.what()};
  }
}

void AddParameter(const std::string& text, SessionOptions& options) {
  const size_t equals = text.find('=');
  const size_t colon = std::min(text.find(':'), equals);
  if (equals == std::string::npos || colon == 0) throw UsageError{"expected NAME[:TYPE]=VALUE"};
  const std::string value = text.substr(equals + 1);
  if (FindInvalidUtf8(value)) throw UsageError{"the value is not valid UTF-8"};
  // Nothing is guessed from the value, so that text stays text whatever it holds.
  options.parameters[text.substr(0, colon)] =
      ValueOfType(value, colon < equals ? text.substr(colon + 1, equals - colon - 1) : "VARCHAR");
}

}  // namespace

void AddValueFlags(CommandLine& command_line, SessionOptions& options) {
  command_line.AddOption("--param", "NAME[:TYPE]=VALUE",
                         "The value of $NAME, by default a VARCHAR; repeatable",
                         [&](const std::string& text) { AddParameter(text, options); });
  command_line.AddOption("--now", "TIMESTAMP",
                         "What now() gives; default the statement's start, in UTC",
                         [&](const std::string& text) {
                           options.now = ParseTimestamp(text);
                           if (!options.now)
                             throw UsageError{QuoteBriefly(text) + " is no timestamp"};
                         });
  command_line.AddOption("--time-zone", "ZONE", "Such as Europe/Berlin or +05:30; default UTC",
                         [&](const std::string& text) {
                           if (FindTimeZone(text) == nullptr)
                             throw UsageError{QuoteBriefly(text) + " is no time zone"};
                           options.time_zone = text;
                         });
  command_line.AddOption("--random-seed", "N", "Of random(); default 0",
                         [&](const std::string& text) {
                           const std::optional<Int128> seed = ParseAsInteger(text, kBigint);
                           if (!seed) throw UsageError{QuoteBriefly(text) + " is no integer"};
                           options.random_seed = static_cast<int64_t>(*seed);
                         });
}

}  // namespace qe::tools
