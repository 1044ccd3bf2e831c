// What ends a benchmark early.
#pragma once

#include <string>
#include <utility>

#include "absl/status/statusor.h"

#include "tools/shared/command_line.h"

namespace qe::tools::bench {

struct Failure {
  std::string diagnostic;
  ExitStatus exit_status = kFailure;
};

inline ExitStatus ExitStatusOf(const absl::Status& failed) {
  return absl::IsInternal(failed) ? kMismatch : kFailure;
}

inline void Require(const absl::Status& status) {
  if (!status.ok()) throw Failure{std::string(status.message()), ExitStatusOf(status)};
}

template <typename T>
T Require(absl::StatusOr<T> outcome) {
  Require(outcome.status());
  return *std::move(outcome);
}

}  // namespace qe::tools::bench
