// Runs the memo's alternatives against the clock, to tell a bad choice from a bad set of choices.
#pragma once

#include <absl/status/statusor.h>

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>

#include "engine/optimizer/options.h"
#include "engine/session/query.h"

namespace qe {

struct RaceOptions {
  size_t plans = 24;  // The most to run beside the chosen one.
  // For each run of one of those. By default it is twice the chosen plan's time, and 50 ms more.
  std::optional<std::chrono::milliseconds> cap;
  size_t threads = 0;  // 0 is one for each core.
};

// A table of the plans, the fastest first, and how far the chosen one is from that.
absl::StatusOr<std::string> RaceReport(const Query& query, const OptimizerOptions& options,
                                       const RaceOptions& how);

}  // namespace qe
