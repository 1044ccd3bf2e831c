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

// A plan that was read, at other times if any are given. Throws if it holds only for its own.
Plan AtTimes(Plan plan, const std::optional<promql::RequestTimes>& times);

// As is a plan that needed its time when there was no series to take it from.
bool IsFixedAtZero(const Plan& plan);

}  // namespace qe
