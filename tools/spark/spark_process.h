// The Python process that holds the Spark session. __main__.py describes the messages.
#pragma once

#include <optional>

#include "engine/io/result.h"
#include "tools/shared/child_process.h"
#include "tools/spark/job.h"

namespace qe::tools {

struct SparkSettings {
  std::map<std::string, std::string> conf;
  bool shows_log = false;
};

class SparkProcess {
 public:
  explicit SparkProcess(SparkSettings settings) : settings_(std::move(settings)) {}

  // Starts Spark if it is not running. Throws a `runtime` or `input` error if the job fails.
  Result Run(const Job& job);

 private:
  void Send(const Json& message);
  Json Receive();
  // Returns the first message that is no row.
  Json ReceiveRows(Result& result);

  SparkSettings settings_;
  std::optional<ChildProcess> child_;
  std::string received_;
  size_t taken_ = 0;  // How much of `received_` has been consumed.
};

}  // namespace qe::tools
