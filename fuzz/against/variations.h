// Plans that take the liberties which SQL leaves to an engine. If one has another answer than the
// plan it was made from, that liberty can explain a difference.
#pragma once

#include "engine/plan/model/operator.h"

namespace qe::fuzz {

// Shuffles the input of each operator that can observe the order of its rows.
OperatorPtr WithShuffledRows(const OperatorPtr& plan, size_t seed);

// Changes a few last bits in each DOUBLE that another engine may round differently: the result of a
// library function, and the arguments and the result of a sum.
OperatorPtr WithOtherRounding(const OperatorPtr& plan, size_t seed);

}  // namespace qe::fuzz
