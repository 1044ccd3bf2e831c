// How many rows each operator of a plan really gave, summed over its runs.
#pragma once

#include <cstdint>
#include <map>

namespace qe {

class Operator;

using RowCounts = std::map<const Operator*, uint64_t>;

inline uint64_t RowsOf(const Operator& op, const RowCounts& counts) {
  return counts.contains(&op) ? counts.at(&op) : 0;
}

}  // namespace qe
