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

// Makes each expression that `is_wanted` give `number`, as a value of its own type, wherever it
// would fail though its arguments do not. An engine that never computes it there gives this plan's
// answer, whatever the number.
OperatorPtr WithFailureReplaced(const OperatorPtr& plan,
                                absl::FunctionRef<bool(const ScalarExpr&)> is_wanted, int number);

}  // namespace qe::fuzz
