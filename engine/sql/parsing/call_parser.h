// Parses function calls, with their clauses and windows.
#pragma once

#include "engine/sql/parsing/ast.h"
#include "engine/sql/parsing/token_stream.h"

namespace qe::sql {

bool SeesCall(const TokenStream& tokens);

// The standard's special forms become plain calls: EXTRACT(YEAR FROM d) is date_part('year', d).
Expr ParseCall(TokenStream& tokens);

// A name, or a definition in parentheses.
WindowSpec ParseWindowSpec(TokenStream& tokens);

}  // namespace qe::sql
