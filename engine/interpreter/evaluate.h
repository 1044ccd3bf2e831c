// What an expression means, one row at a time.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "engine/interpreter/context.h"

namespace qe::oracle {

// What an operator's expressions read: one row of each of its inputs.
struct InputRows {
  const Context& context;
  const Operator& owner;
  std::array<const Row*, 2> rows;
};

// These two throw the runtime errors that nothing masks.
Value Evaluate(const ScalarExpr& expr, const InputRows& input);
bool Satisfies(const Predicate& predicate, const InputRows& input);

// What a subplan gives for these rows.
std::vector<Row> RowsFor(const Subplan& subplan, const InputRows& input);

template <typename Item, typename ExprOf>
Row EvaluateEach(const std::vector<Item>& items, ExprOf expr_of, const InputRows& input) {
  Row values;
  values.reserve(items.size());
  for (const Item& item : items) values.push_back(Evaluate(std::invoke(expr_of, item), input));
  return values;
}

}  // namespace qe::oracle
