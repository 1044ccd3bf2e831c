// Parses expressions, by precedence climbing.
#pragma once

#include "engine/sql/ast.h"
#include "engine/sql/token_stream.h"

namespace qe::sql {

Expr ParseExpr(TokenStream& tokens);

}  // namespace qe::sql
