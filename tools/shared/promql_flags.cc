#include "tools/shared/promql_flags.h"

#include <algorithm>
#include <array>
#include <sstream>

#include "engine/base/text.h"
#include "engine/types/metric_text.h"

namespace qe::tools {
namespace {

struct Feature {
  std::string_view name;
  bool promql::Features::* is_on;
};

constexpr auto kFeatures = std::to_array<Feature>({
    {"promql-experimental-functions", &promql::Features::experimental_functions},
    {"promql-binop-fill-modifiers", &promql::Features::fill_modifiers},
    {"promql-delayed-name-removal", &promql::Features::delayed_name_removal},
});

void Enable(const std::string& list, promql::Features& features) {
  std::istringstream names(list);
  for (std::string name; std::getline(names, name, ',');) {
    if (name == "promql-duration-expr") continue;  // Always on. Older servers need the flag.
    const auto* feature = std::ranges::find(kFeatures, name, &Feature::name);
    if (feature == kFeatures.end())
      throw UsageError{QuoteBriefly(name) + " is none of " +
                       Joined(kFeatures, ", ", &Feature::name)};
    features.*feature->is_on = true;
  }
}

int64_t DurationOf(const std::string& text) {
  const std::optional<int64_t> duration = ParseDurationOrSeconds(text);
  if (!duration || *duration <= 0)
    throw UsageError{QuoteBriefly(text) + " is no positive duration, such as 15s or 1h30m"};
  return *duration;
}

}  // namespace

void PromqlFlags::AddTo(CommandLine& command_line, promql::Options& options) {
  const auto add_time = [&](const char* name, const char* help, std::optional<int64_t>& time) {
    command_line.AddOption(name, "T", help, [&time](const std::string& text) {
      time = ParseInstant(text);
      if (!time) time = ParseDuration(text);
      if (!time && std::ranges::all_of(text, IsDigit) && !text.empty())
        throw UsageError{QuoteBriefly(text) +
                         " is out of range: it counts seconds, not milliseconds"};
      if (!time) throw UsageError{QuoteBriefly(text) + " is neither Unix seconds nor RFC 3339"};
    });
  };
  add_time("--time", "Of an instant query, in Unix seconds or RFC 3339; default the newest sample",
           time_);
  add_time("--start", "Of a range query", start_);
  add_time("--end", "Of a range query", end_);
  command_line.AddOption("--step", "D", "Of a range query, such as 15s",
                         [this](const std::string& text) { step_ = DurationOf(text); });
  command_line.AddOption("--lookback", "D",
                         "How old an instant selector's sample may be; default 5m",
                         [&](const std::string& text) { options.lookback = DurationOf(text); });
  command_line.AddOption(
      "--subquery-step", "D", "Of a subquery that gives none; default 1m",
      [&](const std::string& text) { options.subquery_step = DurationOf(text); });
  command_line.AddOption("--enable-feature", "A,B", Joined(kFeatures, ", ", &Feature::name),
                         [&](const std::string& list) { Enable(list, options.features); });
}

std::optional<std::string> PromqlFlags::Finish(promql::Options& options) const {
  if (time_) options.times = {*time_, *time_, 0};
  if (!start_ && !end_ && !step_) return std::nullopt;
  if (time_) return "give either --time, or --start, --end and --step";
  if (!start_ || !end_ || !step_) return "a range query needs all of --start, --end and --step";
  if (*end_ < *start_) return "--end is before --start";
  options.times = {*start_, *end_, *step_};
  return std::nullopt;
}

std::string SpellFeatures(const promql::Features& features) {
  std::string text;
  for (const auto& [name, is_on] : kFeatures) {
    if (features.*is_on) text.append(" --enable-feature ").append(name);
  }
  return text;
}

}  // namespace qe::tools
