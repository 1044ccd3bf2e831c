// What the operators of a plan make of one native histogram. Both engines call these, and keep
// their own code for floats. Each may give no sample.
#pragma once

#include <span>

#include "absl/functional/function_ref.h"

#include "engine/plan/promql/nodes.h"

namespace qe::promql {

// A BinaryOp of two samples. One of them is a histogram, or else the operator is a trim.
double CombineSamples(const BinaryOp& op, double left, double right, const Site& site);

// A Project's value or a Filter's conjunct, which reads col(value), where that is a histogram. A
// histogram can be negated and scaled; any other expression gives no sample. `scalar` evaluates an
// operand that reads no column.
double EvaluateOnHistogram(const ScalarExpr& expr, double sample,
                           absl::FunctionRef<double(const ScalarExpr&)> scalar, const Site& site);

// The fraction between the two arguments, or the quantile of the one.
double EstimateFromNative(const Histogram& op, std::span<const double> arguments, double sample,
                          const Site& site);

}  // namespace qe::promql
