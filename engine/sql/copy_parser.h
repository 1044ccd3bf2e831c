// Parses COPY.
#pragma once

#include "engine/sql/ast.h"
#include "engine/sql/token_stream.h"

namespace qe::sql {

// After that word.
Copy ParseCopy(TokenStream& tokens);

}  // namespace qe::sql
