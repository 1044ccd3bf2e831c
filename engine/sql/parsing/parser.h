// Parses one SQL statement.
#pragma once

#include <string_view>

#include "engine/sql/parsing/ast.h"

namespace qe::sql {

// Throws a `parse` error, or an `unsupported` one that names a feature which SQL has and qe lacks.
Statement Parse(std::string_view text);

}  // namespace qe::sql
