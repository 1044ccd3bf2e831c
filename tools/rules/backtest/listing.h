// Firings, or their changes, as a table, as CSV or as JSON.
#pragma once

#include <string>
#include <vector>

#include "engine/io/result.h"
#include "tools/rules/backtest/comparison.h"

namespace qe::alerting {

// `format` is kTable, kCsv or kJson. A table has readable times, and the others have Unix seconds.
std::string ListFirings(const std::vector<Firing>& firings, ResultFormat format);
std::string ListChanges(const std::vector<FiringChange>& changes, ResultFormat format);

}  // namespace qe::alerting
