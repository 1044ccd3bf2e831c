#include "tools/shared/budget_flags.h"

#include <cmath>
#include <filesystem>

#include "engine/base/text.h"
#include "engine/types/metric_text.h"
#include "engine/types/value_text.h"

namespace qe::tools {

std::chrono::milliseconds ParseTimeout(const std::string& text) {
  std::optional<int64_t> millis = ParseDurationOrSeconds(text);
  if (!millis && text.ends_with('s'))
    millis = ParseDurationOrSeconds(text.substr(0, text.size() - 1));
  if (millis.value_or(0) <= 0)
    throw UsageError{QuoteBriefly(text) + " is no duration, such as 500ms, 30s or 1h30m"};
  return std::chrono::milliseconds(*millis);
}

size_t ParseSize(const std::string& text) {
  std::string rest = Lowercase(text);
  if (rest.ends_with('b')) rest.resize(rest.size() - (rest.ends_with("ib") ? 2 : 1));
  const size_t power = rest.empty() ? 0 : std::string_view("kmgt").find(rest.back()) + 1;
  if (power > 0) rest.pop_back();
  const double bytes = std::ldexp(ParseDouble(rest).value_or(0), 10 * static_cast<int>(power));
  if (std::isnan(bytes) || bytes < 1 || bytes > 0x1p62)
    throw UsageError{QuoteBriefly(text) + " is no size, such as 500MB or 1.5GB"};
  return static_cast<size_t>(bytes);
}

void AddBudgetFlags(CommandLine& command_line, Budget& budget) {
  command_line.AddOption("--memory-limit", "SIZE",
                         "Spill to disk to stay within it; default 80% of the machine's memory",
                         [&](const std::string& text) { budget.memory = ParseSize(text); });
  command_line.AddOption("--temp-dir", "DIR", "Where to spill; default $TMPDIR, or else /tmp",
                         [&](const std::string& path) {
                           if (std::error_code error; !std::filesystem::is_directory(path, error))
                             throw UsageError{QuoteBriefly(path) + " is no folder"};
                           budget.temp_dir = path;
                         });
  command_line.AddOption("--temp-limit", "SIZE", "The most to spill; default 90% of the free space",
                         [&](const std::string& text) { budget.disk = ParseSize(text); });
  command_line.AddOption("--timeout", "DURATION", "End a statement that takes longer, as in 30s",
                         [&](const std::string& text) { budget.time = ParseTimeout(text); });
}

}  // namespace qe::tools
