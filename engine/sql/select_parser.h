// Parses a SELECT, whether it is a statement or a subquery.
#pragma once

#include "engine/sql/ast.h"
#include "engine/sql/token_stream.h"

namespace qe::sql {

Select ParseSelect(TokenStream& tokens);

// Empty unless ORDER BY comes next.
std::vector<OrderItem> ParseOrderBy(TokenStream& tokens);

}  // namespace qe::sql
