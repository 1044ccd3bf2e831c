// The syntax of lists, structs and maps: their literals, what reads a part of one, and lambdas.
#pragma once

#include <string_view>
#include <vector>

#include "engine/sql/parsing/token_stream.h"

namespace qe::sql {

// [a, b], ARRAY[a, b], {name: a} or MAP {key: a}.
bool SeesNestedLiteral(const TokenStream& tokens);
Expr ParseNestedLiteral(TokenStream& tokens);

// Takes .field, [index] or [from:to:step] after `operand`.
bool SeesAccess(const TokenStream& tokens);
Expr ParseAccess(TokenStream& tokens, Expr operand);

// Beside expressions, these may be `name := value`, and lambdas if the function takes one.
std::vector<Expr> ParseCallArguments(TokenStream& tokens, std::string_view function);

}  // namespace qe::sql
