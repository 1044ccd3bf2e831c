// A query's plans as SQL.
#pragma once

#include "engine/emit/dialect.h"
#include "engine/session/query.h"

namespace qe {

// Ends in a semicolon and a line feed. In qe's dialect, a file that the query read by its path is
// read so again; that is any table not among `known_tables`. Throws what EmitSql does.
std::string SqlOf(const Query& query, SqlDialect dialect,
                  std::span<const std::string> known_tables);

// A line for each observed fact that the plan, and so its SQL, rests on.
std::string PremisesAsComments(const Query& query);

// Statements that create the table and fill it.
std::vector<std::string> SqlOf(const Table& table, SqlDialect dialect);

}  // namespace qe
