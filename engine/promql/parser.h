// One statement of a PromQL script:
//
//   QUERY
//   eval instant at TIME QUERY
//   eval range from TIME to TIME step DURATION QUERY
//   load DURATION, and then a line for each series
//   clear
#pragma once

#include <string_view>

#include "engine/promql/ast.h"

namespace qe::promql {

// Throws a `parse` error. Whether the operands are of the right kinds is the binder's to say.
ast::Statement Parse(std::string_view text);

// Whether `line` opens a block of series, as opposed to a query on a metric named load.
bool StartsLoad(std::string_view line);

}  // namespace qe::promql
