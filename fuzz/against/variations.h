// Plans that take the liberties which SQL leaves to an engine. If one has another answer than the
// plan it was made from, that liberty can explain a difference.
#pragma once

#include "engine/plan/model/operator.h"

namespace qe::fuzz {

// With the input shuffled of each operator that can see its order.
OperatorPtr WithShuffledRows(const OperatorPtr& plan, size_t seed);

// With a few last bits changed in each DOUBLE that another engine may round in other steps: the
// result of a library function, and the arguments and the result of a sum.
OperatorPtr WithOtherRounding(const OperatorPtr& plan, size_t seed);

}  // namespace qe::fuzz
