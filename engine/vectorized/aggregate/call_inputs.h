// What the calls of an Aggregate or Window read of each row.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "engine/vectorized/aggregate/accumulator.h"

namespace qe::vectorized {

// Returns the index of `item`, and appends it if it is not found. Sharing an item only saves work,
// so the search covers just the latest ones.
template <typename T>
size_t IndexOrAdd(std::vector<T>& items, const T& item) {
  const auto first = items.end() - std::min<size_t>(items.size(), 256);
  const size_t index = std::find(first, items.end(), item) - items.begin();
  if (index == items.size()) items.push_back(item);
  return index;
}

// `expr` where the call's filter holds, and elsewhere NULL, so that it cannot fail there.
ScalarExpr Masked(const AggregateCall& call, const ScalarExpr& expr);

// The places of one call's inputs in a list of expressions that calls share.
struct CallInputs {
  // Appends to `exprs` those of the call's inputs that it lacks.
  CallInputs(const AggregateCall& call, std::vector<ScalarExpr>& exprs);

  Arguments ArgumentsAt(std::span<const Vector> vectors, Selection rows, Arena& arena) const;
  // Which of `rows` count, by their positions there: the filter holds, and the argument is not a
  // NULL that the function skips.
  Selection Counted(std::span<const Vector> vectors, Selection rows, Arena& arena) const;

  size_t argument;
  std::optional<size_t> second;  // Empty if there is none, or it must be a literal.
  std::optional<size_t> filter;  // Empty if the argument is NULL wherever a row does not count.
  std::vector<size_t> order;
  bool skips_nulls;
};

}  // namespace qe::vectorized
