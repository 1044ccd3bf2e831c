// Random subqueries of any shape.
#pragma once

#include "fuzz/generator/query_writer.h"

namespace qe::fuzz {

std::string WriteScalarSubquery(QueryWriter& writer, const Scope& scope, TypeKind kind);
std::string WriteSubqueryTest(QueryWriter& writer, const Scope& scope);
// IN, NOT IN, or a comparison with ANY or ALL.
std::string WriteQuantifier(QueryWriter& writer);

}  // namespace qe::fuzz
