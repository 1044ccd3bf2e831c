// Parses COPY.
#pragma once

#include "engine/sql/parsing/ast.h"
#include "engine/sql/parsing/token_stream.h"

namespace qe::sql {

// Parses what follows the word COPY.
Copy ParseCopy(TokenStream& tokens);

}  // namespace qe::sql
