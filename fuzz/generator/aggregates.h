// Random aggregates and groupings.
#pragma once

#include "fuzz/generator/query_writer.h"

namespace qe::fuzz {

Term WriteAggregate(QueryWriter& writer, const Scope& scope);
// In a window there is no DISTINCT and no ORDER BY.
Term WriteAggregateOf(QueryWriter& writer, const AggregateContract& contract, const Scope& scope,
                      bool in_window = false);
RowSource WriteGrouped(QueryWriter& writer, const RowSource& input);
// `form` is ROLLUP, CUBE or GROUPING SETS.
RowSource WriteGroupedInSets(QueryWriter& writer, const RowSource& input, std::string_view form);

// The aggregates that SQL can call.
std::span<const AggregateContract> CallableAggregates();

}  // namespace qe::fuzz
