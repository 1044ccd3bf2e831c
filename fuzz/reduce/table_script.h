// Tables as the SQL that makes them.
#pragma once

#include <string>

#include "engine/session/query.h"

namespace qe::fuzz {

// For each, CREATE TABLE with its constraints, and one INSERT if there are rows.
std::string TablesScript(const Tables& tables);

// The query's text, with those tables' names in place of any paths.
std::string SqlWithoutPaths(const Query& query);

}  // namespace qe::fuzz
