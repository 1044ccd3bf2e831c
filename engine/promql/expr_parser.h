// PromQL's expressions.
#pragma once

#include "engine/promql/ast.h"
#include "engine/promql/token_stream.h"

namespace qe::promql {

ast::ExprPtr ParseExpr(TokenStream& tokens);

}  // namespace qe::promql
