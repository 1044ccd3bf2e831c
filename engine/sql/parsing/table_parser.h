// Parses what follows the name in CREATE TABLE: columns, constraints and any query.
#pragma once

#include "engine/sql/parsing/ast.h"
#include "engine/sql/parsing/token_stream.h"

namespace qe::sql {

// The columns of a key or an index, in parentheses. A direction after one means nothing here.
std::vector<Name> ParseKeyColumns(TokenStream& tokens);

// Completes `table`, which has its name.
CreateTable ParseTable(TokenStream& tokens, CreateTable table);

}  // namespace qe::sql
