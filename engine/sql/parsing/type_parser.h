// The names of types.
#pragma once

#include "engine/sql/parsing/token_stream.h"

namespace qe::sql {

DataType ParseType(TokenStream& tokens);

}  // namespace qe::sql
