// Two queries may mean the same although their plans' rows are not identical: 1 against 1.0, 0.0
// against -0.0, or the order that a sorted subquery leaves behind. This removes such differences.
#pragma once

#include "engine/plan/model/operator.h"

namespace qe::prover {

// The types in which the two plans' columns compare. Empty if some do not.
std::optional<std::vector<DataType>> CommonTypes(const Operator& first, const Operator& second);

// `root` with its columns in those types, and in an order only if its own ORDER BY promises one.
OperatorPtr MadeComparable(const OperatorPtr& root, const std::vector<DataType>& types);

}  // namespace qe::prover
