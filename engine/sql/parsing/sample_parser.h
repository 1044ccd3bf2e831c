// Parses TABLESAMPLE and USING SAMPLE.
#pragma once

#include <memory>

#include "engine/sql/parsing/ast.h"
#include "engine/sql/parsing/token_stream.h"

namespace qe::sql {

// TABLESAMPLE is a name, except before a sample's size or method.
bool SeesTableSample(const TokenStream& tokens);

// Each returns null unless its clause comes next.
std::shared_ptr<const Sample> ParseTableSample(TokenStream& tokens);
std::shared_ptr<const Sample> ParseUsingSample(TokenStream& tokens);

}  // namespace qe::sql
