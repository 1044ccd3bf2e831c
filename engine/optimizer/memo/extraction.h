// Plans out of the memo. Extraction chooses among equivalents; it can make no new one.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "engine/optimizer/cost/cost_model.h"
#include "engine/optimizer/memo/memo.h"

namespace qe {

// Each group's first expression: the plan that was ingested.
OperatorPtr ExtractCanonical(const Memo& memo, GroupId root);

// Each group's cheapest expression; of equals, the one inserted first.
OperatorPtr ExtractBest(const Memo& memo, GroupId root, const CostModel& cost_model);

// What ExtractBest weighs in one group.
struct GroupCosts {
  struct Expression {
    double rows;
    double cost;
  };
  std::vector<Expression> expressions;
  size_t winner = 0;
};

// The result is indexed by group id.
std::vector<GroupCosts> CostGroups(const Memo& memo, const CostModel& cost_model);

// Limits on how many plans are listed. As long as `per_group` equals `total`, raising both does not
// change any plan's number.
struct AlternativeCaps {
  size_t per_group = 1024;
  size_t total = 1024;
  // Past a cap, pick plans so that each expression is in one, as far as `total` allows, and not
  // just the first ones. The choice is the same on every run.
  bool samples = false;
};

struct Alternatives {
  std::vector<OperatorPtr> plans;  // The first is the canonical one.
  bool hit_group_cap = false;
  bool hit_total_cap = false;

  bool complete() const { return !hit_group_cap && !hit_total_cap; }
};

Alternatives ExtractAlternatives(const Memo& memo, GroupId root, AlternativeCaps caps = {});

}  // namespace qe
