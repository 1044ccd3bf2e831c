// The contracts of the aggregate functions. All but COUNT(*) skip NULLs, and all but the counts
// give NULL for a group without a value.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/functions/function.h"

namespace qe {

enum class AggregateFunction : uint8_t { kCountRows, kCount, kSum, kAvg, kMin, kMax };

constexpr bool IsCount(AggregateFunction function) { return function <= AggregateFunction::kCount; }

std::string_view NameOf(AggregateFunction function);
// In any letter case. COUNT is kCount.
std::optional<AggregateFunction> AggregateNamed(std::string_view name);

// The window functions that are no aggregates.
enum class Ranking : uint8_t { kRowNumber, kRank, kDenseRank };

std::string_view NameOf(Ranking ranking);
std::optional<Ranking> RankingNamed(std::string_view name);

// Empty if the function does not take that type.
std::optional<DataType> ResultType(AggregateFunction function, DataType argument);

// For a group of at most `max_rows` arguments in `range`.
Bounds BoundsOf(AggregateFunction function, DataType argument, Range range, uint64_t max_rows);

// A BIGINT SUM is checked at every step, so the order of its rows can decide whether it
// overflows. It cannot if the values have one sign, or are too small to overflow at all.
bool DependsOnOrder(AggregateFunction function, DataType argument, Range range, uint64_t max_rows);

// Holds every partial sum of such a group. Empty if that takes more than 128 bits.
std::optional<Range> RangeOfSums(Range range, uint64_t max_rows);

}  // namespace qe
