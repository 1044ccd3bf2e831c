// How the firings of two versions of the rules differ.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "tools/rules/backtest/backtest.h"

namespace qe::alerting {

// At least one of the two is there.
struct FiringChange {
  std::optional<Firing> before;
  std::optional<Firing> after;

  const Firing& either() const { return after ? *after : *before; }
  std::string_view kind() const { return !before ? "gained" : !after ? "lost" : "moved"; }
};

// Two firings are one that moved if they have the same alert and labels, and overlap in time, with
// the time in which they were pending. Those that fire from and until the same times are left out.
// The arguments and the result are in the order of time.
std::vector<FiringChange> CompareFirings(const std::vector<Firing>& before,
                                         const std::vector<Firing>& after);

}  // namespace qe::alerting
