// Parses what follows the name in CREATE TABLE, and ALTER TABLE.
#pragma once

#include "engine/sql/parsing/ast.h"
#include "engine/sql/parsing/token_stream.h"

namespace qe::sql {

// The columns of a key or an index, in parentheses. A direction after one means nothing here.
std::vector<Name> ParseKeyColumns(TokenStream& tokens);

// Completes `table`, which has its name.
CreateTable ParseTable(TokenStream& tokens, CreateTable table);

// Parses from after ALTER TABLE.
AlterTable ParseAlterTable(TokenStream& tokens);

}  // namespace qe::sql
