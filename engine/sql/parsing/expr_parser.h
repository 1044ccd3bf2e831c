// Parses expressions, by precedence climbing.
#pragma once

#include "engine/sql/parsing/ast.h"
#include "engine/sql/parsing/token_stream.h"

namespace qe::sql {

// Stops before an operator that binds more loosely than `loosest`.
Expr ParseExpr(TokenStream& tokens, Precedence loosest = Precedence::kOr);
// One or more, with commas between them.
std::vector<Expr> ParseExprs(TokenStream& tokens);
// Any number, in parentheses.
std::vector<Expr> ParseExprList(TokenStream& tokens);

}  // namespace qe::sql
