// Writes a plan back out as SQL, for qe or for another engine.
//
// In qe's dialect the text has the plan's rows, in their order, and fails if the plan does. In
// another it has the plan's rows wherever the plan succeeds, in as much of their order as SQL can
// ask for. docs/reference/emitting-sql.md has the details.
#pragma once

#include <map>
#include <string>

#include "engine/emit/dialect.h"
#include "engine/plan/model/operator.h"

namespace qe {

// Returns the SQL without a semicolon. Throws an `unsupported` error that names what the dialect
// cannot say. A table is read by its name, unless `sources` has SQL for it.
std::string EmitSql(const Operator& root, SqlDialect dialect,
                    const std::map<std::string, std::string>& sources = {});

}  // namespace qe
