// The times and the features of PromQL queries.
#pragma once

#include <optional>
#include <string>

#include "engine/promql/options.h"
#include "tools/shared/command_line.h"

namespace qe::tools {

class PromqlFlags {
 public:
  void AddTo(CommandLine& command_line, promql::Options& options);
  // After parsing. Returns what is wrong with the flags, if anything is.
  std::optional<std::string> Finish(promql::Options& options) const;
  bool sets_times() const { return time_ || start_ || end_ || step_; }

 private:
  std::optional<int64_t> time_;
  std::optional<int64_t> start_;
  std::optional<int64_t> end_;
  std::optional<int64_t> step_;
};

// The flags that enable these, each after a space.
std::string SpellFeatures(const promql::Features& features);

}  // namespace qe::tools
