// Parses a whole query: WITH, set operations, ORDER BY and LIMIT, and pipe operators.
#pragma once

#include "engine/sql/parsing/ast.h"
#include "engine/sql/parsing/token_stream.h"

namespace qe::sql {

bool SeesQuery(const TokenStream& tokens);
Select ParseQuery(TokenStream& tokens);
// Parses a query together with the parentheses around it.
SelectPtr ParseSubquery(TokenStream& tokens);
Select ParseValues(TokenStream& tokens);

// The words between two operands, if they come next. The result has no query yet.
std::optional<SetOperand> ParseSetOperator(TokenStream& tokens);

}  // namespace qe::sql
