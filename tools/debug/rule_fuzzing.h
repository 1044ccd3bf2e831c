// qe-fuzz --rule: the options and the report of a search that is aimed at one rule.
#pragma once

#include <string>
#include <vector>

#include "fuzz/aimed/rule_search.h"
#include "tools/shared/command_line.h"

namespace qe::tools {

class RuleFuzzing {
 public:
  void AddTo(CommandLine& command_line);

  bool is_wanted() const { return !rule_.empty(); }
  // Whether an option was given that means nothing without --rule.
  bool has_stray_option() const;
  // Prints the report, and returns the exit status. A rule that SQL lacks implies PromQL.
  int Run(Language language, uint64_t first_seed, const OptimizerOptions& optimizer) const;

 private:
  static constexpr size_t kUsualAttempts = 30'000;

  std::string rule_;
  std::vector<std::string> scripts_;
  size_t attempts_ = kUsualAttempts;
  bool lacks_near_misses_ = false;
};

}  // namespace qe::tools
