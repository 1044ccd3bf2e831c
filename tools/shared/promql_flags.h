// The times and the features of PromQL queries.
#pragma once

#include <optional>
#include <string>

#include "engine/catalog/series_schema.h"
#include "engine/promql/options.h"
#include "tools/shared/command_line.h"

namespace qe::tools {

// A time on the command line. One such as -1h counts back from the newest sample.
struct TimeFlag {
  int64_t millis = 0;
  bool is_relative = false;

  int64_t Over(const SeriesSchema& series) const {
    return is_relative ? series.newest + millis : millis;
  }
};

void AddTimeFlag(CommandLine& command_line, const std::string& name, const std::string& help,
                 std::optional<TimeFlag>& time);
void AddDurationFlag(CommandLine& command_line, const std::string& name, const std::string& help,
                     int64_t& millis);
void AddLookbackFlag(CommandLine& command_line, promql::Options& options);
void AddFeatureFlag(CommandLine& command_line, promql::Features& features);

class PromqlFlags {
 public:
  void AddTo(CommandLine& command_line, promql::Options& options);
  // After parsing. Returns what is wrong with the flags, if anything is. It sets the times, unless
  // they depend on the series.
  std::optional<std::string> Finish(promql::Options& options) const;
  bool sets_times() const { return time_ || is_range(); }
  bool times_depend_on_series() const;
  // Needs sets_times(). Throws an `input` Error if the range ends before it starts.
  promql::RequestTimes TimesOver(const SeriesSchema& series) const;

 private:
  bool is_range() const { return start_ || end_ || step_ > 0; }

  std::optional<TimeFlag> time_;
  std::optional<TimeFlag> start_;
  std::optional<TimeFlag> end_;
  int64_t step_ = 0;  // 0 if it is not given.
};

// The flags that enable these, each after a space.
std::string SpellFeatures(const promql::Features& features);

}  // namespace qe::tools
