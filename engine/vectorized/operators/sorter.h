// A stable sort of row numbers by columns of keys.
#pragma once

#include <span>

#include "engine/plan/model/operator.h"
#include "engine/vectorized/threads.h"
#include "engine/vectorized/vector.h"

namespace qe::vectorized {

// The memory that SortedRows takes, beside the keys.
inline constexpr size_t kSortBytesPerRow = 28;

// Negative, zero or positive.
int CompareUnder(const SortKey& key, const Value& a, const Value& b);

// The first `wanted` of `rows` in order, in `arena`.
Selection SortedRows(std::span<const SortKey> keys, std::span<const Vector> vectors, size_t rows,
                     size_t wanted, const Threads& threads, Arena& arena);

}  // namespace qe::vectorized
