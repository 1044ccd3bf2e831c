// Holds the SQL that a plan is written as to the plan itself.
#pragma once

#include "engine/session/session.h"

namespace qe::fuzz {

// What is wrong, if the plan's SQL in qe's own dialect does not bind, gives other rows or another
// order of them, or differs in whether it fails.
std::optional<std::string> CheckSqlRoundTrip(Session& session, const Query& query);

}  // namespace qe::fuzz
