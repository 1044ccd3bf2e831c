#include "tools/shared/promql_flags.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <sstream>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/io/promql_table.h"
#include "engine/types/metric_text.h"
#include "tools/chart/axes.h"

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

// Some versions of Prometheus need a flag for these.
constexpr auto kFeaturesAlwaysOn =
    std::to_array<std::string_view>({"promql-duration-expr", "promql-extended-range-selectors",
                                     "use-start-timestamps", "native-histograms"});

// A range query without --step has at most this many.
constexpr int64_t kDefaultSteps = 250;

void Enable(const std::string& list, promql::Features& features) {
  std::istringstream names(list);
  for (std::string name; std::getline(names, name, ',');) {
    if (std::ranges::count(kFeaturesAlwaysOn, name) > 0) continue;
    const auto* feature = std::ranges::find(kFeatures, name, &Feature::name);
    if (feature == kFeatures.end())
      throw UsageError{QuoteBriefly(name) + " is none of " +
                       Joined(kFeatures, ", ", &Feature::name)};
    features.*feature->is_on = true;
  }
}

// The clock is read once, so that --start now-1h --end now is exactly an hour.
int64_t ClockMillis() {
  static const auto now =
      std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  return std::chrono::milliseconds(now.time_since_epoch()).count();
}

TimeFlag ParseTimeFlag(std::string_view text) {
  if (const std::optional<int64_t> time = ParseInstant(text)) return {*time};
  if (const std::optional<int64_t> since_1970 = ParseDuration(text)) return {*since_1970};
  if (text == "now") return {ClockMillis()};
  const bool is_by_clock = text.starts_with("now-");
  if (is_by_clock || text.starts_with('-')) {
    if (const std::optional<int64_t> ago = ParseDuration(text.substr(text.find('-') + 1)))
      return is_by_clock ? TimeFlag{ClockMillis() - *ago} : TimeFlag{-*ago, true};
  }
  if (std::ranges::all_of(text, IsDigit) && !text.empty())
    throw UsageError{QuoteBriefly(text) + " is out of range: it counts seconds, not milliseconds"};
  throw UsageError{QuoteBriefly(text) +
                   " is neither Unix seconds nor RFC 3339, nor relative, as -1h and now-1h are"};
}

}  // namespace

void AddTimeFlag(CommandLine& command_line, const std::string& name, const std::string& help,
                 std::optional<TimeFlag>& time) {
  command_line.AddOption(name, "T", help,
                         [&time](const std::string& text) { time = ParseTimeFlag(text); });
}

void AddDurationFlag(CommandLine& command_line, const std::string& name, const std::string& help,
                     int64_t& millis) {
  command_line.AddOption(name, "D", help, [&millis](const std::string& text) {
    millis = ParseDurationOrSeconds(text).value_or(0);
    if (millis <= 0)
      throw UsageError{QuoteBriefly(text) + " is no positive duration, such as 15s or 1h30m"};
  });
}

void AddLookbackFlag(CommandLine& command_line, promql::Options& options) {
  AddDurationFlag(command_line, "--lookback",
                  "How old an instant selector's sample may be; default 5m", options.lookback);
}

void AddFeatureFlag(CommandLine& command_line, promql::Features& features) {
  command_line.AddOption("--enable-feature", "A,B", Joined(kFeatures, ", ", &Feature::name),
                         [&features](const std::string& list) { Enable(list, features); });
}

void PromqlFlags::AddTo(CommandLine& command_line, promql::Options& options) {
  AddTimeFlag(command_line, "--time",
              "Of an instant query, in Unix seconds or RFC 3339; default the newest sample", time_);
  AddTimeFlag(command_line, "--start",
              "Of a range query; -1h is an hour before the newest sample; default the oldest",
              start_);
  AddTimeFlag(command_line, "--end", "Of a range query; default the newest sample", end_);
  AddDurationFlag(
      command_line, "--step",
      fmt::format("Of a range query, such as 15s; default for up to {} steps", kDefaultSteps),
      step_);
  AddLookbackFlag(command_line, options);
  AddDurationFlag(command_line, "--subquery-step", "Of a subquery that gives none; default 1m",
                  options.subquery_step);
  AddFeatureFlag(command_line, options.features);
}

std::optional<std::string> PromqlFlags::Finish(promql::Options& options) const {
  if (time_ && is_range()) return "give either --time, or --start, --end and --step";
  if (start_ && end_ && start_->is_relative == end_->is_relative && end_->millis < start_->millis)
    return "--end is before --start";
  if (sets_times() && !times_depend_on_series()) options.times = TimesOver({});
  return std::nullopt;
}

bool PromqlFlags::times_depend_on_series() const {
  if (time_) return time_->is_relative;
  return is_range() && (!start_ || !end_ || start_->is_relative || end_->is_relative);
}

promql::RequestTimes PromqlFlags::TimesOver(const SeriesSchema& series) const {
  if (time_) return {time_->Over(series), time_->Over(series), 0};
  const int64_t start = start_ ? start_->Over(series) : series.oldest;
  const int64_t end = end_ ? end_->Over(series) : series.newest;
  if (end < start) {
    throw Error(ErrorCategory::kInput,
                fmt::format("the range from {} to {} ends before it starts", FormatInstant(start),
                            FormatInstant(end)),
                std::nullopt,
                series.series == 0
                    ? "there are no samples to take a time from"
                    : fmt::format("the samples are from {} to {}", FormatInstant(series.oldest),
                                  FormatInstant(series.newest)));
  }
  return {start, end,
          step_ > 0 ? step_ : std::max<int64_t>(RoundDuration(end - start, kDefaultSteps), 1000)};
}

std::string SpellFeatures(const promql::Features& features) {
  std::string text;
  for (const auto& [name, is_on] : kFeatures) {
    if (features.*is_on) text.append(" --enable-feature ").append(name);
  }
  return text;
}

}  // namespace qe::tools
