// When two rows are the same, and which comes first.
#pragma once

#include <algorithm>
#include <span>

#include "engine/base/watch.h"
#include "engine/interpreter/interpreter.h"

namespace qe::oracle {

inline bool ValueLess(const Value& a, const Value& b) { return CompareValues(a, b) < 0; }

// NULL equals NULL here, as in GROUP BY, DISTINCT and PARTITION BY.
struct RowLess {
  bool operator()(const Row& a, const Row& b) const {
    return std::ranges::lexicographical_compare(a, b, ValueLess);
  }
};

// `a` and `b` hold the values of the keys.
inline bool SortsBefore(std::span<const SortKey> keys, const Row& a, const Row& b) {
  Checkpoint();
  for (size_t i = 0; i < keys.size(); ++i) {
    if (a[i].is_null() != b[i].is_null()) return a[i].is_null() == keys[i].nulls_first;
    if (const int order = CompareValues(a[i], b[i]); order != 0) {
      return (order > 0) == keys[i].descending;
    }
  }
  return false;
}

}  // namespace qe::oracle
