// Runs one Prometheus test script's commands, on series of their own.
#pragma once

#include "tools/suite/promql_reruns.h"
#include "tools/suite/runner.h"

namespace qe::suite {

class PromqlRunner {
 public:
  PromqlRunner(const Settings& settings, std::string file, Verification& verification)
      : settings_(settings),
        file_(std::move(file)),
        verification_(verification),
        session_({.language = Language::kPromql, .promql = {.features = promql::kAllFeatures}}) {}

  // Why the command fails, if it does.
  std::optional<std::string> Check(const Command& command);

 private:
  absl::StatusOr<Result> Run(const Rerun& request, size_t line);
  std::optional<std::string> CheckOnce(const Eval& eval, const Rerun& request, size_t line);

  const Settings& settings_;
  std::string file_;
  Verification& verification_;
  Session session_;
};

}  // namespace qe::suite
