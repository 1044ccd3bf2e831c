// Parses what follows OVER.
#pragma once

#include "engine/sql/ast.h"
#include "engine/sql/token_stream.h"

namespace qe::sql {

WindowSpec ParseWindowSpec(TokenStream& tokens);

}  // namespace qe::sql
