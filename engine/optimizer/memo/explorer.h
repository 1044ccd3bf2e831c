// The memo host: rules add alternatives beside what they match.
#pragma once

#include <cstddef>

#include "engine/optimizer/memo/memo.h"
#include "engine/optimizer/rule_runner.h"

namespace qe {

struct Exploration {
  size_t budget = 0;
  size_t iterations = 0;
  bool reached_fixpoint = false;
  bool spent_budget = false;
};

// Walks groups by id, expressions by insertion and rules in order, until an iteration adds
// nothing or rules have made `budget` proposals.
Exploration Explore(Memo& memo, RuleRunner& runner, size_t budget);

}  // namespace qe
