// Checks that a saved plan stays right when its tables change.
#pragma once

#include <optional>
#include <string>

#include "engine/optimizer/options.h"
#include "engine/session/query.h"

namespace qe::fuzz {

// Plans the query on a few rows of each table, of which far more is observed than of all of them.
// Run on all the rows, that plan must break one of its premises or give the query's answer, and the
// plan from declared facts alone must always give it. Says what went wrong, if anything did.
std::optional<std::string> CheckPlansOutliveData(const Query& query, OptimizerOptions options);

}  // namespace qe::fuzz
