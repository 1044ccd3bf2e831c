#include "tools/debug/seed_flags.h"

#include "fmt/core.h"

#include "engine/types/metric_text.h"
#include "fuzz/seeds.h"
#include "tools/shared/promql_flags.h"

namespace qe::tools {

std::optional<int> CheckQueryNumber(const CommandLine& command_line, Language language,
                                    size_t query) {
  if (query == kAllQueries) return std::nullopt;
  const size_t count = fuzz::GenerateSeed(language, 0).queries.size();
  if (query < count) return std::nullopt;
  return command_line.RefuseUsage(
      fmt::format("--query: expected a number from 0 to {}", count - 1));
}

std::string SpellDialect(const fuzz::Dialect& dialect) {
  if (dialect.language == Language::kSql) return "";
  const promql::Options& options = dialect.promql;
  const promql::Options usual;
  std::string text = " --lang promql" + SpellFeatures(options.features);
  if (options.lookback != usual.lookback) text += " --lookback " + FormatDuration(options.lookback);
  if (options.subquery_step != usual.subquery_step)
    text += " --subquery-step " + FormatDuration(options.subquery_step);
  if (!options.times) return text;
  const auto [start, end, step] = *options.times;
  if (step == 0) return text + " --time " + FormatSeconds(start);
  return text + fmt::format(" --start {} --end {} --step {}", FormatSeconds(start),
                            FormatSeconds(end), FormatDuration(step));
}

}  // namespace qe::tools
