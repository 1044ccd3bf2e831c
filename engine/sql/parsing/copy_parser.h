// Parses COPY.
#pragma once

#include "engine/sql/parsing/ast.h"
#include "engine/sql/parsing/token_stream.h"

namespace qe::sql {

// After that word.
Copy ParseCopy(TokenStream& tokens);

}  // namespace qe::sql
