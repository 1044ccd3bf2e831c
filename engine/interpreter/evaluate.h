// What an expression means, one row at a time.
#pragma once

#include <memory>
#include <vector>

#include "engine/base/error.h"
#include "engine/plan/operator.h"

namespace qe::oracle {

// In the order of its operator's columns.
using Row = std::vector<Value>;

// What an operator's expressions read: one row of each of its inputs.
struct InputRows {
  const Operator& owner;
  std::array<const Row*, 2> rows;
};

// These two throw the runtime errors that nothing masks.
Value Evaluate(const ScalarExpr& expr, const InputRows& input);
bool Satisfies(const Predicate& predicate, const InputRows& input);

}  // namespace qe::oracle
