// What a session does with PromQL's statements and plans.
#pragma once

#include <optional>

#include "engine/promql/options.h"
#include "engine/session/query.h"
#include "engine/session/series_store.h"

namespace qe {

// Binds a query. `load` and `clear` are carried out instead, and give none.
std::optional<Query> PreparePromql(const Source& statement, SeriesStore& store,
                                   const promql::Options& options);

Query QueryOver(const OpenedSeries& series, Plan plan, Source source);

// Moves a plan that was read from text to other `times`, if any are given. Throws if the plan holds
// only for its own times.
Plan AtTimes(Plan plan, const std::optional<promql::RequestTimes>& times);

// Whether the plan is tied to time 0. That happens if binding needed the query's time when there
// was no series to take it from.
bool IsFixedAtZero(const Plan& plan);

}  // namespace qe
