// Reads the commands of a Prometheus test script.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/base/error.h"
#include "engine/storage/promql_result.h"

namespace qe::suite {

// What `expect fail`, `expect warn` or `expect info` asks of a message.
struct MessagePattern {
  enum class Kind : uint8_t { kAny, kWhole, kRegex };
  Kind kind = Kind::kAny;
  std::string text;
};

// If it has no patterns and forbids nothing, the level is not checked.
struct ExpectedAnnotations {
  std::vector<MessagePattern> patterns;
  bool forbidden = false;
};

// In milliseconds. An instant query has no step, and ends where it starts.
struct EvalTimes {
  int64_t start = 0;
  int64_t end = 0;
  std::optional<int64_t> step;
};

struct Eval {
  std::string query;
  EvalTimes times;

  std::optional<MessagePattern> failure;
  ExpectedAnnotations warnings;
  ExpectedAnnotations infos;
  bool is_ordered = false;
  PromqlResult result;  // Without annotations, and with the series as listed.
};

struct Command {
  size_t line;
  // A `load` block or `clear`, a case, or why the command cannot be run.
  std::variant<Source, Eval, Error> action;
};

std::vector<Command> ReadPromqlScript(const std::string& file, std::string_view text);

}  // namespace qe::suite
