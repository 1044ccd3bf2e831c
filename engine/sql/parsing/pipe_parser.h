// Pipe syntax. Each operator becomes a plain query over the one before it.
#pragma once

#include "engine/sql/parsing/ast.h"
#include "engine/sql/parsing/token_stream.h"

namespace qe::sql {

// What follows a |>, applied to `input`.
Select ParsePipeOperator(TokenStream& tokens, Select input);

}  // namespace qe::sql
