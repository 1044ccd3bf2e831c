// Plans that break their ties as another engine might.
//
// Every operator of qe keeps tied rows in input order. So a Sort below an operator changes which
// of them it picks, and nothing that SQL promises.
#pragma once

#include "prover/ties/ties.h"

namespace qe::prover {

// Way 0 leaves the rows as they come, way 1 reverses them, and the others shuffle them.
inline constexpr size_t kWaysToBreakTies = 6;

// `root`, in which each of those operators breaks its ties in that way.
OperatorPtr WithTiesBroken(const OperatorPtr& root, const std::vector<const Operator*>& ops,
                           size_t way);

// A plan for each way. None if the plan has no open tie, or only one under its last LIMIT.
std::vector<OperatorPtr> WithInnerTiesBroken(const OperatorPtr& given);

}  // namespace qe::prover
