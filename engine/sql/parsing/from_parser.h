// Parses the tables and joins of a FROM clause.
#pragma once

#include "engine/sql/parsing/ast.h"
#include "engine/sql/parsing/token_stream.h"

namespace qe::sql {

// A table's name or a file's path, without an alias.
TableRef ParseTableName(TokenStream& tokens);

// A table with its alias, and with any TABLESAMPLE, PIVOT or UNPIVOT after it.
TableRef ParseTableRef(TokenStream& tokens);
FromItem ParseFromItem(TokenStream& tokens);

// Empty unless a join comes next.
std::optional<JoinClause> ParseJoin(TokenStream& tokens);

// ASOF is a name, except before the start of a join.
bool SeesAsOfJoin(TokenStream& tokens);

}  // namespace qe::sql
