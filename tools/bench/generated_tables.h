// The tables that `qe-bench engines` queries. Their rows depend only on how many there are.
#pragma once

#include <cstddef>

#include "engine/session/session.h"

namespace qe::tools::bench {

// Adds `sales`, with that many rows, and `stores`. The latter stays small because the oracle's
// joins visit every pair.
void AddGeneratedTables(Session& session, size_t sales_rows);

}  // namespace qe::tools::bench
