// Which rows an aggregate call sees, and in which order.
#pragma once

#include <optional>
#include <vector>

#include "engine/interpreter/evaluate.h"

namespace qe::oracle {

struct Contribution {
  AggregateInput input;
  Row order;
};

// Empty if the call's filter rejects the row.
std::optional<Contribution> ContributionOf(const AggregateCall& call, const InputRows& input);

// `contributions` are one group's, in input order.
Value Aggregated(const AggregateCall& call, std::vector<Contribution> contributions,
                 bool checks_each_step = true);

}  // namespace qe::oracle
