// Random aggregates and groupings.
#pragma once

#include "fuzz/generator/query_writer.h"

namespace qe::fuzz {

// Appends `over`, and casts a list or a map to text, which any expression can take. A call that was
// written `in_window` needs this.
Term FinishCall(Term call, std::string_view over);
// One that the binder makes of other aggregates, such as arg_max.
Term WriteDerivedAggregate(QueryWriter& writer, const Scope& scope);
Term WriteAggregate(QueryWriter& writer, const Scope& scope);
Term WriteAggregateOf(QueryWriter& writer, const AggregateContract& contract, const Scope& scope,
                      bool in_window = false);
RowSource WriteGrouped(QueryWriter& writer, const RowSource& input);
// `form` is ROLLUP, CUBE or GROUPING SETS.
RowSource WriteGroupedInSets(QueryWriter& writer, const RowSource& input, std::string_view form);

// The aggregates that SQL can call.
std::span<const AggregateContract> CallableAggregates();

}  // namespace qe::fuzz
