// A backtest as an HTML page, with a lane of bars for each alert and set of labels.
#pragma once

#include <string>

#include "tools/rules/backtest/backtest.h"

namespace qe::alerting {

// `old`, unless it is null, is the backtest of other rules. Each lane then shows both.
std::string TimelinePage(const std::string& title, const Timetable& timetable,
                         const Backtest& backtest, const Backtest* old);

}  // namespace qe::alerting
