// A syntax tree as an outline: a node a line, children indented.
#pragma once

#include <string>

#include "engine/sql/parsing/ast.h"

namespace qe::sql {

std::string PrintAst(const Statement& statement);

}  // namespace qe::sql
