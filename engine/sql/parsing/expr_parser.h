// Parses expressions, by precedence climbing.
#pragma once

#include "engine/sql/parsing/ast.h"
#include "engine/sql/parsing/token_stream.h"

namespace qe::sql {

// Stops before an operator that binds more loosely than `loosest`.
Expr ParseExpr(TokenStream& tokens, Precedence loosest = Precedence::kOr);
// Parses one or more expressions with commas between them.
std::vector<Expr> ParseExprs(TokenStream& tokens);
// Parses a list in parentheses, which may be empty.
std::vector<Expr> ParseExprList(TokenStream& tokens);

}  // namespace qe::sql
