// Parses the clauses of one SELECT.
#pragma once

#include "engine/sql/parsing/ast.h"
#include "engine/sql/parsing/token_stream.h"

namespace qe::sql {

// From SELECT through QUALIFY. FROM may come first. Alone it stands for SELECT * FROM, as
// TABLE does.
Select ParseSelect(TokenStream& tokens);

SelectItem ParseSelectItem(TokenStream& tokens);
std::optional<Name> ParseAlias(TokenStream& tokens);

// Empty unless ORDER BY comes next.
std::vector<OrderItem> ParseOrderBy(TokenStream& tokens);

// LIMIT, OFFSET and FETCH, if they come next.
void ParseLimit(TokenStream& tokens, Select& select);

}  // namespace qe::sql
